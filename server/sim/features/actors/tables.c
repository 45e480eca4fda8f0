#include "server/sim/features/actors/tables.h"

#include <string.h>

#include "server/sim/core/existence.h"
#include "server/sim/core/map.h"
#include "server/sim/features/actors/area_events.h"
#include "server/sim/features/actors/cond_type.h"
#include "server/sim/features/actors/observers.h"
#include "server/sim/features/rooms/rooms.h"

static const ActorDef *actor_row(const Map *map, size_t row)
{
    return as_actor(&map->def->entities.items[map->def->tables.first_actor + row]);
}

/* Returns whether any row has something to wait for. */
static bool rewind_rows(Map *map)
{
    const MapTables *tables = &map->def->tables;
    TableRows *rows = tables_of(map);
    bool any_waits = false;
    for (size_t i = 0; i < tables->actor_count; i++) {
        const ActorDef *actor = actor_row(map, i);
        rows->released.items[i] = !actor->create_name && cond_type_is_always(actor->condition.type);
        any_waits |= !rows->released.items[i];
    }
    memset(rows->observers.items, 0, tables->observers.count * sizeof(ObserverState));
    rows->broadcasts.count = 0;
    rows->blackout = map->session->progress.blackout;
    return any_waits;
}

void tables_start(Map *map)
{
    const MapTables *tables = &map->def->tables;
    TableRows *rows = tables_of(map);
    ARRAY_FILL(rows->released, tables->actor_count);
    ARRAY_FILL(rows->observers, tables->observers.count);
    ARRAY_FILL(rows->events, tables->events.count);
    rows->active = rewind_rows(map) || tables->observers.count || tables->events.count;
}

bool tables_allows_actor(const Map *map, const EntityDef *def)
{
    size_t row = (size_t)(def - map->def->entities.items) - map->def->tables.first_actor;
    return tables_of(map)->released.items[row] && row_gate_is_open(map, &as_actor(def)->gate);
}

static bool was_broadcast(const TableRows *rows, const char *text)
{
    for (size_t i = 0; i < rows->broadcasts.count; i++)
        if (text_equal(rows->broadcasts.items[i], text))
            return true;
    return false;
}

void tables_broadcast(Map *map, const char *text)
{
    if (!text || was_broadcast(tables_of(map), text))
        return;
    ARRAY_PUSH(tables_of(map)->broadcasts, text);
    map->stirred = true;
}

static bool is_stirred(const Map *map)
{
    return map->stirred || map->session->progress.conditions_changed;
}

static void choose_observers_to_poll(Map *map)
{
    const MapTables *tables = &map->def->tables;
    TableRows *rows = tables_of(map);
    rows->polled_observers.count = 0;
    for (size_t i = 0; i < tables->observers.count; i++)
        if (observer_needs_polling(map, &tables->observers.items[i], &rows->observers.items[i]))
            ARRAY_PUSH(rows->polled_observers, i);
}

static void choose_actors_to_poll(Map *map)
{
    TableRows *rows = tables_of(map);
    rows->polled_actors.count = 0;
    for (size_t i = 0; i < map->def->tables.actor_count; i++) {
        const ActorDef *actor = actor_row(map, i);
        if (!rows->released.items[i] && row_gate_is_open(map, &actor->gate) &&
            (!actor->create_name || was_broadcast(rows, actor->create_name)) &&
            cond_type_may_hold(map, &actor->condition))
            ARRAY_PUSH(rows->polled_actors, i);
    }
}

/* A condition only lets an actor in: once there, it stays whatever becomes of the condition. */
static void release_actors(Map *map)
{
    ARRAY_EACH (const size_t, row, tables_of(map)->polled_actors) {
        if (cond_type_holds(map, &actor_row(map, *row)->condition)) {
            tables_of(map)->released.items[*row] = true;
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
    tables_of(map)->blackout = map->session->progress.blackout;
    map->stirred = true;
    if (!has_twin_tables(map))
        return;
    for (size_t i = 0; i < map->def->tables.rooms.count; i++)
        room_set_locked(map, map->def->tables.rooms.items[i].number, false);
    room_set_locked(map, NO_ROOM, false);
    rewind_rows(map);
    map_apply_conditions(map);
}

void tables_step(Map *map)
{
    const MapTables *tables = &map->def->tables;
    TableRows *rows = tables_of(map);
    if (!rows->active)
        return;
    if (rows->blackout != map->session->progress.blackout)
        swap_tables(map);
    bool stirred = is_stirred(map);
    map->stirred = false;
    if (stirred)
        choose_observers_to_poll(map);
    ARRAY_EACH (const size_t, row, rows->polled_observers)
        observer_step(map, &tables->observers.items[*row], &rows->observers.items[*row]);
    if (stirred || is_stirred(map))
        choose_actors_to_poll(map);
    release_actors(map);
    for (size_t i = 0; i < tables->events.count; i++) {
        rows->events.items[i].lacks_character &= !stirred;
        area_event_step(map, &tables->events.items[i], &rows->events.items[i]);
    }
}

/* clang-format off */
static LAYOUT(observer_layout, ObserverState, MEMBER(phase), MEMBER(frames_left), MEMBER(counted));

static LAYOUT(area_event_layout, AreaEventState,
    MEMBER(times), MEMBER(served), MEMBER(in_room), MEMBER(arriving), MEMBER(rested_at),
    MEMBER(lacks_character));

LAYOUT(tables_layout, TableRows,
    MEMBER(active), MEMBER(blackout), ARRAY_MEMBER(released), ARRAY_MEMBER(broadcasts),
    ARRAY_MEMBER(observers, STRUCT(observer_layout)), ARRAY_MEMBER(events, STRUCT(area_event_layout)),
    ARRAY_MEMBER(polled_observers), ARRAY_MEMBER(polled_actors));
/* clang-format on */
