#include "server/content/art/layout.h"

#include <string.h>
#include <strings.h>

const char *const ART_FOLDERS[] = {"looks", "terrain", "icons", "skies", "sounds", "music", NULL};

ArtKind art_kind_at(const char *relative, Arena *arena)
{
    const char *slash = strchr(relative, '/');
    if (!slash)
        return strcasecmp(art_sibling(relative, "", arena), "font") == 0 ? ART_FONT : ART_OTHER;
    const char *folder = arena_slice(arena, relative, (size_t)(slash - relative));
    int index = strchr(slash + 1, '/') ? -1 : text_find_loosely(ART_FOLDERS, folder);
    return index < 0 ? ART_OTHER : (ArtKind)(ART_LOOK + index);
}

const char *art_sibling(const char *path, const char *ending, Arena *arena)
{
    const char *dot = strrchr(path, '.');
    size_t length = dot ? (size_t)(dot - path) : strlen(path);
    return arena_format(arena, "%.*s%s", (int)length, path, ending);
}
