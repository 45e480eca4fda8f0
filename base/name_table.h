/* A hash table from names to pointers. All zeroes is an empty one. */
#pragma once

#include <stddef.h>

typedef struct NameTable {
    struct NameEntry *entries;
    size_t count;
    size_t capacity;
} NameTable;

/* The value under `name`, or NULL. */
void *name_table_get(const NameTable *table, const char *name);

/* Adds or replaces. The table borrows `name` for as long as the entry lasts. */
void name_table_put(NameTable *table, const char *name, void *value);

void name_table_remove(NameTable *table, const char *name);
void name_table_free(NameTable *table);
