/* observerinfo and its twin. */
#include "server/content/actors/reading.h"

enum { TELEPHONE = 3, SET_FLAG = 7, BROADCAST = 10, UNLOCK = 12, LAST_ACTION = 12 };

enum { FRAMES_PER_TABLE_FRAME = 2 }; /* the tables count 30 to the second */

/* What each `do_type` stands for, given the room, string_arg0 and arg0. */
static const char *const ACTIONS[LAST_ACTION + 1] = {
    [1] = "|lights,$0,true|",          [TELEPHONE] = "|flag,$2,true|",
    [SET_FLAG] = "|flag,$2,true|",     [9] = "|play,$0,$1|",
    [BROADCAST] = "|broadcast,$1|",    [11] = "|lockdoors,$0,true|",
    [UNLOCK] = "|lockdoors,$0,false|",
};

static Script read_action(TableLoader *reading, Row row, int32_t action, int32_t room)
{
    const char *text = row_name(reading, row, "string_arg0");
    if (action > LAST_ACTION)
        report_warning(row_origin(row, "do_type"), "the known actions are 0 to %d", LAST_ACTION);
    bool sets_flag = action == TELEPHONE || action == SET_FLAG;
    int32_t flag = sets_flag ? row_flag(reading, row, "arg0") : 0;
    if (action == BROADCAST && text)
        name_table_put(&reading->broadcasts, text, reading);
    else if (action == BROADCAST)
        report_warning(row_origin(row, "do_type"), "action 10 needs a string_arg0 to send");
    if (action > LAST_ACTION || !ACTIONS[action] || (sets_flag && !flag) ||
        (action == BROADCAST && !text))
        return (Script){0};
    return loader_script(reading->loader, ACTIONS[action],
                         (Argument[]){{.number = room}, {.text = text}, {.number = flag}});
}

/* It waits, while a player is in its room, for its condition, and then acts once. */
static Trigger read_observer(TableLoader *reading, Row row, Lighting lighting)
{
    Trigger observer = {FIRE_FOR_MAP, .enabled = row_gate(reading, row, lighting, "appear_flag")};
    row_count_polled(reading, row);
    int32_t action = row_int(row, "do_type", 0, UINT8_MAX, 0);
    RowCondition condition =
        row_condition(reading, row, action == TELEPHONE ? 2 : action == SET_FLAG);
    observer.effects = read_action(reading, row, action, condition.room_number);

    QueryBuilder query = loader_query(reading->loader);
    if (action == BROADCAST) {
        observer.delay =
            clamp_int((int64_t)condition.args[0] * FRAMES_PER_TABLE_FRAME, 0, INT32_MAX);
    } else if (action == TELEPHONE) { /* it rings while this flag is on, and is then answered */
        int32_t ringing = row_flag(reading, row, "arg1");
        query_add_number(&query, "!FLAG $0", ringing);
        observer.until = query_finish(&query);
        query_add_number(&query, "FLAG $0", ringing);
    } else if (action == UNLOCK) {
        /* It is not spent on open doors, nor dropped by its flags while they are locked: either
         * would shut the players in for good. */
        query_add_number(&query, "DOORS_LOCKED $0", condition.room_number);
        observer.keeps = query_finish(&query);
        query_add_all(&query, observer.keeps);
    }
    query_add_number(&query, "IN_ROOM $0", condition.room_number);
    query_add_all(&query, condition.query);
    observer.when = query_finish(&query);
    return observer;
}

void observers_read(TableLoader *reading)
{
    size_t total = table_row_count(reading->tables[OBSERVERS]) +
                   table_row_count(reading->tables[BLACKOUT_OBSERVERS]);
    Trigger *observers = ARENA_ARRAY(&reading->loader->world->arena, Trigger, total);
    size_t count = 0;
    for (TableName name = OBSERVERS; name <= BLACKOUT_OBSERVERS; name++)
        for (size_t i = 0; i < table_row_count(reading->tables[name]); i++)
            observers[count++] = read_observer(reading, (Row){reading->tables[name], i},
                                               table_lighting(reading, name));
    LIST_SET(reading->map->tables.observers, observers, count);
}
