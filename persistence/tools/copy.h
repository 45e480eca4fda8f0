/* Copying a whole save, from either store to either store. */
#pragma once

#include <stdint.h>

#include "persistence/database.h"

typedef struct CopyCounts {
    int64_t sessions, rows;
} CopyCounts;

/* Copies one state of `from`, which may be in use, into `to`, which must be empty and without a
 * server. It is all or nothing. Neither may be within a transaction. */
bool copy_rows(Database *from, Database *to, CopyCounts *counts, Error *error);

/* The same by path or URL, making `to` if need be. It is for moving house, so it refuses a `from`
 * whose servers could go on to save what the copy would lack. */
bool copy_save(const char *from, const char *to, CopyCounts *counts, Error *error);
