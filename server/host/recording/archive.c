#include "server/host/recording/archive.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <sodium.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "server/host/recording/format.h"

#define SAFE_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"

/* Names sort by age. A file that has been renamed is the operator's, not ours. */
static const char OUR_NAMES[] = "[0-9]???????T??????.???Z-*-????????.sbrec";

/* Neither follows a link nor waits on a pipe that has taken a recording's place. */
static const int CAREFULLY = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;

char *archive_name_for(const char *session)
{
    struct timespec now;
    struct tm date;
    char stamp[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(stamp, sizeof stamp, "%Y%m%dT%H%M%S", gmtime_r(&now.tv_sec, &date));

    TextBuffer name = {0};
    text_append_format(&name, "%s.%03ldZ-", stamp, now.tv_nsec / 1000000);
    for (size_t i = 0; i < MAX_NAME_BYTES && session[i]; i++)
        text_append_slice(&name, strchr(SAFE_CHARACTERS, session[i]) ? &session[i] : "_", 1);
    text_append_format(&name, "-%08x.sbrec", randombytes_random());
    char *copy = memory_copy_text(text_of(&name));
    ARRAY_FREE(name);
    return copy;
}

static ArchiveFile *add_file(Archive *archive, const char *name, uint64_t size)
{
    ArchiveFile *file = NEW(ArchiveFile);
    *file = (ArchiveFile){.name = memory_copy_text(name), .size = size};
    ARRAY_PUSH(archive->files, file);
    archive->size += size;
    return file;
}

static void add_if_recording(Archive *archive, const char *name)
{
    int descriptor = openat(archive->folder, name, O_RDONLY | CAREFULLY);
    if (descriptor < 0)
        return;
    struct stat status;
    char magic[sizeof RECORDING_MAGIC] = {0};
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
        read(descriptor, magic, sizeof magic - 1) > 0 && text_equal(magic, RECORDING_MAGIC))
        add_file(archive, name, (uint64_t)status.st_size);
    close(descriptor);
}

static int has_our_name(const struct dirent *entry)
{
    return fnmatch(OUR_NAMES, entry->d_name, 0) == 0;
}

bool archive_open(Archive *archive, const char *folder, uint64_t limit, Error *error)
{
    *archive = (Archive){.folder = -1, .limit = limit};
    struct dirent **entries = NULL;
    int count = -1;
    if ((mkdir(folder, S_IRWXU) == 0 || errno == EEXIST) &&
        (archive->folder = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) >= 0 &&
        access(folder, W_OK) == 0)
        count = scandir(folder, &entries, has_our_name, alphasort);
    if (count < 0) {
        error_set(error, "cannot record into %s: %s", folder, strerror(errno));
        archive_close(archive);
        return false;
    }
    for (int i = 0; i < count; i++) {
        add_if_recording(archive, entries[i]->d_name);
        free(entries[i]);
    }
    free((void *)entries);
    return true;
}

static void forget(Archive *archive, size_t index)
{
    ArchiveFile *file = archive->files.items[index];
    archive->size -= file->size;
    ARRAY_REMOVE(archive->files, index);
    free(file->name);
    free(file);
}

void archive_close(Archive *archive)
{
    while (archive->files.count > 0)
        forget(archive, archive->files.count - 1);
    ARRAY_FREE(archive->files);
    if (archive->folder >= 0)
        close(archive->folder);
}

static bool remove_file(Archive *archive, size_t index)
{
    if (unlinkat(archive->folder, archive->files.items[index]->name, 0) != 0 && errno != ENOENT)
        return false;
    forget(archive, index);
    return true;
}

static bool make_space(Archive *archive, size_t size)
{
    for (size_t i = 0; i < archive->files.count && archive->size + size > archive->limit;)
        if (archive->files.items[i]->growing || !remove_file(archive, i))
            i++;
    return archive->size + size <= archive->limit;
}

ArchiveFile *archive_create(Archive *archive, const char *name, Error *error)
{
    int descriptor =
        openat(archive->folder, name, O_WRONLY | O_CREAT | O_EXCL | CAREFULLY, S_IRUSR | S_IWUSR);
    if (descriptor < 0) {
        error_set(error, "%s", strerror(errno));
        return NULL;
    }
    close(descriptor);
    ArchiveFile *file = add_file(archive, name, 0);
    file->growing = true;
    return file;
}

bool archive_append(Archive *archive, ArchiveFile *file, Slice bytes, Error *error)
{
    if (!make_space(archive, bytes.size))
        return error_set(error, "the recordings in progress fill --record-total");
    int descriptor = openat(archive->folder, file->name, O_WRONLY | O_APPEND | CAREFULLY);
    if (descriptor < 0)
        return error_set(error, "%s", strerror(errno));
    size_t done = 0;
    while (done < bytes.size) {
        ssize_t written = write(descriptor, bytes.bytes + done, bytes.size - done);
        if (written > 0) {
            done += (size_t)written;
        } else if (errno != EINTR) {
            error_set(error, "%s", strerror(errno));
            break;
        }
    }
    close(descriptor);
    file->size += done;
    archive->size += done;
    return done == bytes.size;
}

void archive_finish(Archive *archive, ArchiveFile *file)
{
    file->growing = false;
    for (size_t i = 0; file->size == 0 && i < archive->files.count; i++) {
        if (archive->files.items[i] == file) {
            remove_file(archive, i);
            return;
        }
    }
}
