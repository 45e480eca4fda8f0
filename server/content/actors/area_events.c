/* eventinfo. */
#include "server/content/actors/reading.h"

#define IN_CIRCLE "PLAYER_IN_CIRCLE $0 $1 $2 $3"

/* What each `EventIf` stands for, given the position and the radius. */
static const struct {
    Firing firing;
    const char *when;
} EVENT_IFS[] = {
    {FIRE_REPEATEDLY, ""},
    {FIRE_ON_INTERACT, IN_CIRCLE},
    {FIRE_ON_ENTRY, IN_CIRCLE},
    {FIRE_ON_ARRIVAL, IN_CIRCLE},
    {FIRE_ON_ENTRY_ONLY, IN_CIRCLE},
    {FIRE_REPEATEDLY, IN_CIRCLE},
    {FIRE_ON_ENTRY, "PLAYER_IN_SPHERE $0 $1 $2 $3"},
};

static int32_t read_event_number(const TableLoader *reading, Row row)
{
    const char *name = row_slot_name(row, "EventNo");
    if (name)
        return slot_named(reading->loader, SLOT_EVENT, name, row_origin(row, "EventNo"));
    int32_t event = row_int(row, "EventNo", 0, INT32_MAX, NO_EVENT);
    if (!row_has(row, "EventNo"))
        report_error(row_origin(row, NULL), "a row needs an EventNo");
    else if (event != NO_EVENT && !lines_numbered(&reading->loader->world->events, event))
        report_error(row_origin(row, "EventNo"), "there is no event %d in world.json's \"events\"",
                     event);
    return event;
}

/* The kind's own spelling of its id, so that the rules can compare exactly. */
static const char *read_character(const TableLoader *reading, Row row)
{
    const char *name = row_name(reading, row, "CharacterName");
    if (!name)
        return NULL;
    const ActorKind *kind = loose_table_get(&reading->loader->actor_kinds, name);
    bool known =
        !table_is_broken(reading, CHARACTERS) && !table_is_broken(reading, BLACKOUT_CHARACTERS);
    if (known && (!kind || !name_table_get(&reading->kinds_placed, kind->id)))
        report_warning(row_origin(row, "CharacterName"),
                       "this map has no actor \"%s\", so the event never starts", name);
    return kind ? kind->id : name;
}

static AreaEventDef read_area_event(TableLoader *reading, Row row)
{
    row_count_polled(reading, row);
    AreaEventDef event = {.event = read_event_number(reading, row)};
    event.character = read_character(reading, row);
    Trigger *trigger = &event.trigger;
    trigger->enabled = row_gate(reading, row, IN_ANY_LIGHT, "EventFlag");
    Vec3 at = row_position(reading, row, "pos");
    int32_t radius = row_length(reading, row, "EventArea");
    if (radius < 0)
        report_error(row_origin(row, "EventArea"), "a radius cannot be negative");
    int32_t event_if = row_int(row, "EventIf", 0, (int32_t)COUNT_OF(EVENT_IFS) - 1, 0);
    trigger->firing = EVENT_IFS[event_if].firing;
    trigger->max_times = row_int(row, "EventLoad", 0, INT32_MAX, 0);

    QueryBuilder query = loader_query(reading->loader);
    query_add(
        &query, EVENT_IFS[event_if].when,
        (Argument[]){{.number = at.x}, {.number = at.y}, {.number = at.z}, {.number = radius}});
    trigger->when = query_finish(&query);
    const RoomDef *room = room_around(&reading->map->tables, at);
    if (room && trigger->firing == FIRE_ON_ARRIVAL)
        query_add_number(&query, "PLAYER_IN_ROOM $0", room->number);
    trigger->area = query_finish(&query);

    Argument parameter = {.number = row_number(row, "event_parameter")};
    trigger->effects = loader_script(reading->loader, "|setvar,0,$0||event,true|", &parameter);
    const Script *scene = lines_numbered(&reading->loader->world->events, event.event);
    trigger->scene = scene ? *scene : (Script){0};
    return event;
}

void area_events_read(TableLoader *reading)
{
    const Table *table = reading->tables[AREA_EVENTS];
    size_t count = table_row_count(table);
    AreaEventDef *events = ARENA_ARRAY(&reading->loader->world->arena, AreaEventDef, count);
    for (size_t i = 0; i < count; i++)
        events[i] = read_area_event(reading, (Row){table, i});
    LIST_SET(reading->map->tables.events, events, count);
}
