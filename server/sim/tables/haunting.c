#include "server/sim/tables/haunting.h"

#include <string.h>

#include "server/sim/stage.h"
#include "server/sim/tables/area_events.h"
#include "server/sim/tables/cond_type.h"
#include "server/sim/tables/observers.h"

static const ActorDef *actor_row(const Stage *stage, size_t row)
{
    return &stage->map->entities.items[stage->map->tables.first_actor + row].actor;
}

/* Returns whether any row has something to wait for. */
static bool rewind_rows(Stage *stage)
{
    const MapTables *tables = &stage->map->tables;
    Haunting *haunting = &stage->haunting;
    bool any_waits = false;
    for (size_t i = 0; i < tables->actor_count; i++) {
        const ActorDef *actor = actor_row(stage, i);
        haunting->released[i] = !actor->create_name && cond_type_is_always(actor->condition.type);
        any_waits |= !haunting->released[i];
    }
    memset(haunting->observers, 0, tables->observers.count * sizeof(ObserverState));
    haunting->broadcasts.count = 0;
    haunting->blackout = stage->session->progress.blackout;
    return any_waits;
}

void haunting_start(Stage *stage)
{
    const MapTables *tables = &stage->map->tables;
    Haunting *haunting = &stage->haunting;
    haunting->rooms = NEW_ARRAY(RoomState, tables->rooms.count + 1);
    for (size_t i = 0; i <= tables->rooms.count; i++)
        haunting->rooms[i].lit = i == tables->rooms.count || tables->rooms.items[i].lit;
    haunting->released = NEW_ARRAY(bool, tables->actor_count);
    haunting->observers = NEW_ARRAY(ObserverState, tables->observers.count);
    haunting->events = NEW_ARRAY(AreaEventState, tables->events.count);
    haunting->active = rewind_rows(stage) || tables->observers.count || tables->events.count;
}

void haunting_free(Haunting *haunting)
{
    free(haunting->rooms);
    free(haunting->released);
    free(haunting->observers);
    free(haunting->events);
    ARRAY_FREE(haunting->broadcasts);
    ARRAY_FREE(haunting->polled_observers);
    ARRAY_FREE(haunting->polled_actors);
}

bool row_gate_is_open(const Stage *stage, const RowGate *gate)
{
    const Progress *progress = &stage->session->progress;
    if (gate->lighting != IN_ANY_LIGHT && (gate->lighting == IN_BLACKOUT) != progress->blackout)
        return false;
    return (gate->appear_flag == 0 || progress_flag(progress, gate->appear_flag)) &&
           (gate->disappear_flag == 0 || !progress_flag(progress, gate->disappear_flag));
}

bool haunting_allows_actor(const Stage *stage, const EntityDef *def)
{
    size_t row = (size_t)(def - stage->map->entities.items) - stage->map->tables.first_actor;
    return stage->haunting.released[row] && row_gate_is_open(stage, &def->actor.gate);
}

static bool was_broadcast(const Haunting *haunting, const char *text)
{
    for (size_t i = 0; i < haunting->broadcasts.count; i++)
        if (text_equal(haunting->broadcasts.items[i], text))
            return true;
    return false;
}

void haunting_broadcast(Stage *stage, const char *text)
{
    if (!text || was_broadcast(&stage->haunting, text))
        return;
    ARRAY_PUSH(stage->haunting.broadcasts, text);
    stage->haunting.stirred = true;
}

static bool is_stirred(const Stage *stage)
{
    return stage->haunting.stirred || stage->session->progress.conditions_changed;
}

static void choose_observers_to_poll(Stage *stage)
{
    const MapTables *tables = &stage->map->tables;
    Haunting *haunting = &stage->haunting;
    haunting->polled_observers.count = 0;
    for (size_t i = 0; i < tables->observers.count; i++)
        if (observer_needs_polling(stage, &tables->observers.items[i], &haunting->observers[i]))
            ARRAY_PUSH(haunting->polled_observers, i);
}

static void choose_actors_to_poll(Stage *stage)
{
    Haunting *haunting = &stage->haunting;
    haunting->polled_actors.count = 0;
    for (size_t i = 0; i < stage->map->tables.actor_count; i++) {
        const ActorDef *actor = actor_row(stage, i);
        if (!haunting->released[i] && row_gate_is_open(stage, &actor->gate) &&
            (!actor->create_name || was_broadcast(haunting, actor->create_name)) &&
            cond_type_may_hold(stage, &actor->condition))
            ARRAY_PUSH(haunting->polled_actors, i);
    }
}

/* A condition only lets an actor in: once there, it stays whatever becomes of the condition. */
static void release_actors(Stage *stage)
{
    ARRAY_EACH (const size_t, row, stage->haunting.polled_actors) {
        if (cond_type_holds(stage, &actor_row(stage, *row)->condition)) {
            stage->haunting.released[*row] = true;
            stage->session->progress.conditions_changed = true;
        }
    }
}

static bool has_twin_tables(const Stage *stage)
{
    const MapTables *tables = &stage->map->tables;
    for (size_t i = 0; i < tables->actor_count; i++)
        if (actor_row(stage, i)->gate.lighting != IN_ANY_LIGHT)
            return true;
    ARRAY_EACH (const ObserverDef, observer, tables->observers)
        if (observer->gate.lighting != IN_ANY_LIGHT)
            return true;
    return false;
}

/* The lights have changed, so the other tables' rows begin from the start. */
static void swap_tables(Stage *stage)
{
    stage->haunting.blackout = stage->session->progress.blackout;
    stage->haunting.stirred = true;
    if (!has_twin_tables(stage))
        return;
    for (size_t i = 0; i < stage->map->tables.rooms.count; i++)
        room_set_locked(stage, stage->map->tables.rooms.items[i].number, false);
    room_set_locked(stage, NO_ROOM, false);
    rewind_rows(stage);
    stage_apply_conditions(stage);
}

void haunting_step(Stage *stage)
{
    const MapTables *tables = &stage->map->tables;
    Haunting *haunting = &stage->haunting;
    if (!haunting->active)
        return;
    if (haunting->blackout != stage->session->progress.blackout)
        swap_tables(stage);
    bool stirred = is_stirred(stage);
    haunting->stirred = false;
    if (stirred)
        choose_observers_to_poll(stage);
    ARRAY_EACH (const size_t, row, haunting->polled_observers)
        observer_step(stage, &tables->observers.items[*row], &haunting->observers[*row]);
    if (stirred || is_stirred(stage))
        choose_actors_to_poll(stage);
    release_actors(stage);
    for (size_t i = 0; i < tables->events.count; i++) {
        haunting->events[i].lacks_character &= !stirred;
        area_event_step(stage, &tables->events.items[i], &haunting->events[i]);
    }
}
