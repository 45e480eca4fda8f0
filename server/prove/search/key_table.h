/* Finds a number by a 64-bit hash. All zeroes is an empty table. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct KeyTable {
    struct KeySlot *slots;
    size_t count, capacity;
} KeyTable;

enum { NO_VALUE = -1 };

/* NO_VALUE if it lacks the key. Several threads may read at once. */
int32_t key_table_get(const KeyTable *table, uint64_t key);

/* `value` is not negative. Returns whether the key is new. */
bool key_table_put(KeyTable *table, uint64_t key, int32_t value);

void key_table_free(KeyTable *table);
