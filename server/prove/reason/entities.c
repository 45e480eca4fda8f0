/* What each type of entity may give, set or start, once it is there and a player gets to it. */
#include "server/content/entities/coil.h"
#include "server/content/entities/item.h"
#include "server/content/entities/object.h"
#include "server/content/entities/platform.h"
#include "server/content/entities/puzzle.h"
#include "server/content/entities/speaker.h"
#include "server/prove/reason/model.h"

static void set_flags(Model *model, Claim at, int32_t flag, int32_t regional_flag)
{
    graph_imply(&model->graph, at, claim_of_slot(model, ABOUT_FLAG, flag));
    graph_imply(&model->graph, at, claim_of_slot(model, ABOUT_REGIONAL_FLAG, regional_flag));
}

/* Whether what its flag takes away may come back. */
static Claim comes_back(Model *model, const EntityDef *def)
{
    return def->activation_flag == NO_SLOT
               ? ALWAYS
               : claim_of_slot(model, ABOUT_FLAG_CLEARED, def->activation_flag);
}

static void follow_pickup(Model *model, Site site, const EntityDef *def)
{
    const PickupDef *pickup = as_pickup(def);
    if (pickup->type == ITEM_BERRY) {
        site_gives_berry(model, site, claim_of_slot(model, ABOUT_BERRY, pickup->berry_slot));
        set_flags(model, site.at, NO_SLOT, def->regional_flag);
    } else {
        site.again = comes_back(model, def);
        site_gives(model, site, pickup->item, pickup->instance.count ? pickup->instance.count : 1,
                   pickup->type);
        set_flags(model, site.at, def->activation_flag, def->regional_flag);
    }
    if (pickup->event != NO_EVENT)
        site_starts_event(model, site, pickup->event);
}

/* The last greeting whose condition holds is the one. */
static void follow_npc(Model *model, Site site, const NpcDef *npc)
{
    for (size_t i = npc->greetings.count; i-- > 0;) {
        const Greeting *greeting = &npc->greetings.items[i];
        Odds odds = query_odds(model, site, &greeting->when);
        Site chosen = site;
        chosen.at = graph_both(&model->graph, site.at, odds.holds);
        script_follow(model, chosen, greeting->script);
        site.at = graph_both(&model->graph, site.at, odds.fails);
    }
}

static void follow_actor(Model *model, Site site, const ActorDef *actor)
{
    const char *scan = arena_format(&model->arena, "scan%d", actor->message);
    if (lines_named(&site.map->lines, scan) || lines_named(&model->world->common_lines, scan))
        site_calls(model, site, &(Argument){ARG_LINE, FROM_NAME, .text = scan});
    /* The actors of one kind share a script, which is followed once for each map. */
    const char *kind = arena_format(&model->arena, "%s\n%s", site.map->id, actor->kind->id);
    if (actor->kind->says.count && !name_table_get(&model->known, kind)) {
        name_table_put(&model->known, kind, model);
        Site anywhere = site;
        anywhere.at = model_map(model, site.map)->visited;
        script_follow(model, anywhere, actor->kind->says);
    }
    for (size_t i = 0; actor->drops && i < DROP_COLUMNS; i++) {
        const ItemDef *item = actor->drops->items[i];
        if (item && (i == 0 || item != actor->drops->items[i - 1]))
            site_gives(model, site, item, 1, item->info.type);
    }
}

static void give_amounts(Model *model, Site site, ItemAmounts amounts)
{
    ARRAY_EACH (const ItemAmount, amount, amounts)
        site_gives(model, site, amount->item, amount->count, amount->item->info.type);
}

static Claim has_tool(Model *model, const char *tool)
{
    return tool ? claim_of_name(model, ABOUT_TOOL, tool) : ALWAYS;
}

/* All desks or resources of one kind make the same, so the first follows it for the rest. */
static Claim follow_kind(Model *model, Site site, const ItemDef *kind)
{
    Graph *graph = &model->graph;
    ItemClaims *claims = model_item(model, kind);
    if (claims->used != NEVER)
        return claims->used;
    claims->used = graph_any(graph);
    if (kind->data == DATA_RESOURCE) {
        site.at = graph_both(graph, claims->used, has_tool(model, kind->resource.required_tool));
        const ItemDef *yield = kind->resource.yield;
        site_gives(model, site, yield, 1, yield ? yield->info.type : ITEM_STANDARD);
        give_amounts(model, site, kind->resource.on_destroy);
        return claims->used;
    }
    Claim works = graph_both(graph, claims->used, has_tool(model, kind->desk.required_tool));
    ARRAY_EACH (const Recipe, recipe, kind->desk.recipes) {
        Claim made = works;
        ARRAY_EACH (const ItemAmount, ingredient, recipe->ingredients)
            made = graph_both(graph, made, claim_has(model, ingredient->item, ingredient->count));
        site.at = claim_about(model, made,
                              (Topic){ABOUT_RECIPE, .name = recipe->id, .written = site.written});
        give_amounts(model, site, (ItemAmounts){&recipe->product, 1});
    }
    return claims->used;
}

static void follow_chest(Model *model, Site site, const ObjectDef *chest,
                         const EntityClaims *claims)
{
    bool is_storage = text_equal(chest->container, "storage");
    site.at = is_storage ? claims->present : graph_both(&model->graph, site.at, claims->unlocked);
    site.again = NEVER;
    if (!save_object(model, site.map, chest->id)) {
        give_amounts(model, site, chest->contents);
        ARRAY_EACH (const ItemAmount, amount, chest->contents)
            model_item(model, amount->item)->homes |= is_storage ? 1U << CONTAINER_STORAGE : 0;
    }
    const ContainerRecord *saved = is_storage ? NULL : save_take_chest(model, chest->container);
    if (saved)
        save_follow_container(model, site.at, saved);
}

static void follow_type(Model *model, Site site, const EntityDef *def, const EntityClaims *claims)
{
    Graph *graph = &model->graph;
    const ObjectDef *object = as_object(def);
    if (as_pickup(def)) {
        follow_pickup(model, site, def);
    } else if (as_npc(def)) {
        follow_npc(model, site, as_npc(def));
    } else if (as_trigger(def)) {
        site.again = comes_back(model, def);
        trigger_follow(model, site, as_trigger(def));
    } else if (as_actor(def)) {
        follow_actor(model, site, as_actor(def));
    } else if (as_platform(def)) { /* only so that what it waits for is needed */
        query_odds(model, site, &as_platform(def)->runs);
    } else if (as_coil(def)) {
        set_flags(model, site.at, as_coil(def)->flag, def->regional_flag);
    } else if (as_switch(def) && def->name) {
        graph_imply(graph, site.at, claim_of_name(model, ABOUT_SWITCH, def->name));
    } else if (as_plate(def) && def->name) { /* a crate may press it where no player comes */
        graph_imply(graph, graph_both(graph, model_map(model, site.map)->visited, claims->present),
                    claim_of_name(model, ABOUT_PLATE, def->name));
    } else if (object && object->item->item_class == CLASS_chest) {
        follow_chest(model, site, object, claims);
    } else if (object) {
        graph_imply(graph, site.at, follow_kind(model, site, object->item));
    } else if (as_door(def) || as_exit(def)) {
        set_flags(model, graph_both(graph, site.at, claims->unlocked), def->activation_flag,
                  def->regional_flag);
    }
}

/* It goes straight from the region, so that an argument names only what stands in the way. */
static void follow_exit(Model *model, const MapDef *map, size_t index)
{
    Graph *graph = &model->graph;
    const EntityClaims *claims = &model_map(model, map)->entities[index];
    const ExitDef *exit = as_exit(&map->entities.items[index]);
    Claim open = graph_both(graph, claims->present, claims->unlocked);
    Claim taken = graph_both(graph, place_by(model, map, index), open);
    places_enter(model, taken, exit);
    model_map(model, exit->map)->has_way_in |= exit->map != map;
    if (exit->map != map)
        graph_imply(graph, taken, model_map(model, map)->left);
}

static Claim follow_lock(Model *model, Site site, Topic topic)
{
    const EntityDef *def = topic.entity;
    const ObjectDef *chest = as_object(def);
    topic.subject = ABOUT_LOCK;
    if (chest) {
        const ObjectRecord *saved = save_object(model, site.map, chest->id);
        bool locked = saved ? saved->locked : chest->locked;
        return locked ? claim_about(model, claim_has(model, chest->key, 1), topic) : ALWAYS;
    }
    if (!def->key || !def->name)
        return ALWAYS;
    Claim opened = claim_of_lock(model, site.map, def->name);
    graph_imply(&model->graph, graph_both(&model->graph, claim_has(model, def->key, 1), site.at),
                opened);
    return claim_about(model, opened, topic);
}

/* A script that can run anywhere names what it removes, or gives an index that may be any's. */
static void follow_removal(Model *model, Site site, const EntityDef *def, Claim killed)
{
    Graph *graph = &model->graph;
    bool speaks = as_npc(def) || as_trigger(def) || as_actor(def) || as_pickup(def);
    if (def->name)
        graph_imply(graph, claim_of_name(model, ABOUT_KILLED, def->name), killed);
    if (speaks)
        graph_imply(graph, graph_both(graph, claim_of_name(model, ABOUT_KILLED, "caller"), site.at),
                    killed);
    graph_imply(graph, claim_of_name(model, ABOUT_KILLED, ""), killed);
    set_flags(model, killed, NO_SLOT, def->regional_flag);
}

/* A save does not tell where the beemerang has left a placed item, on a map that is loaded. */
static bool may_have_been_moved(const Model *model, const EntityDef *def)
{
    return as_pickup(def) && !as_pickup(def)->uncatchable &&
           !model->world->player.abilities[STRIKE_BEEMERANG].withheld && model->is_under_way;
}

static void follow_entity(Model *model, const MapDef *map, size_t index)
{
    Graph *graph = &model->graph;
    const EntityDef *def = &map->entities.items[index];
    EntityClaims *claims = &model_map(model, map)->entities[index];
    Site site = {map, def->written, model_map(model, map)->visited, .again = ALWAYS};
    Topic topic = {ABOUT_REACH, .map = map, .entity = def, .written = site.written};
    Odds exists = query_odds(model, site, &def->exists);
    if (model->is_under_way && as_actor(def)) /* one may stay on after its condition has ended */
        exists.holds = ALWAYS;

    Claim near = may_have_been_moved(model, def) ? ALWAYS : place_by(model, map, index);
    claims->reached = claim_about(model, graph_both(graph, site.at, near), topic);
    topic.subject = ABOUT_PRESENCE;
    claims->present = exists.holds == ALWAYS ? ALWAYS : claim_about(model, exists.holds, topic);
    topic.subject = ABOUT_ABSENCE;
    claims->absent = claim_about(model, graph_either(graph, exists.fails, claims->killed), topic);
    site.at = graph_both(graph, claims->present, claims->reached);
    claims->unlocked = follow_lock(model, site, topic);
    follow_removal(model, site, def, claims->killed);
    follow_type(model, site, def, claims);
    if (as_exit(def))
        follow_exit(model, map, index);
}

void entities_follow(Model *model, const MapDef *map)
{
    for (size_t i = 0; i < map->entities.count; i++)
        follow_entity(model, map, i);
    Site site = {map, map->written, model_map(model, map)->visited, .again = ALWAYS};
    ARRAY_EACH (const Trigger, observer, map->tables.observers)
        trigger_follow(model, site, observer);
    for (size_t i = 0; i < map->tables.actor_count; i++) {
        const ActorDef *actor = as_actor(&map->entities.items[map->tables.first_actor + i]);
        if (actor && actor->release)
            trigger_follow(model, site, actor->release);
    }
    ARRAY_EACH (const AreaEventDef, row, map->tables.events) {
        Site fired = site;
        fired.at = graph_both(&model->graph, site.at,
                              query_odds(model, site, &row->trigger.enabled).holds);
        script_follow(model, fired, row->trigger.effects);
        site_starts_event(model, fired, row->event);
    }
}
