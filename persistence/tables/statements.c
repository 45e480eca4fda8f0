/* From the description to the statements that write and read rows, which both stores share. */
#include <stdio.h>

#include "persistence/tables/tables.h"

static void append_parameter(TextBuffer *out, const Column *column)
{
    text_append_format(out, column->empty_for_null ? "coalesce(:%s, '')" : ":%s", column->name);
}

static void separate(TextBuffer *list, const char *separator)
{
    if (list->count)
        text_append(list, separator);
}

static void append_put(TextBuffer *out, const Table *table)
{
    TextBuffer names = {0}, values = {0}, key = {0}, updates = {0};
    for (const Column *column = table->columns; column->name; column++) {
        if (column->type == COLUMN_SERIAL)
            continue;
        separate(&names, ", ");
        text_append(&names, column->name);
        separate(&values, ", ");
        append_parameter(&values, column);
        TextBuffer *list = column->key ? &key : &updates;
        separate(list, ", ");
        text_append(list, column->name);
        if (!column->key)
            text_append_format(list, " = excluded.%s", column->name);
    }
    text_append_format(out, "INSERT INTO %s (%s) VALUES (%s)", table->name, text_of(&names),
                       text_of(&values));
    if (key.count)
        text_append_format(out, " ON CONFLICT (%s) DO %s%s", text_of(&key),
                           updates.count ? "UPDATE SET " : "NOTHING", text_of(&updates));
    ARRAY_FREE(names);
    ARRAY_FREE(values);
    ARRAY_FREE(key);
    ARRAY_FREE(updates);
}

static void append_delete(TextBuffer *out, const Table *table)
{
    text_append_format(out, "DELETE FROM %s", table->name);
    const char *separator = " WHERE";
    for (const Column *column = table->columns; column->name; column++)
        if (column->key && !text_equal(column->name, "place")) {
            text_append_format(out, "%s %s = ", separator, column->name);
            append_parameter(out, column);
            separator = " AND";
        }
}

static void append_select(TextBuffer *out, const Table *table)
{
    for (const Column *column = table->columns; column->name; column++) {
        text_append(out, column == table->columns ? "SELECT " : ", ");
        if (column->empty_for_null)
            text_append_format(out, "nullif(%s, '') AS ", column->name);
        text_append(out, column->name);
    }
    /* A record that can be off has a row only while it is on. */
    if (table->record)
        text_append(out, ", 1 AS \"on\"");
    text_append_format(out, " FROM %s t", table->name);
    if (table_column(table, "session"))
        text_append(out, " WHERE t.session = :session");
    const char *separator = " ORDER BY";
    for (const Column *column = table->columns; column->name; column++)
        if (column->key) {
            text_append_format(out, "%s t.%s", separator, column->name);
            separator = ",";
        }
}

Statement *table_prepare(Database *database, const Table *table, TableAction action, Error *error)
{
    /* Kept under a label, which spares writing the text each time. */
    char label[64];
    snprintf(label, sizeof label, "%d %s", (int)action, table->name);
    Statement *statement = name_table_get(&database->statements, label);
    if (statement)
        return statement;
    TextBuffer sql = {0};
    if (action == TABLE_PUT)
        append_put(&sql, table);
    else if (action == TABLE_DELETE)
        append_delete(&sql, table);
    else
        append_select(&sql, table);
    statement = sql_prepare_once(database, text_of(&sql), error);
    ARRAY_FREE(sql);
    if (statement)
        name_table_put(&database->statements, arena_text(&database->arena, label), statement);
    return statement;
}
