/* Splits CSV into records of trimmed cells, leaving out comments and empty rows. */
#pragma once

#include "base/arena.h"
#include "base/memory.h"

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
