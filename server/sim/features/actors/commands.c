/* Script commands that direct actors. */
#include "server/sim/core/entity.h"
#include "server/sim/features/actors/actor.h"
#include "server/sim/script/dialogue.h"

/* The first that exists with the op's CodeName. It may well have been defeated: then NULL. */
static Entity *actor_of(const Player *player, const Op *op)
{
    const MapTables *tables = &player->map->def->tables;
    for (size_t i = 0; i < tables->actor_count; i++) {
        Entity *entity = &player->map->placed.items[tables->first_actor + i];
        if (entity_exists(entity) && !entity->doomed &&
            text_equal(entity->def->name, op->arguments[0].text))
            return entity;
    }
    return NULL;
}

static void move_actor(Player *player, const Op *op)
{
    Entity *entity = actor_of(player, op);
    if (entity)
        actor_put(entity, position_at(player, op, op->argument_count - 3));
}

static void show_or_hide_actor(Player *player, const Op *op)
{
    Entity *entity = actor_of(player, op);
    if (entity)
        entity_set_unseen(entity, op->code == OP_ACTOR_HIDE);
}

static void remove_actor(Player *player, const Op *op)
{
    Entity *entity = actor_of(player, op);
    if (!entity)
        return;
    entity_remove_when_released(entity);
    player->session->progress.conditions_changed = true;
}

static void set_path(Player *player, const Op *op)
{
    const char *name = op_argument(op, ARG_PATH)->text;
    const PathDef *path = map_path_named(player->map->def, name);
    Entity *entity = actor_of(player, op);
    if (!path)
        dialogue_fail(player, "there is no path \"%s\"", name);
    else if (entity)
        actor_follow(entity, path);
}

const Handler ACTOR_COMMANDS[OPCODE_COUNT] = {
    [OP_ACTOR_MOVE] = move_actor,         [OP_ACTOR_SHOW] = show_or_hide_actor,
    [OP_ACTOR_HIDE] = show_or_hide_actor, [OP_ACTOR_REMOVE] = remove_actor,
    [OP_ACTOR_PATH] = set_path,
};
