#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "server/export/export.h"

static bool may_replace(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return true;
    FILE *old = S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    bool is_export = old && export_recognise(old);
    if (old)
        fclose(old);
    return is_export;
}

static bool fail(const char *path, Error *error)
{
    return error_set(error, "%s: %s", path, strerror(errno));
}

static bool write_file(const char *path, const WholeSession *session, Arena *arena, Error *error)
{
    if (!may_replace(path))
        return error_set(error, "%s: exists and is not an export; choose another name", path);
    char *partial = arena_format(arena, "%s.partial-XXXXXX", path);
    int descriptor = mkostemp(partial, O_CLOEXEC);
    if (descriptor < 0)
        return fail(path, error);
    FILE *file = fdopen(descriptor, "w");
    bool ok = file ? export_write(file, path, session, error) : fail(path, error);
    if (ok &&
        (fsync(descriptor) != 0 || rename(partial, path) != 0 || !path_sync_folder(path, arena)))
        ok = fail(path, error);
    if (!ok)
        unlink(partial);
    if (file)
        fclose(file);
    else
        close(descriptor);
    return ok;
}

bool export_to_file(Database *database, const char *name, const char *path, Error *error)
{
    Arena arena = {0};
    WholeSession session;
    bool ok = transfer_read(database, name, &arena, &session, error) &&
              write_file(path, &session, &arena, error);
    arena_free(&arena);
    return ok;
}
