#include "server/content/tables/table.h"

#include "server/content/json/parse.h"
#include "server/content/tables/cells.h"

const char *const TABLE_ENDINGS[] = {".jmp", ".bcsv", ".bin",   ".csv",   ".tsv",
                                     ".txt", ".json", ".jsonc", ".json5", NULL};

static void read_text(Table *table, FileBytes file)
{
    Arena scratch = {0};
    Source source;
    if (encoding_decode(&source, file, table->origin, &scratch)) {
        const char *assumed = encoding_assumed(file);
        if (assumed)
            report_warning(table->origin,
                           "this is not UTF-8, so it is read as %s, which may garble its text; "
                           "save the file as UTF-8",
                           assumed);
        if (json_source_is_likely(&source))
            json_rows_read(table, &source);
        else
            csv_read(table, &source);
    }
    arena_free(&scratch);
}

const Table *table_parse(FileBytes file, Origin origin, Arena *arena)
{
    size_t errors = origin.diagnostics->errors;
    Table *table = ARENA_NEW(arena, Table);
    table->origin = (Origin){origin.diagnostics, arena_text(arena, origin.file), ""};
    table->arena = arena;
    if (encoding_is_binary(file))
        jmp_read(table, file);
    else
        read_text(table, file);
    return origin.diagnostics->errors == errors ? table : NULL;
}

const Table *table_read(Origin origin, Arena *arena)
{
    Arena scratch = {0};
    FileBytes file;
    bool read = source_read_bytes(&file, origin, &scratch);
    const Table *table = read ? table_parse(file, origin, arena) : NULL;
    arena_free(&scratch);
    return table;
}

size_t table_row_count(const Table *table)
{
    return table ? table->row_count : 0;
}

Origin row_origin(Row row, const char *column)
{
    Origin origin = row.table->origin;
    origin.place = row.table->row_places[row.index];
    if (column)
        origin.place = arena_format(row.table->arena, "%s, %.60s", origin.place, column);
    return origin;
}

/* The cell's text, or NULL if it is absent or empty. */
static const char *find_cell(Row row, const char *name)
{
    const Table *table = row.table;
    uint32_t hash = column_hash(name);
    for (size_t i = 0; i < table->column_count; i++) {
        const Column *column = &table->columns[i];
        const char *text = table->cells[row.index * table->column_count + i].text;
        bool same =
            (column->recognised && column->hash == hash) || text_equal_loosely(column->name, name);
        if (same && text && *text)
            return text;
    }
    return NULL;
}

bool row_has(Row row, const char *column)
{
    return find_cell(row, column) != NULL;
}

int32_t row_int(Row row, const char *column, int32_t min, int32_t max, int32_t fallback)
{
    const char *text = find_cell(row, column);
    int64_t value = fallback;
    if (text && !text_to_integer(text, min, max, &value))
        report_error(row_origin(row, column),
                     "expected a whole number from %d to %d, but found %.60s", min, max, text);
    return (int32_t)value;
}

double row_real(Row row, const char *column, double min, double max, double fallback)
{
    const char *text = find_cell(row, column);
    double value = 0;
    if (!text)
        return fallback;
    if (text_to_real(text, &value) && value >= min && value <= max)
        return value;
    report_error(row_origin(row, column), "expected a number from %g to %g, but found %.60s", min,
                 max, text);
    return fallback;
}

bool row_bool(Row row, const char *column)
{
    return row_int(row, column, INT32_MIN, INT32_MAX, 0) != 0;
}

const char *row_text(Row row, const char *column)
{
    const char *text = find_cell(row, column);
    return text_equal(text, "(null)") || text_equal(text, "----") ? NULL : text;
}

void table_check_columns(const Table *table)
{
    for (size_t i = 0; table && i < table->column_count; i++) {
        const Column *column = &table->columns[i];
        if (column->recognised || json_key_is_note(column->name))
            continue;
        const char *nearest = column_nearest(column->name);
        if (nearest)
            report_warning(table->origin, "unknown column \"%.60s\"; did you mean \"%s\"?",
                           column->name, nearest);
        else
            report_warning(table->origin, "unknown column \"%.60s\"", column->name);
    }
}

static void append_row(TextBuffer *out, const Table *table, size_t row, const Column *const *order)
{
    const char *separator = "";
    text_append(out, "{");
    for (size_t i = 0; i < table->column_count; i++) {
        Cell cell = table->cells[row * table->column_count + (size_t)(order[i] - table->columns)];
        if (!cell.text)
            continue;
        text_append(out, separator);
        text_append_json(out, order[i]->name);
        text_append(out, ": ");
        if (cell.is_number)
            text_append(out, cell.text);
        else
            text_append_json(out, cell.text);
        separator = ", ";
    }
    text_append(out, "}");
}

void table_append_json(TextBuffer *out, const Table *table)
{
    const Column *order[MAX_TABLE_COLUMNS];
    size_t columns = table ? table->column_count : 0;
    for (size_t i = 0; i < columns; i++)
        order[i] = &table->columns[i];
    qsort((void *)order, columns, sizeof *order, column_compare);

    size_t count = table_row_count(table);
    text_append(out, "{\"rows\": [");
    for (size_t row = 0; row < count; row++) {
        text_append(out, row ? ",\n  " : "\n  ");
        append_row(out, table, row, order);
    }
    text_append(out, count ? "\n]}" : "]}");
}
