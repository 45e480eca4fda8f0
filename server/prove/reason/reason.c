#include "server/prove/reason/reason.h"

#include <stdio.h>

#include "server/prove/reason/ground/pits.h"
#include "server/prove/reason/model.h"

/* Quests and the goal change nothing, but what they ask for is needed. */
static void ask_of_quests(Model *model)
{
    const World *world = model->world;
    for (size_t i = 0; i < world->quests.count; i++) {
        const QuestDef *quest = &world->quests.items[i];
        Site site = {.written =
                         (Written){world->file, arena_format(&model->arena, "quests[%zu]", i)},
                     .at = ALWAYS};
        query_odds(model, site, &quest->when);
        query_odds(model, site, &quest->done);
        ARRAY_EACH (const QuestStep, step, quest->steps)
            query_odds(model, site, &step->when);
    }
}

/* Its needs are not noted, since the goal has a warning of its own. */
static Claim ask(Model *model, const Query *query)
{
    return query_odds(model, (Site){.at = NEVER}, query).holds;
}

Reasoning *reason_about(const World *world)
{
    Reasoning *reasoning = NEW(Reasoning);
    ARRAY_EACH (const MapDef, map, world->maps)
        ARRAY_PUSH(reasoning->regions, regions_build(world, map));
    Model *model = &reasoning->model;
    model_build(model, world, reasoning->regions.items, NULL);
    ask_of_quests(model);
    reasoning->goal = ask(model, &world->goal);
    graph_settle(&model->graph);
    return reasoning;
}

void reasoning_free(Reasoning *reasoning)
{
    if (!reasoning)
        return;
    model_free(&reasoning->model);
    ARRAY_EACH (Regions *, regions, reasoning->regions)
        regions_free(*regions);
    ARRAY_FREE(reasoning->regions);
    free(reasoning);
}

bool reasoning_knows_pit(const Reasoning *reasoning)
{
    return pits_report(reasoning->model.world, reasoning->regions.items, NULL);
}

/* Each question gets a model of its own, so that threads share nothing that changes. */
static bool may_hold(const Reasoning *reasoning, const SaveRecords *save, const Query *query,
                     Arena *arena, Reasons *why)
{
    Model model;
    model_build(&model, reasoning->model.world, reasoning->regions.items, save);
    Claim claim = ask(&model, query);
    graph_settle(&model.graph);
    bool may = model.is_opaque || model_holds(&model, claim);
    if (why) {
        Telling telling = {.model = &model};
        *why = may ? (Reasons){0} : telling_explain(&telling, claim, arena, NULL);
        telling_free(&telling);
    }
    model_free(&model);
    return may;
}

bool reasoning_may_hold(const Reasoning *reasoning, const Query *query, Arena *arena, Reasons *why)
{
    return may_hold(reasoning, NULL, query, arena, why);
}

bool reasoning_may_hold_from(const Reasoning *reasoning, SaveRecords save, const Query *query,
                             Arena *arena, Reasons *why)
{
    return may_hold(reasoning, &save, query, arena, why);
}
