#include "server/sim/features/actors/tables.h"

#include "server/sim/core/entity.h"
#include "server/sim/core/fold.h"
#include "server/sim/core/map.h"
#include "server/sim/core/query.h"
#include "server/sim/features/rooms/rooms.h"

static const ActorDef *actor_row(const Map *map, size_t row)
{
    return as_actor(&map->def->entities.items[map->def->tables.first_actor + row]);
}

static void rewind_rows(Map *map)
{
    TableRows *rows = tables_of(map);
    ARRAY_EACH (TriggerState, state, rows->releases)
        *state = (TriggerState){0};
    ARRAY_EACH (TriggerState, state, rows->observers)
        *state = (TriggerState){0};
    rows->broadcasts.count = 0;
}

void tables_start(Map *map)
{
    const MapTables *tables = &map->def->tables;
    TableRows *rows = tables_of(map);
    ARRAY_FILL(rows->releases, tables->actor_count);
    ARRAY_FILL(rows->observers, tables->observers.count);
    ARRAY_FILL(rows->events, tables->events.count);
    ARRAY_FILL(rows->lacks_character, tables->events.count);
    rows->blackout = map->session->progress.blackout;
    rows->active = tables->observers.count || tables->events.count;
    for (size_t i = 0; i < tables->actor_count; i++)
        rows->active |= actor_row(map, i)->release != NULL;
}

bool tables_have_broadcast(const Map *map, const char *text)
{
    ARRAY_EACH (const char *, sent, tables_of(map)->broadcasts)
        if (text_equal(*sent, text))
            return true;
    return false;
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
        if (trigger_needs_polling(&tables->observers.items[i], &rows->observers.items[i], map))
            ARRAY_PUSH(rows->polled_observers, i);
}

static void choose_actors_to_poll(Map *map)
{
    TableRows *rows = tables_of(map);
    rows->polled_actors.count = 0;
    for (size_t i = 0; i < map->def->tables.actor_count; i++) {
        const Trigger *release = actor_row(map, i)->release;
        if (release && trigger_needs_polling(release, &rows->releases.items[i], map))
            ARRAY_PUSH(rows->polled_actors, i);
    }
}

/* A condition only lets an actor in: once there, it stays whatever becomes of the condition. */
static void release_actors(Map *map)
{
    ARRAY_EACH (const size_t, row, tables_of(map)->polled_actors)
        if (trigger_step(actor_row(map, *row)->release, &tables_of(map)->releases.items[*row], map))
            map->session->progress.conditions_changed = true;
}

/* The lights have changed, so the other tables' rows begin from the start. */
static void swap_tables(Map *map)
{
    tables_of(map)->blackout = map->session->progress.blackout;
    map->stirred = true;
    if (!map->def->tables.has_twins)
        return;
    for (size_t i = 0; i < map->def->tables.rooms.count; i++)
        room_set_locked(map, map->def->tables.rooms.items[i].number, false);
    room_set_locked(map, NO_ROOM, false);
    rewind_rows(map);
    map_apply_conditions(map);
}

/* The living actor that the event names. One whose event_set_no is another event's does not
 * count, but 0 fits any, as real tables need. */
static Entity *character_of(const Map *map, const AreaEventDef *def)
{
    for (size_t i = 0; i < map->def->tables.actor_count; i++) {
        const ActorDef *actor = actor_row(map, i);
        Entity *entity = map_placed(map, map->def->tables.first_actor + i);
        if (entity_exists(entity) && text_equal_loosely(actor->kind->id, def->character) &&
            (actor->event_set == 0 || actor->event_set == def->event))
            return entity;
    }
    return NULL;
}

static bool start_event(Player *player, size_t row)
{
    const AreaEventDef *def = &player->map->def->tables.events.items[row];
    TableRows *rows = tables_of(player->map);
    bool *lacks_character = &rows->lacks_character.items[row];
    if (*lacks_character || !trigger_is_ready(&def->trigger, &rows->events.items[row], player))
        return false;
    Entity *character = def->character ? character_of(player->map, def) : NULL;
    *lacks_character = def->character && !character;
    if (*lacks_character)
        return false;
    trigger_fire(&def->trigger, &rows->events.items[row], player, character);
    return true;
}

static void step_event(Map *map, size_t row)
{
    const Trigger *trigger = &map->def->tables.events.items[row].trigger;
    TriggerState *state = &tables_of(map)->events.items[row];
    trigger_forget_absent(state, map);
    for (SeatSet left = map->seats; left;) {
        Player *player = take_player(map->session, &left);
        if (trigger_is_due(trigger, state, player) && !start_event(player, row))
            trigger_miss(trigger, state, player);
    }
}

bool tables_interact(Player *player)
{
    const MapTables *tables = &player->map->def->tables;
    for (size_t i = 0; i < tables->events.count; i++) {
        const Trigger *trigger = &tables->events.items[i].trigger;
        if (trigger->firing == FIRE_ON_INTERACT &&
            query_holds(&trigger->when, player->map, player) && start_event(player, i))
            return true;
    }
    return false;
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
        trigger_step(&tables->observers.items[*row], &rows->observers.items[*row], map);
    if (stirred || is_stirred(map))
        choose_actors_to_poll(map);
    release_actors(map);
    for (size_t i = 0; i < tables->events.count; i++) {
        rows->lacks_character.items[i] &= !stirred;
        step_event(map, i);
    }
}

/* clang-format off */
LAYOUT(tables_layout, TableRows,
    MEMBER(active), MEMBER(blackout), ARRAY_MEMBER(broadcasts), ARRAY_MEMBER(lacks_character),
    ARRAY_MEMBER(releases, STRUCT(trigger_layout)),
    ARRAY_MEMBER(observers, STRUCT(trigger_layout)), ARRAY_MEMBER(events, STRUCT(trigger_layout)),
    ARRAY_MEMBER(polled_observers), ARRAY_MEMBER(polled_actors));
/* clang-format on */
