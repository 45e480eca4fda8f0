#include "server/sim/features/actors/tables.h"

#include <string.h>

#include "server/sim/core/map.h"
#include "server/sim/features/actors/area_events.h"
#include "server/sim/features/actors/cond_type.h"
#include "server/sim/features/actors/observers.h"

static const ActorDef *actor_row(const Map *map, size_t row)
{
    return &map->def->entities.items[map->def->tables.first_actor + row].actor;
}

/* Returns whether any row has something to wait for. */
static bool rewind_rows(Map *map)
{
    const MapTables *tables = &map->def->tables;
    Haunting *haunting = &map->haunting;
    bool any_waits = false;
    for (size_t i = 0; i < tables->actor_count; i++) {
        const ActorDef *actor = actor_row(map, i);
        haunting->released[i] = !actor->create_name && cond_type_is_always(actor->condition.type);
        any_waits |= !haunting->released[i];
    }
    memset(haunting->observers, 0, tables->observers.count * sizeof(ObserverState));
    haunting->broadcasts.count = 0;
    haunting->blackout = map->session->progress.blackout;
    return any_waits;
}

void haunting_start(Map *map)
{
    const MapTables *tables = &map->def->tables;
    Haunting *haunting = &map->haunting;
    haunting->rooms = NEW_ARRAY(RoomState, tables->rooms.count + 1);
    for (size_t i = 0; i <= tables->rooms.count; i++)
        haunting->rooms[i].lit = i == tables->rooms.count || tables->rooms.items[i].lit;
    haunting->released = NEW_ARRAY(bool, tables->actor_count);
    haunting->observers = NEW_ARRAY(ObserverState, tables->observers.count);
    haunting->events = NEW_ARRAY(AreaEventState, tables->events.count);
    haunting->active = rewind_rows(map) || tables->observers.count || tables->events.count;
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

bool row_gate_is_open(const Map *map, const RowGate *gate)
{
    const Progress *progress = &map->session->progress;
    if (gate->lighting != IN_ANY_LIGHT && (gate->lighting == IN_BLACKOUT) != progress->blackout)
        return false;
    return (gate->appear_flag == 0 || progress_flag(progress, gate->appear_flag)) &&
           (gate->disappear_flag == 0 || !progress_flag(progress, gate->disappear_flag));
}

bool haunting_allows_actor(const Map *map, const EntityDef *def)
{
    size_t row = (size_t)(def - map->def->entities.items) - map->def->tables.first_actor;
    return map->haunting.released[row] && row_gate_is_open(map, &def->actor.gate);
}

static bool was_broadcast(const Haunting *haunting, const char *text)
{
    for (size_t i = 0; i < haunting->broadcasts.count; i++)
        if (text_equal(haunting->broadcasts.items[i], text))
            return true;
    return false;
}

void haunting_broadcast(Map *map, const char *text)
{
    if (!text || was_broadcast(&map->haunting, text))
        return;
    ARRAY_PUSH(map->haunting.broadcasts, text);
    map->haunting.stirred = true;
}

static bool is_stirred(const Map *map)
{
    return map->haunting.stirred || map->session->progress.conditions_changed;
}

static void choose_observers_to_poll(Map *map)
{
    const MapTables *tables = &map->def->tables;
    Haunting *haunting = &map->haunting;
    haunting->polled_observers.count = 0;
    for (size_t i = 0; i < tables->observers.count; i++)
        if (observer_needs_polling(map, &tables->observers.items[i], &haunting->observers[i]))
            ARRAY_PUSH(haunting->polled_observers, i);
}

static void choose_actors_to_poll(Map *map)
{
    Haunting *haunting = &map->haunting;
    haunting->polled_actors.count = 0;
    for (size_t i = 0; i < map->def->tables.actor_count; i++) {
        const ActorDef *actor = actor_row(map, i);
        if (!haunting->released[i] && row_gate_is_open(map, &actor->gate) &&
            (!actor->create_name || was_broadcast(haunting, actor->create_name)) &&
            cond_type_may_hold(map, &actor->condition))
            ARRAY_PUSH(haunting->polled_actors, i);
    }
}

/* A condition only lets an actor in: once there, it stays whatever becomes of the condition. */
static void release_actors(Map *map)
{
    ARRAY_EACH (const size_t, row, map->haunting.polled_actors) {
        if (cond_type_holds(map, &actor_row(map, *row)->condition)) {
            map->haunting.released[*row] = true;
            map->session->progress.conditions_changed = true;
        }
    }
}

static bool has_twin_tables(const Map *map)
{
    const MapTables *tables = &map->def->tables;
    for (size_t i = 0; i < tables->actor_count; i++)
        if (actor_row(map, i)->gate.lighting != IN_ANY_LIGHT)
            return true;
    ARRAY_EACH (const ObserverDef, observer, tables->observers)
        if (observer->gate.lighting != IN_ANY_LIGHT)
            return true;
    return false;
}

/* The lights have changed, so the other tables' rows begin from the start. */
static void swap_tables(Map *map)
{
    map->haunting.blackout = map->session->progress.blackout;
    map->haunting.stirred = true;
    if (!has_twin_tables(map))
        return;
    for (size_t i = 0; i < map->def->tables.rooms.count; i++)
        room_set_locked(map, map->def->tables.rooms.items[i].number, false);
    room_set_locked(map, NO_ROOM, false);
    rewind_rows(map);
    map_apply_conditions(map);
}

void haunting_step(Map *map)
{
    const MapTables *tables = &map->def->tables;
    Haunting *haunting = &map->haunting;
    if (!haunting->active)
        return;
    if (haunting->blackout != map->session->progress.blackout)
        swap_tables(map);
    bool stirred = is_stirred(map);
    haunting->stirred = false;
    if (stirred)
        choose_observers_to_poll(map);
    ARRAY_EACH (const size_t, row, haunting->polled_observers)
        observer_step(map, &tables->observers.items[*row], &haunting->observers[*row]);
    if (stirred || is_stirred(map))
        choose_actors_to_poll(map);
    release_actors(map);
    for (size_t i = 0; i < tables->events.count; i++) {
        haunting->events[i].lacks_character &= !stirred;
        area_event_step(map, &tables->events.items[i], &haunting->events[i]);
    }
}
