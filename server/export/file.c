#include "server/export/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/export/export.h"

static bool may_replace(const char *path, Arena *arena)
{
    FileBytes old;
    struct stat status;
    return lstat(path, &status) != 0 ||
           (S_ISREG(status.st_mode) &&
            file_read(path, MAX_EXPORT_BYTES, arena, &old, &(Error){0}) &&
            strstr(old.bytes, "\"" EXPORT_FORMAT "\""));
}

static bool sync_folder_of(const char *path, Arena *arena)
{
    int folder = open(dirname(arena_text(arena, path)), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool ok = folder >= 0 && fsync(folder) == 0;
    if (folder >= 0)
        close(folder);
    return ok;
}

static bool write_file(const char *path, const char *text, Arena *arena, Error *error)
{
    if (!may_replace(path, arena))
        return error_set(error, "%s: exists and is not an export; choose another name", path);
    char *partial = arena_format(arena, "%s.partial-XXXXXX", path);
    int descriptor = mkstemp(partial);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    bool ok = file && fputs(text, file) != EOF && fflush(file) == 0 && fsync(descriptor) == 0 &&
              rename(partial, path) == 0 && sync_folder_of(path, arena);
    if (!ok)
        error_set(error, "%s: %s", path, strerror(errno));
    if (!ok && descriptor >= 0)
        unlink(partial);
    if (file)
        fclose(file);
    return ok;
}

static bool check_importable(TextBuffer *text, Arena *arena, Error *error)
{
    Diagnostics diagnostics = {0};
    WholeSession session;
    FileBytes bytes = {arena_text(arena, text_of(text)), text->count};
    bool ok = export_parse(bytes, (Origin){&diagnostics, "export", ""}, arena, &session);
    diagnostics_free(&diagnostics);
    return ok || error_set(error, "nothing was exported, since it could not be imported");
}

bool export_to_file(Database *database, const char *name, const char *path, Error *error)
{
    Arena arena = {0};
    TextBuffer text = {0};
    WholeSession session;
    bool ok = transfer_read(database, name, &arena, &session, error);
    if (ok)
        export_write(&text, &session);
    ok = ok && check_importable(&text, &arena, error) &&
         write_file(path, text_of(&text), &arena, error);
    ARRAY_FREE(text);
    arena_free(&arena);
    return ok;
}
