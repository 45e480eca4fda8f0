/* The one description of a save's tables and views. Each store's schema follows from it, as do the
 * statements that write and read a row. The `saved_` tables are ours to change. The views are what
 * people script against. */
#pragma once

#include "base/text.h"
#include "persistence/sql.h"
#include "protocol/model/save.h"

enum { SAVE_VERSION = 2 };

typedef enum ColumnType {
    COLUMN_INTEGER, /* 64 bits */
    COLUMN_TEXT,    /* ordered by its bytes */
    COLUMN_BLOB,
    COLUMN_SESSION, /* a session's id: the row is deleted with it */
    COLUMN_SERIAL,  /* numbers the rows, and is the whole key */
} ColumnType;

typedef struct Column {
    const char *name; /* NULL ends a list of columns */
    ColumnType type;
    bool key;
    bool nullable;
    bool empty_for_null; /* since a key cannot be NULL, '' is kept in its place */
    bool starts_now;     /* its default is the time, in seconds since 1970 */
    const char *initial; /* any other default */
    const char *check;   /* what follows its name in a CHECK */
    int since;           /* the version that added it, if later than its table's */
} Column;

typedef struct Table {
    const char *name;
    const Column *columns;
    RecordType record;   /* which it holds, if any. Columns are named as in columns.h */
    const char *check;   /* of a whole row */
    const char *indexes; /* statements that follow its creation */
    int since;           /* the version that added it */
    int rebuilt;         /* a version that changed more than ALTER TABLE can add, or 0 */
    bool postgres_only;
} Table;

typedef struct View {
    const char *name;
    const char *select;
    bool postgres_only;
} View;

/* Each comes after those that it refers to. */
extern const Table TABLES[];
extern const size_t TABLE_COUNT;
extern const View VIEWS[];
extern const size_t VIEW_COUNT;

/* These give NULL if there is none. */
const Table *table_named(const char *name);
const Table *table_of_record(RecordType type);
const Column *table_column(const Table *table, const char *name);

/* Appends the SQL that brings the tables and views from version `from` to `to`. 0 is none. */
void tables_append_changes(TextBuffer *out, SqlDialect dialect, int from, int to);

/* Each column is the parameter of its name. A serial column is left to the store. */
typedef enum TableAction {
    TABLE_PUT,    /* adds a row, or replaces the one with its key */
    TABLE_DELETE, /* by key, leaving out `place`, which numbers the elements of a list */
    TABLE_SELECT, /* the rows of `:session`, or all if it has no such column, in order of key */
} TableAction;

/* As sql_prepare. */
Statement *table_prepare(Database *database, const Table *table, TableAction action, Error *error);
