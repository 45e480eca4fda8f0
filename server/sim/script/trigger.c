#include "server/sim/script/trigger.h"

#include "server/sim/core/player.h"
#include "server/sim/script/assumptions.h"
#include "server/sim/script/background.h"

/* Between repeats, so that the player can walk away. */
enum { REST_FRAMES = FRAMES_PER_SECOND };

/* clang-format off */
LAYOUT(trigger_layout, TriggerState,
    MEMBER(phase), MEMBER(frames_left), MEMBER(armed), MEMBER(times), MEMBER(served),
    MEMBER(in_area), MEMBER(arriving), MEMBER(rested_at));
/* clang-format on */

static bool is_armed(const Trigger *trigger, TriggerState *state, const Map *map)
{
    state->armed =
        state->phase != TRIGGER_DONE &&
        (query_holds(&trigger->enabled, map, NULL) ||
         (state->armed && trigger->keeps.count && query_holds(&trigger->keeps, map, NULL)));
    return state->armed;
}

bool trigger_needs_polling(const Trigger *trigger, TriggerState *state, const Map *map)
{
    return is_armed(trigger, state, map) &&
           (state->phase == TRIGGER_WAITING || query_may_hold(&trigger->when, map));
}

bool trigger_step(const Trigger *trigger, TriggerState *state, Map *map)
{
    if (!is_armed(trigger, state, map))
        return false;
    if (state->phase == TRIGGER_WATCHING) {
        if (!query_holds(&trigger->when, map, NULL))
            return false;
        state->phase = TRIGGER_WAITING;
        state->frames_left = trigger->delay;
    }
    if (state->frames_left > 0) {
        state->frames_left--;
        return false;
    }
    if (!query_holds(&trigger->until, map, NULL))
        return false;
    state->phase = TRIGGER_DONE;
    script_run_at_once(trigger->effects, map, NULL);
    return true;
}

SeatSet trigger_crossings(const Trigger *trigger, TriggerState *state, const Map *map)
{
    SeatSet before = state->in_area;
    state->in_area = 0;
    for (SeatSet left = map->seats; left;) {
        const Player *player = take_player(map->session, &left);
        if (query_holds(&trigger->area, map, player))
            state->in_area |= seat_bit(player->seat);
    }
    return trigger->firing == FIRE_AS_THEY_ENTER ? state->in_area & ~before
                                                 : before & ~state->in_area;
}

void trigger_forget_absent(TriggerState *state, const Map *map)
{
    state->served &= map->seats;
    state->in_area &= map->seats;
    state->arriving &= map->seats;
}

bool trigger_is_due(const Trigger *trigger, TriggerState *state, const Player *player)
{
    SeatSet seat = seat_bit(player->seat);
    bool holds = query_holds(&trigger->when, player->map, player);
    if (!holds)
        state->served &= ~seat;
    bool served = (state->served & seat) != 0;
    if (trigger->firing == FIRE_ON_ARRIVAL) {
        bool inside = query_holds(&trigger->area, player->map, player);
        bool arriving =
            inside && holds && !served && ((state->arriving & seat) || !(state->in_area & seat));
        state->in_area = inside ? state->in_area | seat : state->in_area & ~seat;
        state->arriving = arriving ? state->arriving | seat : state->arriving & ~seat;
        state->served &= inside ? EVERY_SEAT : ~seat;
        return arriving;
    }
    if (trigger->firing == FIRE_REPEATEDLY) {
        int64_t frame = player->session->outbox.frame;
        if (dialogue_of(player)->open && served)
            state->rested_at = frame + REST_FRAMES;
        return holds && (!served || frame >= state->rested_at);
    }
    return holds && trigger->firing != FIRE_ON_INTERACT && !served;
}

bool trigger_is_ready(const Trigger *trigger, const TriggerState *state, const Player *player)
{
    return !player_locks(player) && query_holds(&trigger->enabled, player->map, player) &&
           (!trigger->max_times || state->times < trigger->max_times);
}

void trigger_fire(const Trigger *trigger, TriggerState *state, Player *player, Entity *caller)
{
    state->times += state->times < trigger->max_times;
    state->served |= seat_bit(player->seat);
    if (trigger->firing == FIRE_REPEATEDLY)
        state->rested_at = player->session->outbox.frame + REST_FRAMES;
    Run run = run_of(player);
    unsigned changes = run.session->outbox.changes;
    script_run_at_once(trigger->effects, player->map, player);
    run.dialogue->scene.claimed = run.dialogue->scene.has_changed =
        run.session->outbox.changes != changes;
    assume_opening(&run, trigger->enabled, true, (Script){0});
    dialogue_start(player, trigger->scene, caller);
}

void trigger_miss(const Trigger *trigger, TriggerState *state, const Player *player)
{
    if (trigger->firing == FIRE_ON_ENTRY_ONLY && !player_locks(player))
        state->served |= seat_bit(player->seat);
}
