/* What gives a save one owner. There are two locks, as neither is enough: FILE.lock holds the name
 * even while the save is missing, and a lock on the save itself holds it under any other name, or
 * when FILE.lock has been removed. Private to this layer.
 *
 * Closing any descriptor of a file drops SQLite's locks on it. So release a SaveLock only after its
 * connection has closed, and never take a second one on a save that this process has open. */
#pragma once

#include "base/error.h"

typedef struct SaveLock {
    int name, file; /* descriptors, or -1 */
} SaveLock;

#define NO_SAVE_LOCK ((SaveLock){-1, -1})

/* These lock the save at `resolved`, which errors call `path`, unless `lock` holds it already. The
 * second has nothing to do if the save is missing. */
bool lock_name(SaveLock *lock, const char *resolved, const char *path, Error *error);
bool lock_file(SaveLock *lock, const char *resolved, const char *path, Error *error);

/* Shows others which write-ahead log the owner uses, once it has one. */
void lock_show_log(const SaveLock *lock, const char *resolved);

/* For writing beside the owner, if there is one. Fails if this name leads to another log than the
 * owner's, as a hard link does: two logs of one file would ruin it. */
bool lock_check_sharing(SaveLock *lock, const char *resolved, const char *path, Error *error);

void lock_release(SaveLock *lock);
