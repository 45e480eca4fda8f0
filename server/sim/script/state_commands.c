/* Commands that change flags, variables and the map. */
#include "server/content/entities/speaker.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/map.h"
#include "server/sim/core/player.h"
#include "server/sim/core/teleport.h"
#include "server/sim/core/variables.h"
#include "server/sim/script/commands.h"
#include "server/sim/script/dialogue.h"

static void set_flag(Player *player, const Op *op)
{
    progress_set_flag(&player->session->progress, number_at(player, op, 0),
                      number_at(player, op, 1));
}

static void set_flag_in_variable(Player *player, const Op *op)
{
    progress_set_flag(&player->session->progress, variable_number(player, number_at(player, op, 1)),
                      number_at(player, op, 2));
}

static void set_regional_flag(Player *player, const Op *op)
{
    progress_set_regional_flag(&player->session->progress, player->map->def->area,
                               number_at(player, op, 0), number_at(player, op, 1));
}

static void reset_region(Player *player, const Op *op)
{
    (void)op;
    progress_wipe_region(&player->session->progress, player->map->def->area);
}

/* Results stop at the ends of the range rather than wrap. */
static void calculate(Player *player, const Op *op)
{
    int32_t slot = number_at(player, op, 0);
    int64_t held = variable_number(player, slot);
    int64_t operand = number_at(player, op, 1);
    if (op->code == OP_DIVIDE_VAR && operand == 0) {
        dialogue_fail(player, "it divides flagvar %d by zero", slot);
        return;
    }
    int64_t result = op->code == OP_ADD_VAR        ? held + operand
                     : op->code == OP_SUBTRACT_VAR ? held - operand
                     : op->code == OP_MULTIPLY_VAR ? held * operand
                     : op->code == OP_DIVIDE_VAR   ? held / operand
                                                   : operand;
    variable_set_number(player, slot, clamp_int(result, INT32_MIN, INT32_MAX));
}

static void warp(Player *player, const Op *op)
{
    const MapDef *map = world_map_given(player->session->world, &op->arguments[0]);
    if (!map) {
        dialogue_fail(player, "there is no map \"%s\"", op->arguments[0].text);
        return;
    }
    dialogue_of(player)->warp = (Warp){map, op->argument_count > 1, position_at(player, op, 1)};
    dialogue_waive_confirm(player);
}

static void kill_entity(Player *player, const Op *op)
{
    Entity *entity = map_entity(player->map, entity_id_at(player, op, 0));
    if (!entity)
        return;
    if (entity->def)
        progress_set_regional_flag(&player->session->progress, player->map->def->area,
                                   entity->def->regional_flag, true);
    entity_remove_when_released(entity);
}

/* Progress is saved all the time, so what is left for a save point is the place to return to. */
static void save(Player *player, const Op *op)
{
    (void)op;
    const EntityDef *def = dialogue_of(player)->caller ? dialogue_of(player)->caller->def : NULL;
    bool has_point = as_npc(def) && as_npc(def)->has_save_point;
    player->respawn = has_point ? as_npc(def)->save_point : player->body.position;
    player->unsaved = true;
    player_show(player, "saved", 0, NULL);
}

static void set_blackout(Player *player, const Op *op)
{
    Session *session = player->session;
    progress_set_blackout(&session->progress, number_at(player, op, 0));
    progress_set_flag(&session->progress, session->world->slots.blackout, number_at(player, op, 0));
}

static void choose_appear_point(Player *player, const Op *op)
{
    player->appear_point = number_at(player, op, 0);
}

static void move_to_appear_point(Player *player, const Op *op)
{
    if (!player_to_appear_point(player, number_at(player, op, 0)))
        dialogue_fail(player, "there is no open appear point %d", number_at(player, op, 0));
}

const Handler STATE_COMMANDS[OPCODE_COUNT] = {
    [OP_FLAG] = set_flag,
    [OP_FLAG_IN_VAR] = set_flag_in_variable,
    [OP_REGIONAL_FLAG] = set_regional_flag,
    [OP_RESET_REGION] = reset_region,
    [OP_SET_VAR] = calculate,
    [OP_ADD_VAR] = calculate,
    [OP_SUBTRACT_VAR] = calculate,
    [OP_MULTIPLY_VAR] = calculate,
    [OP_DIVIDE_VAR] = calculate,
    [OP_WARP] = warp,
    [OP_KILL] = kill_entity,
    [OP_SAVE] = save,
    [OP_BLACKOUT] = set_blackout,
    [OP_APPEAR_POINT] = choose_appear_point,
    [OP_WARP_MOVE] = move_to_appear_point,
};
