/* What one command may change, from what its row declares. */
#include "server/prove/reason/model.h"

static bool is_known(const Argument *argument)
{
    return argument && argument->source != FROM_FLAGVAR && argument->source != FROM_MONEY;
}

static const Argument *last_argument(const Op *op)
{
    return &op->arguments[op->argument_count - 1];
}

static Claim slot_written(Model *model, const Op *op, ArgumentType type, Subject subject)
{
    const Argument *slot = op_argument(op, type);
    return is_known(slot) ? claim_of_slot(model, subject, slot->number)
                          : claim_of_any_slot(model, subject);
}

static void change_flagvar(Model *model, Site site, const Op *op)
{
    int32_t slot = op_argument(op, ARG_FLAGVAR)->number;
    Claim highest = claim_of_slot(model, ABOUT_HIGHEST, slot);
    Claim lowest = claim_of_slot(model, ABOUT_LOWEST, slot);
    const Argument *operand = op_argument(op, ARG_NUMBER);
    unsigned sums = op->form->does & (DOES_ADD | DOES_SUBTRACT);
    if (!is_known(operand) || (!sums && (op->form->reads & FACT_FLAGVAR))) {
        graph_gain(&model->graph, site.at, highest, ENDLESS);
        graph_gain(&model->graph, site.at, lowest, ENDLESS);
        return;
    }
    int64_t value = sums == DOES_SUBTRACT ? -(int64_t)operand->number : operand->number;
    if (sums) {
        site_gains(model, site, highest, value);
        site_gains(model, site, lowest, -value);
    } else {
        graph_level(&model->graph, site.at, highest, value);
        graph_level(&model->graph, site.at, lowest, -value);
    }
}

static void change_money(Model *model, Site site, const Op *op)
{
    const Argument *amount = op_argument(op, ARG_NUMBER);
    site_gains(model, site, model->money, is_known(amount) ? amount->number : ENDLESS);
}

static void change_items(Model *model, Site site, const Op *op)
{
    const Argument *which = op_argument(op, ARG_ITEM);
    const Argument *container = op_argument(op, ARG_CONTAINER);
    ItemType type = op_item_range(op);
    bool takes = (op->form->does & DOES_TAKE) != 0;
    if (!is_known(which)) {
        graph_imply(&model->graph, takes ? NEVER : site.at, model->any_item);
        return;
    }
    const ItemDef *item = which->source == FROM_NAME
                              ? world_item(model->world, which->text)
                              : world_item_numbered(model->world, type, which->number);
    if (!item || type == ITEM_BERRY)
        return;
    if (takes) {
        if (container)
            ARRAY_PUSH(model->takings,
                       (Taking){item, (ScriptContainer)container->number, op, site});
        return;
    }
    bool is_typed = container || op_argument(op, ARG_ITEM_TYPE);
    const Argument *count = is_typed ? NULL : op_argument(op, ARG_NUMBER);
    type = !is_typed                                         ? item->info.type
           : container && container->number == CONTAINER_KEY ? ITEM_KEY
                                                             : type;
    site_gives(model, site, item, count ? count->number : 1, type);
}

static void remove_entity(Model *model, Site site, const Argument *who)
{
    Graph *graph = &model->graph;
    int32_t index = !site.map                  ? -1
                    : who->source == FROM_NAME ? map_entity_named(site.map, who->text)
                                               : who->number;
    if (who->source != FROM_NAME && who->number < 0) /* a player */
        return;
    if (model->is_under_way) /* a save does not tell what is gone from a map that is loaded */
        site.at = ALWAYS;
    if (who->source == FROM_NAME && text_equal_loosely(who->text, "caller"))
        graph_imply(graph, site.at, claim_of_name(model, ABOUT_KILLED, "caller"));
    else if (site.map && index >= 0 && (size_t)index < site.map->entities.count)
        graph_imply(graph, site.at, model_map(model, site.map)->entities[index].killed);
    else if (!site.map)
        graph_imply(graph, site.at,
                    claim_of_name(model, ABOUT_KILLED, who->source == FROM_NAME ? who->text : ""));
}

static void warp(Model *model, Site site, const Op *op)
{
    Graph *graph = &model->graph;
    const Argument *given = op->arguments;
    const MapDef *map = world_map_given(model->world, &given[0]);
    if (!map)
        return;
    Claim arrival =
        op->argument_count > 1
            ? place_at(model, map, (Vec3){given[1].number, given[2].number, given[3].number},
                       INSIDE_OUTDOORS)
            : model_map(model, map)->warped_to;
    graph_imply(graph, site.at, arrival);
    model_map(model, map)->has_way_in |= map != site.map;
    if (map != site.map)
        graph_imply(graph, site.at,
                    site.map ? model_map(model, site.map)->left : model->roaming_warp);
}

static void set_blackout(Model *model, Site site, bool on)
{
    int32_t mirror = model->world->slots.blackout;
    graph_imply(&model->graph, site.at,
                claim_of_slot(model, on ? ABOUT_FLAG : ABOUT_FLAG_CLEARED, mirror));
    if (on)
        graph_imply(&model->graph, site.at, claim_of_slot(model, ABOUT_BLACKOUT, 0));
}

/* Switches, timers and where players are. */
static void change_surroundings(Model *model, Site site, const Op *op)
{
    Graph *graph = &model->graph;
    const Argument *lever = op_argument(op, ARG_SWITCH), *timer = op_argument(op, ARG_TIMER);
    if (lever && last_argument(op)->number)
        graph_imply(graph, site.at, claim_of_name(model, ABOUT_SWITCH, lever->text));
    if (timer && op->argument_count > 1)
        graph_imply(graph, site.at, claim_of_name(model, ABOUT_TIMER, timer->text));
    if (op->form->does & DOES_REMOVE)
        remove_entity(model, site, &op->arguments[0]);
    if (op->form->does & DOES_WARP)
        warp(model, site, op);
    if (op_argument(op, ARG_POINT))
        graph_imply(graph, site.at,
                    site.map ? model_map(model, site.map)->warped_to : model->roaming_jump);
}

void effects_follow(Model *model, Site site, const Op *op)
{
    Graph *graph = &model->graph;
    unsigned writes = op->form->writes;
    bool on = op->argument_count && last_argument(op)->number;
    if (writes & FACT_FLAG)
        graph_imply(graph, site.at,
                    slot_written(model, op, ARG_FLAG, on ? ABOUT_FLAG : ABOUT_FLAG_CLEARED));
    if (op_argument(op, ARG_REGIONAL_FLAG) && on)
        graph_imply(graph, site.at,
                    slot_written(model, op, ARG_REGIONAL_FLAG, ABOUT_REGIONAL_FLAG));
    if (writes & FACT_BERRY)
        site_gives_berry(model, site, slot_written(model, op, ARG_BERRY, ABOUT_BERRY));
    if (writes & FACT_FLAGVAR)
        change_flagvar(model, site, op);
    if (writes & FACT_MONEY)
        change_money(model, site, op);
    if (writes & FACT_ITEM)
        change_items(model, site, op);
    if (writes & FACT_BLACKOUT)
        set_blackout(model, site, on);
    change_surroundings(model, site, op);
}
