#include "persistence/sqlite/identity.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "persistence/sqlite/driver.h"

/* From SQLite's file formats. Places in the log's index count 32-bit words. */
enum { LOG_HEADER_BYTES = 32, FRAME_HEADER_BYTES = 24 };
enum { INDEX_BYTES = 32768, FRAMES_AT = 4, SALTS_AT = 8, DONE_AT = 24, BEGUN_AT = 32 };

/* Files are read through SQLite, since closing a descriptor of ours would drop its locks. */
static sqlite3_file *save_file(const SaveIdentity *identity)
{
    sqlite3_file *file = NULL;
    sqlite3_file_control(identity->database->handle, "main", SQLITE_FCNTL_FILE_POINTER,
                         (void *)&file);
    return file;
}

static uint32_t index_word(const SaveIdentity *identity, size_t place)
{
    sqlite3_file *file = save_file(identity);
    volatile void *index = NULL;
    file->pMethods->xShmMap(file, 0, INDEX_BYTES, 0, &index);
    return index ? __atomic_load_n((volatile uint32_t *)index + place, __ATOMIC_ACQUIRE) : 0;
}

static CopyProgress copy_progress(const SaveIdentity *identity)
{
    return (CopyProgress){{index_word(identity, SALTS_AT), index_word(identity, SALTS_AT + 1)},
                          index_word(identity, BEGUN_AT),
                          index_word(identity, DONE_AT)};
}

static bool nothing_copied_since(const SaveIdentity *identity, CopyProgress then)
{
    CopyProgress now = copy_progress(identity);
    return now.begun == now.done && memcmp(&now, &then, sizeof now) == 0;
}

static bool read_bytes(sqlite3_file *file, uint8_t *bytes, int count, int64_t offset)
{
    int result = file->pMethods->xRead(file, bytes, count, offset);
    return result == SQLITE_OK || result == SQLITE_IOERR_SHORT_READ;
}

/* Only a checkpoint may change the save itself. A failed read is left to the next commit. */
static bool save_was_overwritten(SaveIdentity *identity)
{
    CopyProgress progress = copy_progress(identity);
    sqlite3_file *file = save_file(identity);
    uint8_t sample[sizeof identity->sample];
    if (!read_bytes(file, sample, FILE_HEADER_BYTES, 0) ||
        !read_bytes(file, sample + FILE_HEADER_BYTES, MARK_BYTES, identity->mark_offset))
        return false;
    if (identity->sampled && memcmp(sample, identity->sample, sizeof sample) != 0 &&
        nothing_copied_since(identity, identity->progress))
        return true;
    memcpy(identity->sample, sample, sizeof sample);
    identity->sampled = true;
    identity->progress = progress;
    return false;
}

static bool log_was_cut_short(const SaveIdentity *identity)
{
    CopyProgress progress = copy_progress(identity);
    int64_t frames = index_word(identity, FRAMES_AT);
    struct stat status;
    return frames > 0 && stat(identity->parts[PART_LOG].path, &status) == 0 &&
           status.st_ino == identity->parts[PART_LOG].inode &&
           status.st_size <
               LOG_HEADER_BYTES + frames * (FRAME_HEADER_BYTES + identity->page_bytes) &&
           nothing_copied_since(identity, progress);
}

bool identity_take(SaveIdentity *identity, Database *database, Error *error)
{
    *identity = (SaveIdentity){.database = database};
    const char *save = sqlite3_db_filename(database->handle, "main");
    identity->parts[PART_SAVE].path = save;
    identity->parts[PART_GIVEN_NAME].path = path_absolute(database->path, &identity->arena);
    identity->parts[PART_LOG].path = sqlite3_filename_wal(save);
    identity->parts[PART_INDEX].path = arena_format(&identity->arena, "%s-shm", save);
    for (NamedFile *part = identity->parts; part < identity->parts + PART_COUNT; part++) {
        struct stat status;
        if (stat(part->path, &status) != 0)
            return error_set(error, "%s: %s", part->path, strerror(errno));
        part->device = status.st_dev;
        part->inode = status.st_ino;
    }
    int64_t page = 0;
    if (!sql_query(database, "PRAGMA page_size", &identity->page_bytes, error) ||
        !sql_query(database, "SELECT rootpage FROM sqlite_schema WHERE name = 'saved_writer'",
                   &page, error))
        return false;
    identity->mark_offset = page * identity->page_bytes - MARK_BYTES;
    /* A log left by a crash counts as being copied until it has been. */
    sqlite3_wal_checkpoint(database->handle, "main");
    return identity_check(identity, error);
}

void identity_free(SaveIdentity *identity)
{
    arena_free(&identity->arena);
}

/* What has become of the file, or NULL if it is still there. */
static const char *fate_of(const NamedFile *file)
{
    struct stat status;
    if (stat(file->path, &status) != 0)
        return errno == ENOENT ? "was removed or renamed" : "went out of reach";
    return status.st_dev == file->device && status.st_ino == file->inode ? NULL : "was replaced";
}

bool identity_has_part(const SaveIdentity *identity, SavePart part)
{
    return !fate_of(&identity->parts[part]);
}

bool identity_check(SaveIdentity *identity, Error *error)
{
    if (!identity->overwritten && save_was_overwritten(identity))
        identity->overwritten = &identity->parts[PART_SAVE];
    if (!identity->overwritten && log_was_cut_short(identity))
        identity->overwritten = &identity->parts[PART_LOG];
    if (identity->overwritten)
        return error_set(error, "%s was overwritten while the server ran",
                         identity->overwritten->path);
    for (const NamedFile *part = identity->parts; part < identity->parts + PART_COUNT; part++) {
        const char *fate = fate_of(part);
        if (fate)
            return error_set(error, "%s %s while the server ran", part->path, fate);
    }
    return true;
}
