#include "persistence/sqlite/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Bytes of the save to lock, above those that SQLite locks. They need not exist. */
enum { OWNER_BYTE = 0x50000000, FIRST_LOG_BYTE, LOG_BYTES = 0x20000000 };

static bool refuse(const char *path, const char *locked, Error *error)
{
    if (errno == EWOULDBLOCK)
        return error_set(error, "%s: already in use by another server", path);
    return error_set(error, "%s: cannot lock %s: %s", path, locked, strerror(errno));
}

/* The file is never removed, since two processes could then lock different files of one name. */
bool lock_name(SaveLock *lock, const char *resolved, const char *path, Error *error)
{
    char name[PATH_MAX + sizeof ".lock"];
    snprintf(name, sizeof name, "%s.lock", resolved);
    if (lock->name < 0)
        lock->name = open(name, O_RDONLY | O_CREAT | O_CLOEXEC, 0644);
    return (lock->name >= 0 && flock(lock->name, LOCK_EX | LOCK_NB) == 0) ||
           refuse(path, name, error);
}

static bool open_file(SaveLock *lock, const char *resolved)
{
    if (lock->file < 0)
        lock->file = open(resolved, O_RDWR | O_CLOEXEC);
    return lock->file >= 0;
}

/* Unlike SQLite's, these locks belong to the descriptor, and last whatever else is closed. */
static bool take_byte(const SaveLock *lock, off_t byte)
{
    struct flock range = {.l_type = F_WRLCK, .l_start = byte, .l_len = 1};
    return fcntl(lock->file, F_OFD_SETLK, &range) == 0;
}

static bool is_taken(const SaveLock *lock, off_t byte)
{
    struct flock range = {.l_type = F_WRLCK, .l_start = byte, .l_len = 1};
    return fcntl(lock->file, F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK;
}

bool lock_file(SaveLock *lock, const char *resolved, const char *path, Error *error)
{
    if (open_file(lock, resolved))
        return take_byte(lock, OWNER_BYTE) || refuse(path, resolved, error);
    /* A save that may not be written may still be replaced, if it has no owner. */
    if (errno == EACCES)
        lock->file = open(resolved, O_RDONLY | O_CLOEXEC);
    errno = EWOULDBLOCK;
    return !is_taken(lock, OWNER_BYTE) || refuse(path, resolved, error);
}

/* The byte that stands for the log beside this name. */
static off_t log_byte(const char *resolved)
{
    char name[PATH_MAX + sizeof "-wal"];
    snprintf(name, sizeof name, "%s-wal", resolved);
    struct stat status;
    return FIRST_LOG_BYTE + (stat(name, &status) == 0 ? 1 + (off_t)(status.st_ino % LOG_BYTES) : 0);
}

void lock_show_log(const SaveLock *lock, const char *resolved)
{
    take_byte(lock, log_byte(resolved));
}

bool lock_check_sharing(SaveLock *lock, const char *resolved, const char *path, Error *error)
{
    return !open_file(lock, resolved) || !is_taken(lock, OWNER_BYTE) ||
           is_taken(lock, log_byte(resolved)) ||
           error_set(error,
                     "%s: already in use by another server, whose write-ahead log is not beside "
                     "this name; use the name that the server was given, or stop it",
                     path);
}

void lock_release(SaveLock *lock)
{
    if (lock->file >= 0)
        close(lock->file);
    if (lock->name >= 0)
        close(lock->name);
    *lock = NO_SAVE_LOCK;
}
