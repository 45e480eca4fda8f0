#include "client-sample/play/art/shelf.h"

#include "client-sample/play/art/pack.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static bool is_served(const Shelf *shelf)
{
    return shelf->client && sb_art_at(shelf->client, 0);
}

const SbArt *shelf_at(const Shelf *shelf, size_t index)
{
    if (is_served(shelf))
        return sb_art_at(shelf->client, index);
    return index < PACK_FILE_COUNT ? &PACK_FILES[index].art : NULL;
}

const SbArt *shelf_find(const Shelf *shelf, SbArtKind kind, const char *name)
{
    if (!*name)
        return NULL;
    if (is_served(shelf))
        return sb_find_art(shelf->client, kind, name);
    const SbArt *art;
    for (size_t i = 0; (art = shelf_at(shelf, i)); i++)
        if (art->kind == kind && strcasecmp(art->name, name) == 0)
            break;
    return art;
}

const SbArt *shelf_find_variant(const Shelf *shelf, SbArtKind kind, const char *name,
                                const char *variant)
{
    char joined[2 * SB_NAME_SIZE];
    snprintf(joined, sizeof joined, "%s.%s", name, variant);
    return shelf_find(shelf, kind, joined);
}

/* Most of what a server lists is its own copy of the pack, which need not be fetched. */
const void *shelf_file(const Shelf *shelf, const SbArt *art)
{
    if (!art)
        return NULL;
    for (const PackFile *file = PACK_FILES; file < PACK_FILES + PACK_FILE_COUNT; file++)
        if (file->art.bytes == art->bytes && strcmp(file->art.hash, art->hash) == 0)
            return file->bytes;
    return sb_art_file(shelf->client, art);
}
