/* Things by id, for references that may differ from the id in case and separators. */
#pragma once

#include "base/arena.h"
#include "base/memory.h"
#include "base/name_table.h"

/* All zeroes is an empty one. */
typedef struct LooseTable {
    NameTable values;
    ARRAY(const char *) ids; /* as written, with a NULL after the last */
    Arena arena;
} LooseTable;

/* The value whose id loosely equals `id`, or NULL. */
void *loose_table_get(const LooseTable *table, const char *id);

/* Borrows `id`. */
void loose_table_put(LooseTable *table, const char *id, void *value);

void loose_table_free(LooseTable *table);
