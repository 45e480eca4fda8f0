#include "server/prove/reason/model.h"

#include <stdio.h>
#include <string.h>

static void index_scripts(Model *model)
{
    ARRAY_EACH (const WrittenScript, known, model->world->scripts)
        if (known->script.count)
            name_table_put(&model->scripts,
                           arena_format(&model->arena, "%p", (const void *)known->script.items),
                           (void *)&known->written);
}

Written written_of_script(const Model *model, Script script, Written fallback)
{
    char key[32];
    snprintf(key, sizeof key, "%p", (const void *)script.items);
    const Written *written = script.count ? name_table_get(&model->scripts, key) : NULL;
    return written ? *written : fallback;
}

static void declare_items(Model *model)
{
    const World *world = model->world;
    model->items = ARENA_ARRAY(&model->arena, ItemClaims, world->items.count);
    model->any_item = graph_any(&model->graph);
    model->money = claim_name(model, graph_tally(&model->graph, 0, world->sizes.money),
                              (Topic){.subject = ABOUT_MONEY});
    ARRAY_EACH (const ItemDef, item, world->items) {
        model->has_twins |= loose_table_get(&model->item_ids, item->info.id) != NULL;
        loose_table_put(&model->item_ids, item->info.id, (void *)item);
        model_item(model, item)->tally = claim_name(model, graph_tally(&model->graph, 0, ENDLESS),
                                                    (Topic){ABOUT_ITEM, .name = item->info.id});
        /* A name is spliced into the script that announces it. */
        model->is_opaque |= strchr(item->info.name, '|') || strchr(item->article, '|');
    }
}

/* What items do wherever they come from. */
static void follow_items(Model *model)
{
    Graph *graph = &model->graph;
    const SpecialSlots *slots = &model->world->slots;
    bool any_is_given = graph_at(graph, model->any_item)->grounds != 0;
    Claim mystery = claim_of_slot(model, ABOUT_FLAG, slots->mystery);
    ARRAY_EACH (const ItemDef, item, model->world->items) {
        if (any_is_given) {
            site_gives(model, (Site){.at = model->any_item, .again = ALWAYS}, item, 1,
                       item->info.type);
            graph_gain(graph, model->any_item, model_item(model, item)->tally, ENDLESS);
            model_item(model, item)->homes = ~0U;
        }
        if (mystery != NEVER && item->info.type == ITEM_MEDAL)
            site_gives(model, (Site){.at = mystery, .again = ALWAYS}, item, 1, ITEM_MEDAL);
        if (is_locked_bag(item))
            model_item(model, item)->has_key = claim_has(model, item->container.key, 1);
        if (item->data == DATA_EQUIPMENT && item->equipment.tool)
            graph_imply(graph, claim_has(model, item, 1),
                        claim_of_name(model, ABOUT_TOOL, item->equipment.tool));
    }
}

void model_build(Model *model, const World *world, Regions *const *regions, const SaveRecords *save)
{
    *model = (Model){.world = world, .regions = regions, .is_under_way = save != NULL};
    graph_init(&model->graph);
    ARRAY_PUSH(model->topics, (Topic){0});
    if (save)
        save_index(model, *save);
    index_scripts(model);
    declare_items(model);
    places_declare(model);
    lines_declare(model);

    ARRAY_EACH (const MapDef, map, world->maps) {
        entities_follow(model, map);
        places_join(model, map);
        rules_follow(model, map, map->rules);
    }
    rules_follow(model, NULL, world->rules);
    lines_follow(model);
    graph_imply(&model->graph, ALWAYS,
                claim_of_slot(model, ABOUT_FLAG_CLEARED, world->slots.cleared_on_load));
    if (save)
        save_follow(model, *save);
    else
        places_start(model, ALWAYS);
    follow_items(model);
}

void model_free(Model *model)
{
    graph_free(&model->graph);
    ARRAY_FREE(model->topics);
    ARRAY_FREE(model->asked);
    ARRAY_FREE(model->needs);
    name_table_free(&model->scripts);
    ARRAY_FREE(model->takings);
    name_table_free(&model->known);
    name_table_free(&model->saved);
    loose_table_free(&model->item_ids);
    loose_table_free(&model->map_ids);
    arena_free(&model->arena);
}
