/* A table's insides, and how the reader of each form fills them. Private to tables/. */
#pragma once

#include "server/content/source.h"
#include "server/content/tables/columns.h"
#include "server/content/tables/table.h"

enum {
    MAX_TABLE_ROWS = 50000,
    MAX_TABLE_COLUMNS = 256,
    MAX_TABLE_CELLS = 1000000,
    MAX_CELL_BYTES = 1024,
    NUMBER_BYTES = 64,
};

/* The decimal marks that a file has been seen to use. They decide what 1,234 and 1.234 mean. */
typedef struct DecimalMarks {
    bool point, comma;
} DecimalMarks;

/* Numbers are kept in one spelling, so that a table is the same whichever form it came from. */
typedef struct Cell {
    const char *text; /* NULL if the row gives none */
    bool is_number;
} Cell;

struct Table {
    Origin origin;
    Arena *arena;
    Column columns[MAX_TABLE_COLUMNS];
    size_t column_count, row_count;
    const char **row_places;
    Cell *cells; /* row by row */
    size_t text_bytes;
    DecimalMarks marks;
};

typedef struct Slot {
    Table *table;
    size_t row, column;
} Slot;

/* The index of the same column, or column_count if the table lacks it. */
size_t table_column_index(const Table *table, Column column);

/* Each of these reports why it cannot and returns false. Columns come before rows. */
bool table_add_column(Table *table, Column column, Origin origin);
bool table_make_rows(Table *table, size_t count);
bool slot_set_text(Slot slot, const char *text);

/* Reads `text` as its column's type. */
bool slot_parse(Slot slot, const char *text);

void slot_set_integer(Slot slot, int64_t value);
void slot_set_float(Slot slot, float value);

Origin slot_origin(Slot slot);

/* The forms. Each reports its faults. */
void jmp_read(Table *table, FileBytes file);
void csv_read(Table *table, const Source *source);
void json_rows_read(Table *table, const Source *source);

/* number.c: as spreadsheets write them, with either decimal mark and with grouped thousands. */

typedef enum NumberReading { NUMBER_READ, NUMBER_INVALID, NUMBER_AMBIGUOUS } NumberReading;

/* Notes the mark of `text` if it is a number that can be read in only one way. */
void number_note_mark(const char *text, DecimalMarks *marks);

/* Whether the value of `text` depends on which mark is the decimal one. */
bool number_is_unclear(const char *text);

NumberReading number_parse(const char *text, DecimalMarks marks, double *value);

/* The fewest digits that read back as `value`. */
void number_format(char text[NUMBER_BYTES], float value);

/* records.c: splits CSV into records of trimmed cells, leaving out comments and empty rows. */

typedef struct Record {
    const char **cells;
    size_t count;  /* as written */
    size_t filled; /* up to the last that is not empty */
    size_t line;
} Record;

/* Release it with ARRAY_FREE(records.list). */
typedef struct Records {
    ARRAY(Record) list;
    const char *fault; /* what stopped the reading at `line`, or NULL */
    size_t line;
} Records;

/* Reads no more than `limit` records. */
Records records_split(const char *text, char separator, size_t limit, Arena *arena);
