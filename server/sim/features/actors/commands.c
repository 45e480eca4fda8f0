/* Script commands that direct actors, and those that observers are lowered to. */
#include "server/sim/core/entity.h"
#include "server/sim/core/fold.h"
#include "server/sim/features/actors/actor.h"
#include "server/sim/features/actors/tables.h"
#include "server/sim/script/dialogue.h"

enum { HIDES = 1 };

/* The first that exists with the op's CodeName. It may well have been defeated: then NULL. */
static Entity *actor_of(const Run *run, const Op *op)
{
    const MapTables *tables = &run->map->def->tables;
    for (size_t i = 0; i < tables->actor_count; i++) {
        Entity *entity = map_placed(run->map, tables->first_actor + i);
        if (entity_exists(entity) && !entity->doomed &&
            text_equal(entity->def->name, op->arguments[0].text))
            return entity;
    }
    return NULL;
}

static void move_actor(const Run *run, const Op *op)
{
    Entity *entity = actor_of(run, op);
    if (entity)
        actor_put(entity, position_at(run, op, op->argument_count - 3));
}

static void show_or_hide_actor(const Run *run, const Op *op)
{
    Entity *entity = actor_of(run, op);
    if (entity)
        entity_set_unseen(entity, op->form->variant == HIDES);
}

static void remove_actor(const Run *run, const Op *op)
{
    Entity *entity = actor_of(run, op);
    if (!entity)
        return;
    entity_remove_when_released(entity);
    run->session->progress.conditions_changed = true;
}

static void set_path(const Run *run, const Op *op)
{
    const char *name = op_argument(op, ARG_PATH)->text;
    const PathDef *path = map_path_named(run->map->def, name);
    Entity *entity = actor_of(run, op);
    if (!path)
        dialogue_fail(run, "there is no path \"%s\"", name);
    else if (entity)
        actor_follow(entity, path);
}

static void play(const Run *run, const Op *op)
{
    map_announce(run->map, &(Event){EVENT_CUE, .cue = {"play", .value = number_at(run, op, 0),
                                                       .text = op->arguments[1].text}});
}

/* Lets the rows with that create_name spawn. */
static void broadcast(const Run *run, const Op *op)
{
    if (tables_have_broadcast(run->map, op->arguments[0].text))
        return;
    ARRAY_PUSH(tables_of(run->map)->broadcasts, op->arguments[0].text);
    run->map->stirred = true;
}

#define DIRECTS .writes = FACT_MAP_STATE, .playerless = true

const CommandForm ACTOR_COMMANDS[] = {
    {"actor", "<actor>,move,<x>,<y>,<z>", move_actor, DIRECTS},
    {"actor", "<actor>,show", show_or_hide_actor, DIRECTS},
    {"actor", "<actor>,hide", show_or_hide_actor, DIRECTS, .variant = HIDES},
    {"actor", "<actor>,remove", remove_actor, DIRECTS},
    {"actor", "<actor>,path,<path>", set_path, DIRECTS},
    {"play", "<room>,<word>", play, .playerless = true, .internal = true},
    {"broadcast", "<word>", broadcast, .writes = FACT_MAP_STATE, .playerless = true,
     .internal = true},
    {0},
};
