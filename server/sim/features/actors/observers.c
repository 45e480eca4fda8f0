#include "server/sim/features/actors/observers.h"

#include "server/sim/core/existence.h"
#include "server/sim/features/actors/cond_type.h"
#include "server/sim/features/actors/tables.h"
#include "server/sim/features/rooms/rooms.h"

enum DoType {
    DO_LIGHTS_ON = 1,
    DO_TELEPHONE = 3,
    DO_SET_FLAG = 7,
    DO_PLAY = 9,
    DO_BROADCAST = 10,
    DO_LOCK = 11,
    DO_UNLOCK = 12,
};

enum { FRAMES_PER_TABLE_FRAME = 2 }; /* the tables count 30 to the second */

static void set_flag(Map *map, int32_t slot)
{
    if (slot != 0)
        progress_set_flag(&map->session->progress, slot, true);
}

static void act(Map *map, const ObserverDef *def, ObserverState *state)
{
    const RowCondition *row = &def->condition;
    state->phase = OBSERVER_DONE;
    switch (def->action) {
    case DO_LIGHTS_ON:
        room_set_lights(map, row->room, true);
        break;
    case DO_TELEPHONE:
        state->phase = progress_flag(&map->session->progress, row->args[1]) ? OBSERVER_RINGING
                                                                            : OBSERVER_WATCHING;
        break;
    case DO_SET_FLAG:
        set_flag(map, row->args[0]);
        break;
    case DO_PLAY:
        map_announce(map,
                     &(Event){EVENT_CUE, .cue = {"play", .value = row->room, .text = def->text}});
        break;
    case DO_BROADCAST:
        state->phase = OBSERVER_COUNTING;
        state->frames_left =
            clamp_int((int64_t)row->args[0] * FRAMES_PER_TABLE_FRAME, 0, INT32_MAX);
        break;
    case DO_LOCK:
    case DO_UNLOCK:
        room_set_locked(map, row->room, def->action == DO_LOCK);
        break;
    default:
        break;
    }
}

/* An unlocker is not spent on open doors, nor dropped by its flags while they are locked: either
 * would shut the players in for good. */
static bool is_on_duty(const Map *map, const ObserverDef *def, ObserverState *state)
{
    bool open = row_gate_is_open(map, &def->gate);
    if (def->action != DO_UNLOCK)
        return open;
    bool locked = room_state(map, def->condition.room)->locked;
    state->counted = open || (locked && state->counted);
    return locked && state->counted;
}

bool observer_needs_polling(const Map *map, const ObserverDef *def, ObserverState *state)
{
    if (state->phase == OBSERVER_DONE || !is_on_duty(map, def, state))
        return false;
    if (state->phase != OBSERVER_WATCHING)
        return true;
    bool is_silent_telephone = def->action == DO_TELEPHONE &&
                               !progress_flag(&map->session->progress, def->condition.args[1]);
    return !is_silent_telephone && cond_type_may_hold(map, &def->condition);
}

void observer_step(Map *map, const ObserverDef *def, ObserverState *state)
{
    if (state->phase == OBSERVER_DONE || !is_on_duty(map, def, state))
        return;
    if (state->phase == OBSERVER_WATCHING && room_has_player(map, def->condition.room) &&
        cond_type_holds(map, &def->condition))
        act(map, def, state);

    if (state->phase == OBSERVER_COUNTING && state->frames_left-- == 0) {
        tables_broadcast(map, def->text);
        state->phase = OBSERVER_DONE;
    } else if (state->phase == OBSERVER_RINGING &&
               !progress_flag(&map->session->progress, def->condition.args[1])) {
        set_flag(map, def->condition.args[0]);
        state->phase = OBSERVER_DONE;
    }
}
