#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "persistence/sessions.h"
#include "persistence/tools/backup.h"
#include "server/export/export.h"

/* The folder's own name must be durable too, or a power cut could keep only the deletion. */
static const char *make_folder(ExportPlace place, Arena *arena, Error *error)
{
    char real[PATH_MAX];
    if (!place.chosen && !realpath(place.save_path, real)) {
        error_set(error, "%s: %s", place.save_path, strerror(errno));
        return NULL;
    }
    const char *folder =
        place.chosen ? path_absolute(place.chosen, arena) : arena_format(arena, "%s.exports", real);
    if ((mkdir(folder, S_IRWXU) == 0 || errno == EEXIST) && path_sync_folder(folder, arena))
        return folder;
    error_set(error, "%s: %s", folder, strerror(errno));
    return NULL;
}

/* Players choose the session's name, so it is kept from meaning anything to a path or a shell. */
static const char *unused_path(const char *folder, const char *session, Arena *arena)
{
    char *name = arena_text(arena, session);
    for (char *c = name; *c; c++)
        if ((unsigned char)*c < 0x80 && !isalnum((unsigned char)*c))
            *c = '_';
    const char *stem =
        arena_format(arena, "%s/%s-%s", folder, name, backup_stamp(time(NULL), arena));
    const char *path = arena_format(arena, "%s.json", stem);
    for (int copy = 2; access(path, F_OK) == 0; copy++)
        path = arena_format(arena, "%s-%d.json", stem, copy);
    return path;
}

bool export_check_place(ExportPlace place, const Amendment *amendment, Error *error)
{
    return place.chosen || !database_is_url(place.save_path) || amendment->type == AMEND_RENAME ||
           error_set(error,
                     "this first leaves an export, so with PostgreSQL it needs a folder: give "
                     "--export-dir to `serve`, or to `save delete` or `save rollback`");
}

bool export_keep(Database *save, ExportPlace place, const Amendment *amendment, Arena *arena,
                 const char **path, Error *error)
{
    *path = NULL;
    int64_t id = 0;
    if (!sessions_find(save, amendment->session, &id, error))
        return false;
    if (!id || amendment->type == AMEND_RENAME)
        return true;
    Error cause;
    const char *folder = make_folder(place, arena, &cause);
    const char *file = folder ? unused_path(folder, amendment->session, arena) : NULL;
    if (!file || !export_to_file(save, amendment->session, file, &cause))
        return error_set(error, "nothing was changed, since no export could be left: %s",
                         cause.message);
    *path = file;
    return true;
}
