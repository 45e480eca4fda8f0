#include "server/content/tables/cells.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "server/content/slot_names.h"

/* Defaults and pooled strings repeat, so the size of the file does not bound this. */
enum { MAX_TABLE_TEXT_BYTES = 2 * MAX_CONTENT_FILE_BYTES };

size_t table_column_index(const Table *table, Column column)
{
    size_t index = 0;
    for (; index < table->column_count; index++) {
        const Column *other = &table->columns[index];
        if (other->hash == column.hash && text_equal(other->name, column.name))
            break;
    }
    return index;
}

bool table_add_column(Table *table, Column column, Origin origin)
{
    if (table_column_index(table, column) < table->column_count) {
        report_error(origin, "the column \"%.60s\" is given twice", column.name);
        return false;
    }
    if (table->column_count == MAX_TABLE_COLUMNS || strlen(column.name) > MAX_CELL_BYTES) {
        report_error(origin, "a table has at most %d columns, with names of at most %d bytes",
                     MAX_TABLE_COLUMNS, MAX_CELL_BYTES);
        return false;
    }
    column.name = arena_text(table->arena, column.name);
    table->columns[table->column_count++] = column;
    return true;
}

bool table_make_rows(Table *table, size_t count)
{
    if (count > MAX_TABLE_ROWS || count * table->column_count > MAX_TABLE_CELLS) {
        report_error(table->origin,
                     "it has %zu rows of %zu columns, and the limits are %d rows and %d cells",
                     count, table->column_count, MAX_TABLE_ROWS, MAX_TABLE_CELLS);
        return false;
    }
    table->row_count = count;
    table->row_places = ARENA_ARRAY(table->arena, const char *, count);
    table->cells = ARENA_ARRAY(table->arena, Cell, count * table->column_count);
    return true;
}

Origin slot_origin(Slot slot)
{
    return row_origin((Row){slot.table, slot.row}, slot.table->columns[slot.column].name);
}

static void store(Slot slot, const char *text, bool is_number)
{
    Table *table = slot.table;
    table->cells[slot.row * table->column_count + slot.column] =
        (Cell){arena_text(table->arena, text), is_number};
}

bool slot_set_text(Slot slot, const char *text)
{
    size_t length = strlen(text);
    if (length > MAX_CELL_BYTES) {
        report_error(slot_origin(slot), "it has %zu bytes, and the limit is %d", length,
                     MAX_CELL_BYTES);
        return false;
    }
    slot.table->text_bytes += length;
    if (slot.table->text_bytes > MAX_TABLE_TEXT_BYTES) {
        report_error(slot_origin(slot), "a table holds at most %d bytes of text",
                     MAX_TABLE_TEXT_BYTES);
        return false;
    }
    store(slot, text, false);
    return true;
}

void slot_set_integer(Slot slot, int64_t value)
{
    char text[NUMBER_BYTES];
    snprintf(text, sizeof text, "%jd", (intmax_t)value);
    store(slot, text, true);
}

void slot_set_float(Slot slot, float value)
{
    char text[NUMBER_BYTES];
    number_format(text, value);
    store(slot, text, isfinite(value));
}

static bool refuse(Slot slot, const char *expected, const char *text)
{
    report_error(slot_origin(slot), "expected %s, but found \"%.60s\"", expected, text);
    return false;
}

static bool is_integer(double value)
{
    return value >= INT32_MIN && value <= UINT32_MAX && value == (double)(int64_t)value;
}

static bool parse_number(Slot slot, const char *text, bool whole)
{
    static const char *const TRUTHS[] = {"false", "true", "no", "yes", "off", "on", NULL};
    int truth = whole ? text_find_loosely(TRUTHS, text) : -1;
    double value = truth % 2;
    NumberReading reading = truth < 0 ? number_parse(text, slot.table->marks, &value) : NUMBER_READ;
    if (reading == NUMBER_AMBIGUOUS) {
        report_error(slot_origin(slot),
                     "%s could have decimals or thousands; add a 0 at the end for decimals, or "
                     "remove the mark",
                     text);
        return false;
    }
    if (reading == NUMBER_INVALID || fabs(value) > FLT_MAX || (whole && !is_integer(value)))
        return refuse(slot, whole ? "a whole number of 32 bits" : "a number", text);
    if (whole)
        slot_set_integer(slot, (int64_t)value);
    else
        slot_set_float(slot, (float)value);
    return true;
}

/* With no type to go by, only what is plainly a number is one: 007 stays text. */
static bool parse_untyped(Slot slot, const char *text)
{
    const char *digits = text + (*text == '-');
    bool padded = digits[0] == '0' && digits[1] >= '0' && digits[1] <= '9';
    double value = 0;
    if (padded || number_parse(text, slot.table->marks, &value) != NUMBER_READ ||
        fabs(value) > UINT32_MAX)
        return slot_set_text(slot, text);
    return parse_number(slot, text, is_integer(value));
}

bool slot_parse(Slot slot, const char *text)
{
    ColumnType type = slot.table->columns[slot.column].type;
    if (type == COLUMN_TEXT)
        return slot_set_text(slot, text);
    if (!*text)
        return true;
    static const char *const NAMEABLE[] = {"appear_flag", "disappear_flag", "cond_arg0", "arg0",
                                           "arg1",        "EventFlag",      "EventNo",   NULL};
    if (slot_name_is_valid(text) &&
        text_find_loosely(NAMEABLE, slot.table->columns[slot.column].name) >= 0)
        return slot_set_text(slot, text);
    return type == COLUMN_ANY ? parse_untyped(slot, text)
                              : parse_number(slot, text, type == COLUMN_INTEGER);
}
