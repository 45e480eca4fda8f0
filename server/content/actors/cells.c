/* The columns that several tables have. */
#include "server/content/actors/reading.h"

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

int32_t row_flag(const TableLoader *reading, Row row, const char *column)
{
    int32_t flag = row_int(row, column, NO_SLOT, reading->loader->world->sizes.flags - 1, 0);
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

RowGate row_gate(const TableLoader *reading, Row row, Lighting lighting)
{
    RowGate gate = {.lighting = lighting, .appear_flag = row_flag(reading, row, "appear_flag")};
    gate.disappear_flag = row_flag(reading, row, "disappear_flag");
    return gate;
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

RowCondition row_condition(const TableLoader *reading, Row row, const RoomDef **room)
{
    static const char *const ARGS[] = {"arg0", "arg1", "arg2", "arg3", "arg4", "arg5"};
    RowCondition condition = {.type = row_int(row, "cond_type", 0, UINT8_MAX, 0)};
    check_condition(reading, row, condition.type);
    condition.position = row_position(reading, row, "pos");
    *room = row_room(reading, row, condition.position);
    condition.room = *room ? (*room)->number : NO_ROOM;
    condition.path = row_path(reading, row, "path_name");
    bool reads_flag = condition.type == FLAG_ON || condition.type == FLAG_OFF;
    condition.arg = reads_flag ? row_flag(reading, row, "cond_arg0") : row_number(row, "cond_arg0");
    condition.text = row_name(reading, row, "cond_string_arg0");
    for (size_t i = 0; i < COUNT_OF(ARGS); i++)
        condition.args[i] = row_number(row, ARGS[i]);
    if (condition.type == WITHIN_HOURS)
        condition.args[0] = row_flag(reading, row, "arg0");
    return condition;
}
