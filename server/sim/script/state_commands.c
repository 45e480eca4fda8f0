/* Commands that change flags, variables and the map. */
#include "server/content/entities/speaker.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/map.h"
#include "server/sim/core/player.h"
#include "server/sim/core/teleport.h"
#include "server/sim/core/variables.h"
#include "server/sim/script/commands.h"
#include "server/sim/script/dialogue.h"

static void set_flag(const Run *run, const Op *op)
{
    progress_set_flag(&run->session->progress, number_at(run, op, 0), number_at(run, op, 1));
}

static void set_flag_in_variable(const Run *run, const Op *op)
{
    progress_set_flag(&run->session->progress, run_flagvar(run, number_at(run, op, 1)),
                      number_at(run, op, 2));
}

static void set_regional_flag(const Run *run, const Op *op)
{
    progress_set_regional_flag(&run->session->progress, run->map->def->area, number_at(run, op, 0),
                               number_at(run, op, 1));
}

static void reset_region(const Run *run, const Op *op)
{
    (void)op;
    progress_wipe_region(&run->session->progress, run->map->def->area);
}

/* Results stop at the ends of the range rather than wrap. */
static void calculate(const Run *run, const Op *op)
{
    int32_t slot = number_at(run, op, 0);
    int64_t held = run_flagvar(run, slot);
    int64_t operand = number_at(run, op, 1);
    int sign = op->form->variant;
    if (sign == '/' && operand == 0) {
        dialogue_fail(run, "it divides flagvar %d by zero", slot);
        return;
    }
    int64_t result = sign == '+'   ? held + operand
                     : sign == '-' ? held - operand
                     : sign == '*' ? held * operand
                     : sign == '/' ? held / operand
                                   : operand;
    int32_t value = clamp_int(result, INT32_MIN, INT32_MAX);
    if (run->player)
        variable_set_number(run->player, slot, value);
    else if (slot >= SCRATCH_SLOTS)
        progress_set_flagvar(&run->session->progress, slot, value);
    else
        dialogue_fail(run, "flagvar %d is a player's own", slot);
}

static void warp(const Run *run, const Op *op)
{
    const MapDef *map = world_map_given(run->session->world, &op->arguments[0]);
    if (!map) {
        dialogue_fail(run, "there is no map \"%s\"", op->arguments[0].text);
        return;
    }
    run->dialogue->warp = (Warp){map, op->argument_count > 1, position_at(run, op, 1), op->source};
    run->dialogue->confirm_waived = true;
}

static void kill_entity(const Run *run, const Op *op)
{
    Entity *entity = map_entity(run->map, entity_id_at(run, op, 0));
    if (!entity)
        return;
    if (entity->def)
        progress_set_regional_flag(&run->session->progress, run->map->def->area,
                                   entity->def->regional_flag, true);
    entity_remove_when_released(entity);
}

/* Progress is saved all the time, so what is left for a save point is the place to return to. */
static void save(const Run *run, const Op *op)
{
    (void)op;
    const EntityDef *def = run->dialogue->caller ? run->dialogue->caller->def : NULL;
    bool has_point = as_npc(def) && as_npc(def)->has_save_point;
    run->player->respawn = has_point ? as_npc(def)->save_point : run->player->body.position;
    run->player->unsaved = true;
    player_show(run->player, "saved", 0, NULL);
}

static void set_blackout(const Run *run, const Op *op)
{
    Session *session = run->session;
    progress_set_blackout(&session->progress, number_at(run, op, 0));
    progress_set_flag(&session->progress, session->world->slots.blackout, number_at(run, op, 0));
}

static void choose_appear_point(const Run *run, const Op *op)
{
    run->player->appear_point = number_at(run, op, 0);
}

static void move_to_appear_point(const Run *run, const Op *op)
{
    if (!player_to_appear_point(run->player, number_at(run, op, 0)))
        dialogue_fail(run, "there is no open appear point %d", number_at(run, op, 0));
}

#define ADJUSTS(sign) \
    .reads = FACT_FLAGVAR, .writes = FACT_FLAGVAR, .variant = (sign), .playerless = true

const CommandForm STATE_COMMANDS[] = {
    {"flag", "<word>,<flagvar>,<bool>", set_flag_in_variable, .reads = FACT_FLAGVAR,
     .writes = FACT_FLAG, .playerless = true},
    {"flag", "<flag>,<bool>", set_flag, .writes = FACT_FLAG, .playerless = true},
    {"regionalflag", "<regionalflag>,<bool>", set_regional_flag, .writes = FACT_REGIONAL_FLAG,
     .playerless = true},
    {"resetregion", "", reset_region, .writes = FACT_REGIONAL_FLAG, .playerless = true},
    {"var", "<flagvar>,<number>", calculate, .writes = FACT_FLAGVAR, .playerless = true},
    {"setvar", "add,<flagvar>,<number>", calculate, DOES_ADD, ADJUSTS('+')},
    {"setvar", "sub,<flagvar>,<number>", calculate, DOES_SUBTRACT, ADJUSTS('-')},
    {"setvar", "<flagvar>,<number>", calculate, .writes = FACT_FLAGVAR, .playerless = true},
    {"addvar", "<flagvar>,<number>,-", calculate, DOES_SUBTRACT, ADJUSTS('-')},
    {"addvar", "<flagvar>,<number>,*", calculate, ADJUSTS('*')},
    {"addvar", "<flagvar>,<number>,/", calculate, ADJUSTS('/')},
    {"addvar", "<flagvar>,<number>,+", calculate, DOES_ADD, ADJUSTS('+')},
    {"addvar", "<flagvar>,<number>", calculate, DOES_ADD, ADJUSTS('+')},
    {"warp", "<map>", warp, DOES_WARP, .writes = FACT_PRESENCE},
    {"warp", "<map>,<x>,<y>,<z>", warp, DOES_WARP, .writes = FACT_PRESENCE},
    {"transfer", "<map>", warp, DOES_WARP, .writes = FACT_PRESENCE},
    {"transfer", "<map>,<x>,<y>,<z>", warp, DOES_WARP, .writes = FACT_PRESENCE},
    {"kill", "<who>", kill_entity, DOES_REMOVE, .writes = FACT_MAP_STATE | FACT_REGIONAL_FLAG,
     .playerless = true},
    {"save", "", .run = save},
    {"blackout", "<bool>", set_blackout, .writes = FACT_BLACKOUT, .playerless = true},
    {"appearpoint", "<point>", choose_appear_point, .does = DOES_AIM_WARP},
    {"warpmove", "<point>", move_to_appear_point, .writes = FACT_PRESENCE},
    {0},
};
