/* The columns that several tables have. */
#include "server/content/actors/reading.h"

/* What each `cond_type` stands for. row_condition gives the values. */
static const char *const CONDITIONS[] = {
    [0] = "",
    [1] = "NEAR_PATH $6",
    [2] = "",
    [3] = "ROOM_CLEAR $0",
    [4] = "CLOCK $8 $9 $10 $11",
    [5] = "",
    [6] = "NEAR $3 $4 $5 6",
    [7] = "NEAR $3 $4 $5 3",
    [8] = "IN_ROOM $0",
    [9] = "CANDLES_LIT $0",
    [10] = "CANDLES_OUT $0",
    [11] = "FLAG 91",
    [12] = "WATER_OFF",
    [13] = "LIGHTS_ON $0",
    [14] = "GROUP_DEAD $2",
    [15] = "IN_ROOM $0",
    [16] = "!LIGHTS_ON $0",
    [17] = "EXISTS $2",
    [18] = "FLAG $1",
    [19] = "!FLAG $1",
};

enum {
    NEAR_PATH = 1,
    WITHIN_HOURS = 4,
    FIXED_FLAG_ON = 11,
    FLAG_ON = 18,
    FLAG_OFF = 19,
    FIXED_FLAG = 91,
    MAX_POLLED_ROWS = 2000,
};

typedef struct ColumnName {
    char text[16];
} ColumnName;

static ColumnName column_name(const char *prefix, const char *suffix)
{
    ColumnName name;
    snprintf(name.text, sizeof name.text, "%s_%s", prefix, suffix);
    return name;
}

bool row_has_position(Row row, const char *prefix)
{
    return row_has(row, column_name(prefix, "x").text) ||
           row_has(row, column_name(prefix, "y").text) ||
           row_has(row, column_name(prefix, "z").text);
}

int32_t row_length(const TableLoader *reading, Row row, const char *column)
{
    double subunits = reading->map->tables.scale * UNIT;
    double limit = MAX_COORDINATE / subunits;
    return round_to_int(row_real(row, column, -limit, limit, 0) * subunits);
}

Vec3 row_position(const TableLoader *reading, Row row, const char *prefix)
{
    Vec3 position;
    position.x = row_length(reading, row, column_name(prefix, "x").text);
    position.y = row_length(reading, row, column_name(prefix, "y").text);
    position.z = row_length(reading, row, column_name(prefix, "z").text);
    return position;
}

int32_t row_number(Row row, const char *column)
{
    return row_int(row, column, INT32_MIN, INT32_MAX, 0);
}

const char *row_slot_name(Row row, const char *column)
{
    const char *text = row_text(row, column);
    return text && slot_name_is_valid(text) ? text : NULL;
}

static int32_t named_flag(const TableLoader *reading, const char *name, Origin origin)
{
    int32_t flag = slot_named(reading->loader, SLOT_FLAG, name, origin);
    if (flag == 0)
        report_error(origin, "\"%s\" is flag 0, which a table takes for no flag", name);
    return flag;
}

int32_t row_flag(const TableLoader *reading, Row row, const char *column)
{
    const char *name = row_slot_name(row, column);
    int32_t flag = name ? named_flag(reading, name, row_origin(row, column))
                        : row_int(row, column, NO_SLOT, reading->loader->world->sizes.flags - 1, 0);
    return flag == NO_SLOT ? 0 : flag;
}

const char *row_name(const TableLoader *reading, Row row, const char *column)
{
    const char *name = row_text(row, column);
    if (!name || id_is_valid(name))
        return arena_text(&reading->loader->world->arena, name);
    report_error(row_origin(row, column),
                 "a name is printable text of at most %d bytes with no space at either end",
                 MAX_ID_BYTES);
    return NULL;
}

Lighting table_lighting(const TableLoader *reading, TableName table)
{
    if (table == BLACKOUT_CHARACTERS || table == BLACKOUT_OBSERVERS)
        return IN_BLACKOUT;
    bool has_twin = reading->present[BLACKOUT_CHARACTERS] || reading->present[BLACKOUT_OBSERVERS];
    return has_twin ? IN_NORMAL_LIGHT : IN_ANY_LIGHT;
}

Query row_gate(const TableLoader *reading, Row row, Lighting lighting, const char *appear_column)
{
    QueryBuilder gate = loader_query(reading->loader);
    int32_t appear = row_flag(reading, row, appear_column);
    int32_t disappear = row_flag(reading, row, "disappear_flag");
    if (lighting != IN_ANY_LIGHT)
        query_add(&gate, lighting == IN_BLACKOUT ? "BLACKOUT" : "!BLACKOUT", NULL);
    if (appear)
        query_add_number(&gate, "FLAG $0", appear);
    if (disappear)
        query_add_number(&gate, "!FLAG $0", disappear);
    return query_finish(&gate);
}

void row_count_polled(TableLoader *reading, Row row)
{
    if (reading->polled_rows++ == MAX_POLLED_ROWS)
        report_error(row_origin(row, NULL),
                     "a map has at most %d observers, area events and waiting actors in all",
                     MAX_POLLED_ROWS);
}

static void check_condition(const TableLoader *reading, Row row, int32_t type)
{
    if (type > FLAG_OFF)
        report_warning(row_origin(row, "cond_type"), "the known conditions are 0 to %d", FLAG_OFF);
    if (type == NEAR_PATH && !row_text(row, "path_name"))
        report_warning(row_origin(row, "cond_type"), "condition 1 needs a path_name to be near");
    if (type == FIXED_FLAG_ON && reading->loader->world->sizes.flags <= FIXED_FLAG)
        report_error(row_origin(row, "cond_type"),
                     "condition 11 reads flag %d, which does not fit \"sizes\"", FIXED_FLAG);
}

static const char *condition_text(int32_t type, const RowCondition *condition)
{
    if (type > FLAG_OFF || (type == NEAR_PATH && !condition->path))
        return "FALSE";
    if (type == WITHIN_HOURS && condition->args[0])
        return "ANY \"FLAG $7\" \"CLOCK $8 $9 $10 $11\"";
    return CONDITIONS[type];
}

RowCondition row_condition(const TableLoader *reading, Row row, size_t flag_args)
{
    static const char *const ARGS[] = {"arg0", "arg1", "arg2", "arg3", "arg4", "arg5"};
    int32_t type = row_int(row, "cond_type", 0, UINT8_MAX, 0);
    check_condition(reading, row, type);
    Vec3 at = row_position(reading, row, "pos");
    RowCondition condition = {.position = at, .room = row_room(reading, row, at)};
    condition.room_number = condition.room ? condition.room->number : NO_ROOM;
    condition.path = row_path(reading, row, "path_name");
    bool reads_flag = type == FLAG_ON || type == FLAG_OFF;
    int32_t arg = reads_flag ? row_flag(reading, row, "cond_arg0") : row_number(row, "cond_arg0");
    const char *name = row_name(reading, row, "cond_string_arg0");
    int32_t *args = condition.args;
    for (size_t i = 0; i < COUNT_OF(ARGS); i++) {
        bool is_flag = i < flag_args || (i == 0 && type == WITHIN_HOURS);
        args[i] = is_flag && row_slot_name(row, ARGS[i]) ? 0 : row_number(row, ARGS[i]);
    }
    if (type == WITHIN_HOURS)
        args[0] = row_flag(reading, row, "arg0");

    const PathDef *paths = reading->map->tables.paths.items;
    const Argument values[] = {[0].number = condition.room_number,
                               [1].number = arg,
                               [2].text = name,
                               [3].number = at.x,
                               [4].number = at.y,
                               [5].number = at.z,
                               [6].number = condition.path ? (int32_t)(condition.path - paths) : 0,
                               [7].number = args[0],
                               [8].number = args[1],
                               [9].number = args[2],
                               [10].number = args[3],
                               [11].number = args[4]};
    QueryBuilder query = loader_query(reading->loader);
    query_add(&query, condition_text(type, &condition), values);
    condition.query = query_finish(&query);
    return condition;
}
