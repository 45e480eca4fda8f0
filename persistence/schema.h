/* The tables and views of a save, as the steps that build them. */
#pragma once

#include <stddef.h>

#include "base/error.h"

typedef struct Database Database;

enum { SAVE_APPLICATION_ID = 0x53704279 }; /* "SpBy" */

/* Step n is the SQL that turns a file of version n into n + 1, after the changes that follow from
 * tables/tables.h. A released step is never edited. Steps run without foreign keys, so nothing
 * cascades; the references are checked after the last. Rows of sessions that were deleted by hand
 * are removed before the first. */
typedef struct Schema {
    const char *const *steps;
    size_t count;
} Schema;

extern const Schema SAVE_SCHEMA;

/* Finds the file's version, 0 if it is blank. Fails if it is foreign or newer than `schema`. */
bool schema_identify(Database *database, const Schema *schema, size_t *version, Error *error);

/* Runs the steps that the file lacks: all of them, or none. */
bool schema_migrate(Database *database, const Schema *schema, Error *error);
