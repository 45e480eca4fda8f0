#include "server/prove/search/key_table.h"

#include "base/memory.h"

enum { FIRST_CAPACITY = 64 };

typedef struct KeySlot {
    uint64_t key;
    int32_t value;
    bool used;
} KeySlot;

static KeySlot *slot_for(const KeyTable *table, uint64_t key)
{
    size_t mask = table->capacity - 1;
    size_t at = (size_t)((key * 0x9E3779B97F4A7C15U) >> 32) & mask;
    while (table->slots[at].used && table->slots[at].key != key)
        at = (at + 1) & mask;
    return &table->slots[at];
}

static void grow(KeyTable *table)
{
    KeyTable old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    table->slots = NEW_ARRAY(KeySlot, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].used)
            *slot_for(table, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

int32_t key_table_get(const KeyTable *table, uint64_t key)
{
    const KeySlot *slot = table->capacity ? slot_for(table, key) : NULL;
    return slot && slot->used ? slot->value : NO_VALUE;
}

bool key_table_put(KeyTable *table, uint64_t key, int32_t value)
{
    if (2 * table->count >= table->capacity)
        grow(table);
    KeySlot *slot = slot_for(table, key);
    bool is_new = !slot->used;
    *slot = (KeySlot){key, value, true};
    table->count += is_new;
    return is_new;
}

void key_table_free(KeyTable *table)
{
    free(table->slots);
    *table = (KeyTable){0};
}
