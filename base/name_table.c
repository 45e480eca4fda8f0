#include "base/name_table.h"

#include <stdint.h>
#include <string.h>

#include "base/memory.h"

typedef struct NameEntry {
    const char *name;
    void *value;
} NameEntry;

/* Where `name` is, or would go: FNV-1a and linear probing. */
static size_t place_of(const NameTable *table, const char *name)
{
    uint32_t hash = 2166136261U;
    for (const char *c = name; *c; c++)
        hash = (hash ^ (unsigned char)*c) * 16777619U;
    size_t place = hash & (table->capacity - 1);
    while (table->entries[place].name && strcmp(table->entries[place].name, name) != 0)
        place = (place + 1) & (table->capacity - 1);
    return place;
}

static void grow(NameTable *table)
{
    NameTable old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 16;
    table->entries = NEW_ARRAY(NameEntry, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].name)
            table->entries[place_of(table, old.entries[i].name)] = old.entries[i];
    free(old.entries);
}

void *name_table_get(const NameTable *table, const char *name)
{
    return table->count ? table->entries[place_of(table, name)].value : NULL;
}

void name_table_put(NameTable *table, const char *name, void *value)
{
    if (table->count * 2 >= table->capacity)
        grow(table);
    NameEntry *entry = &table->entries[place_of(table, name)];
    table->count += !entry->name;
    *entry = (NameEntry){name, value};
}

void name_table_remove(NameTable *table, const char *name)
{
    size_t place = table->count ? place_of(table, name) : 0;
    if (!table->count || !table->entries[place].name)
        return;
    table->entries[place] = (NameEntry){0};
    table->count--;

    /* The gap would hide the entries that probed past it, so they are placed again. */
    const size_t mask = table->capacity - 1;
    for (place = (place + 1) & mask; table->entries[place].name; place = (place + 1) & mask) {
        NameEntry moved = table->entries[place];
        table->entries[place] = (NameEntry){0};
        table->entries[place_of(table, moved.name)] = moved;
    }
}

void name_table_free(NameTable *table)
{
    free(table->entries);
    *table = (NameTable){0};
}
