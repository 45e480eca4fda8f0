#include "server/content/file_check.h"

#include <string.h>

#include "server/content/folder.h"
#include "server/content/world.h"

/* The nearest folder above the file that has a world.json, or NULL. */
static const char *world_around(const char *file, Arena *arena)
{
    char *folder = path_real(file, arena);
    for (char *slash; folder && (slash = strrchr(folder, '/')) && slash != folder;) {
        *slash = '\0';
        if (world_file_in(folder, arena))
            return folder;
    }
    return NULL;
}

static void report_share(Origin origin, const char *folder, Diagnostics *all)
{
    const char *identity = path_identity(origin.file, &all->arena);
    size_t elsewhere = all->errors;
    ARRAY_EACH (const Diagnostic, fault, all->list) {
        if (!identity || !text_equal(path_identity(fault->file, &all->arena), identity))
            continue;
        Origin place = {origin.diagnostics, origin.file, fault->place};
        if (fault->severity == SEVERITY_ERROR)
            report_error(place, "%s", fault->cause);
        else
            report_warning(place, "%s", fault->cause);
        elsewhere -= fault->severity == SEVERITY_ERROR;
    }
    if (elsewhere)
        report_warning(
            origin, "errors elsewhere in its world may hide some here; run: springberry check %s",
            folder);
}

void file_check(Origin origin, Vocabulary vocabulary)
{
    Diagnostics all = {0};
    const char *folder = world_around(origin.file, &all.arena);
    if (folder) {
        world_free(world_read(folder, vocabulary, &all));
        report_share(origin, folder, &all);
    } else {
        report_warning(origin,
                       "no folder above it has a world.json, so only its syntax is checked");
    }
    diagnostics_free(&all);
}
