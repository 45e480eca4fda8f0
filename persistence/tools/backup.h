/* Copies of a whole save, and putting one back. A backup is a save without a write-ahead log, which
 * is how it is told from one that a server has used. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>
#include <time.h>

#include "base/arena.h"
#include "persistence/database.h"

/* A backup is written under its name followed by this and six characters. */
#define BACKUP_PARTIAL ".partial-"

/* Opens a save of any version up to this release's, as the `source` of the calls below. */
Database *backup_open_source(const char *path, Error *error);

/* Copies one state of `source`, which may be in use, checks and syncs the copy and gives it its
 * name. Only a backup is ever replaced. Setting `*cancel`, which may be NULL, makes it fail soon
 * if the source is a file.
 */
bool backup_write(Database *source, const char *destination, atomic_bool *cancel, Error *error);

/* Never call it on a save that this process has open: that would drop SQLite's locks. */
bool backup_recognise(const char *path);

/* A number that differs between calls on one file if anyone else has written meanwhile. */
bool backup_change_mark(Database *source, int64_t *mark, Error *error);

/* "20250301-183000", in UTC, for the names of files. */
const char *backup_stamp(time_t time, Arena *arena);

/* Puts a copy of `backup` at `path`, unless a server holds it. What was there, sound or not, is
 * renamed with its log to `*kept`, which is NULL if there was nothing. */
bool backup_restore(const char *path, const char *backup, Arena *arena, const char **kept,
                    Error *error);
