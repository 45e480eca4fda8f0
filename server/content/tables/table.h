/* Tables of rows, read alike from binary JMP, CSV and JSON. See docs/make/tables.md.
 *
 * Like the JSON reader, the getters report a fault with its row and column and go on with the
 * fallback. A column is found whatever its case and underscores, or by its JMP hash. */
#pragma once

#include "base/file.h"
#include "base/text.h"
#include "server/content/diagnostics.h"

typedef struct Table Table;

typedef struct Row {
    const Table *table;
    size_t index;
} Row;

/* The endings that a table's file may have besides none, NULL-terminated. */
extern const char *const TABLE_ENDINGS[];

/* These know the form by its content. They return NULL after reporting why there is no table. */
const Table *table_read(Origin origin, Arena *arena);
const Table *table_parse(FileBytes file, Origin origin, Arena *arena);

size_t table_row_count(const Table *table); /* 0 for NULL */

/* The file and place of a cell, or of the whole row if `column` is NULL. */
Origin row_origin(Row row, const char *column);

/* Whether the row has a value in that column. */
bool row_has(Row row, const char *column);

int32_t row_int(Row row, const char *column, int32_t min, int32_t max, int32_t fallback);
double row_real(Row row, const char *column, double min, double max, double fallback);
bool row_bool(Row row, const char *column);

/* NULL for a cell that is absent, empty, "(null)" or "----". It lasts as long as the table. */
const char *row_text(Row row, const char *column);

/* Warns of each column of a text table that is not one of the formats' known ones. */
void table_check_columns(const Table *table);

/* Appends {"rows": [{column: value}]}. */
void table_append_json(TextBuffer *out, const Table *table);
