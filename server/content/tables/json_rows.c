/* Tables in JSON: a list of rows, {"rows": [...]}, or RefurnisherCore's dump of a binary one. */
#include <json.h>

#include "server/content/json/value.h"
#include "server/content/tables/cells.h"

/* Keys repeat in every row, so each spelling is resolved once. */
typedef struct Rows {
    Table *table;
    NameTable columns; /* from a key as written to its Column in the table */
} Rows;

static void read_cell(Slot slot, Node node)
{
    if (!node.value)
        return;
    const char *text = json_object_get_string(node.value);
    bool untyped = slot.table->columns[slot.column].type == COLUMN_ANY;
    if (node_is_object(node) || node_is_list(node))
        node_expected(node, "a number or a text");
    else if (untyped && json_object_is_type(node.value, json_type_string))
        slot_set_text(slot, text);
    else if (untyped && json_object_is_type(node.value, json_type_boolean))
        slot_set_integer(slot, json_object_get_boolean(node.value));
    else
        slot_parse(slot, text);
}

static bool add_columns(Rows *rows, Node row)
{
    Table *table = rows->table;
    NodeList members = node_members(row, MAX_TABLE_COLUMNS);
    for (size_t i = 0; i < members.count; i++) {
        const char *key = node_key(members.items[i]);
        if (name_table_get(&rows->columns, key))
            continue;
        Column column = column_named(key, &row.file->scratch);
        size_t index = table_column_index(table, column);
        if (index == table->column_count && !table_add_column(table, column, node_origin(row)))
            return false;
        name_table_put(&rows->columns, key, &table->columns[index]);
    }
    return true;
}

static void read_row(Rows *rows, size_t index, Node row)
{
    Table *table = rows->table;
    table->row_places[index] = arena_text(table->arena, node_origin(row).place);
    bool given[MAX_TABLE_COLUMNS] = {false};
    NodeList members = node_members(row, MAX_TABLE_COLUMNS);
    for (size_t i = 0; i < members.count; i++) {
        const Column *column = name_table_get(&rows->columns, node_key(members.items[i]));
        Slot slot = {table, index, (size_t)(column - table->columns)};
        if (given[slot.column])
            report_error(slot_origin(slot), "this column is given twice");
        given[slot.column] = true;
        read_cell(slot, members.items[i]);
    }
}

static void read_rows(Table *table, Node list)
{
    const Diagnostics *diagnostics = table->origin.diagnostics;
    size_t errors = diagnostics->errors;
    Rows rows = {.table = table};
    size_t count = node_count(list, MAX_TABLE_ROWS);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = add_columns(&rows, node_at(list, i));
    ok = diagnostics->errors == errors && table_make_rows(table, count);
    for (size_t i = 0; ok && i < count; i++)
        read_row(&rows, i, node_at(list, i));
    name_table_free(&rows.columns);
}

static bool read_dump_field(Table *table, Node field)
{
    static const ColumnType TYPES[] = {COLUMN_INTEGER, COLUMN_TEXT, COLUMN_FLOAT};
    if (!node_object(field))
        return false;
    double hash = node_real(node_require(field, "hash"), 0, UINT32_MAX, -1);
    int32_t type = node_int(node_require(field, "type"), 0, COUNT_OF(TYPES) - 1, -1);
    if (hash < 0 || type < 0)
        return false;
    Column column = column_hashed((uint32_t)hash, &field.file->scratch);
    column.type = TYPES[type];
    return table_add_column(table, column, node_origin(field));
}

/* How many rows the values make, which must agree with the counts that the dump states. */
static bool count_dump_rows(const Table *table, Node root, size_t values, size_t *rows)
{
    size_t fields = table->column_count;
    Node field_count = node_get(root, "fieldCount");
    if ((size_t)node_int(field_count, 0, INT32_MAX, (int32_t)fields) != fields) {
        node_expected(field_count, "%zu, the length of \"fields\"", fields);
        return false;
    }
    size_t whole = fields ? (values + fields - 1) / fields : 0;
    *rows = (size_t)node_int(node_get(root, "entryCount"), 0, INT32_MAX, (int32_t)whole);
    if (*rows * fields != values)
        report_error(table->origin, "%zu rows of %zu fields need %zu values, but it has %zu", *rows,
                     fields, *rows * fields, values);
    return *rows * fields == values;
}

static void read_dump(Table *table, Node root)
{
    static const char *const KEYS[] = {
        [COLUMN_INTEGER] = "jint", [COLUMN_FLOAT] = "jfloat", [COLUMN_TEXT] = "jstr"};
    Node fields = node_get(root, "fields");
    size_t field_count = node_count(fields, MAX_TABLE_COLUMNS);
    for (size_t i = 0; i < field_count; i++)
        if (!read_dump_field(table, node_at(fields, i)))
            return;
    Node values = node_get(root, "values");
    size_t rows = 0;
    if (!count_dump_rows(table, root, node_count(values, MAX_TABLE_CELLS), &rows) ||
        !table_make_rows(table, rows))
        return;
    for (size_t row = 0; row < rows; row++) {
        table->row_places[row] = arena_format(table->arena, "row %zu", row);
        for (size_t column = 0; column < field_count; column++) {
            Node value = node_at(values, row * field_count + column);
            if (node_object(value))
                read_cell((Slot){table, row, column},
                          node_require(value, KEYS[table->columns[column].type]));
        }
    }
}

void json_rows_read(Table *table, const Source *source)
{
    JsonFile file;
    if (!json_file_parse(&file, source, table->arena))
        return;
    Node root = json_file_root(&file);
    Node rows = node_is_list(root) ? root : node_get(root, "rows");
    if (node_given(rows))
        read_rows(table, rows);
    else if (node_given(node_get(root, "fields")))
        read_dump(table, root);
    else
        node_expected(root, "a list of rows, or {\"rows\": [...]}");
    json_file_close(&file);
}
