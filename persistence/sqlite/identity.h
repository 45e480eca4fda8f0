/* Whether the files that a server writes are still the ones that its next start would open. SQLite
 * goes on committing to a file that has been removed, renamed or replaced. Private to this layer.
 */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "base/arena.h"
#include "persistence/sql.h"

typedef struct NamedFile {
    const char *path;
    dev_t device;
    ino_t inode;
} NamedFile;

/* How far the log has been copied into the save, by any program. */
typedef struct CopyProgress {
    uint32_t salts[2], begun, done;
} CopyProgress;

/* The mark is the one row of saved_writer, which every commit changes. It ends its page. */
enum { FILE_HEADER_BYTES = 100, MARK_BYTES = 64 };

typedef enum SavePart { PART_SAVE, PART_GIVEN_NAME, PART_LOG, PART_INDEX, PART_COUNT } SavePart;

typedef struct SaveIdentity {
    Database *database;
    NamedFile parts[PART_COUNT];
    int64_t page_bytes, mark_offset;
    bool sampled;
    uint8_t sample[FILE_HEADER_BYTES + MARK_BYTES]; /* of the save itself, without its log */
    CopyProgress progress;                          /* just before that was taken */
    const NamedFile *overwritten;                   /* in place, as by `cp`; or NULL */
    Arena arena;
} SaveIdentity;

/* `database` must be open as its file's owner. Free the identity even if this fails. */
bool identity_take(SaveIdentity *identity, Database *database, Error *error);
void identity_free(SaveIdentity *identity);

/* Whether the save is in place. It is cheap enough for every commit. */
bool identity_check(SaveIdentity *identity, Error *error);

bool identity_has_part(const SaveIdentity *identity, SavePart part);
