/* eventinfo. */
#include "server/content/actors/reading.h"

enum { LAST_TRIGGER = 6 };

static int32_t read_event_number(const TableLoader *reading, Row row)
{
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
    event.gate.appear_flag = row_flag(reading, row, "EventFlag");
    event.gate.disappear_flag = row_flag(reading, row, "disappear_flag");
    event.position = row_position(reading, row, "pos");
    event.radius = row_length(reading, row, "EventArea");
    if (event.radius < 0)
        report_error(row_origin(row, "EventArea"), "a radius cannot be negative");
    event.trigger = row_int(row, "EventIf", 0, LAST_TRIGGER, 0);
    event.max_times = row_int(row, "EventLoad", 0, INT32_MAX, 0);
    event.parameter = row_number(row, "event_parameter");
    const RoomDef *room = room_around(&reading->map->tables, event.position);
    event.room = room ? room->number : NO_ROOM;
    return event;
}

void area_events_read(TableLoader *reading)
{
    const Table *table = reading->tables[AREA_EVENTS];
    size_t count = table_row_count(table);
    AreaEventDef *events = ARENA_ARRAY(&reading->loader->world->arena, AreaEventDef, count);
    for (size_t i = 0; i < count; i++)
        events[i] = read_area_event(reading, (Row){table, i});
    reading->map->tables.events.items = events;
    reading->map->tables.events.count = count;
}
