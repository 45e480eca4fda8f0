/* observerinfo and its twin. */
#include "server/content/actors/reading.h"

enum { TELEPHONE = 3, SET_FLAG = 7, BROADCAST = 10, LAST_ACTION = 12 };

static ObserverDef read_observer(TableLoader *reading, Row row, Lighting lighting)
{
    const RoomDef *room = NULL;
    ObserverDef observer = {.gate = row_gate(reading, row, lighting)};
    row_count_polled(reading, row);
    observer.condition = row_condition(reading, row, &room);
    observer.action = row_int(row, "do_type", 0, UINT8_MAX, 0);
    observer.text = row_name(reading, row, "string_arg0");
    if (observer.action > LAST_ACTION)
        report_warning(row_origin(row, "do_type"), "the known actions are 0 to %d", LAST_ACTION);
    if (observer.action == TELEPHONE || observer.action == SET_FLAG)
        observer.condition.args[0] = row_flag(reading, row, "arg0");
    if (observer.action == TELEPHONE)
        observer.condition.args[1] = row_flag(reading, row, "arg1");
    if (observer.action == BROADCAST && observer.text)
        name_table_put(&reading->broadcasts, observer.text, reading);
    else if (observer.action == BROADCAST)
        report_warning(row_origin(row, "do_type"), "action 10 needs a string_arg0 to send");
    return observer;
}

void observers_read(TableLoader *reading)
{
    size_t total = table_row_count(reading->tables[OBSERVERS]) +
                   table_row_count(reading->tables[BLACKOUT_OBSERVERS]);
    ObserverDef *observers = ARENA_ARRAY(&reading->loader->world->arena, ObserverDef, total);
    size_t count = 0;
    for (TableName name = OBSERVERS; name <= BLACKOUT_OBSERVERS; name++)
        for (size_t i = 0; i < table_row_count(reading->tables[name]); i++)
            observers[count++] = read_observer(reading, (Row){reading->tables[name], i},
                                               table_lighting(reading, name));
    reading->map->tables.observers.items = observers;
    reading->map->tables.observers.count = count;
}
