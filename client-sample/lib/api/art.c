/* The world's pictures, sounds and font. */
#include "client-sample/lib/art/cache.h"
#include "client-sample/lib/client.h"
#include "client-sample/lib/convert.h"

const SbArt *sb_art_at(const SbClient *client, size_t index)
{
    return index < client->gallery.files.count ? &client->gallery.files.items[index] : NULL;
}

const SbArt *sb_find_art(const SbClient *client, SbArtKind kind, const char *name)
{
    return gallery_find(&client->gallery, kind, name);
}

static MapArt art_of_map(const SbClient *client)
{
    const SbMap *map = sb_map(client);
    return map ? gallery_map(&client->gallery, map->id) : (MapArt){0};
}

const char *sb_sky(const SbClient *client)
{
    return or_empty(art_of_map(client).sky);
}

const char *sb_music(const SbClient *client)
{
    return or_empty(art_of_map(client).music);
}

const SbTiles *sb_tiles(const SbClient *client)
{
    return client->mosaic.present ? &client->mosaic.shown : NULL;
}

const uint32_t *sb_tile_cells(SbClient *client, size_t layer)
{
    return mosaic_cells(&client->mosaic, &client->fetcher, layer);
}

const SbTile *sb_tile(const SbClient *client, uint32_t cell, double seconds)
{
    return mosaic_tile(&client->mosaic, cell, seconds);
}

const void *sb_art_file(SbClient *client, const SbArt *art)
{
    return art ? fetcher_get(&client->fetcher, art) : NULL;
}

size_t sb_art_pending(const SbClient *client)
{
    return client->fetcher.pending.count;
}

void sb_use_art_cache(SbClient *client, const char *folder)
{
    client->fetcher.cache = folder && *folder ? arena_text(&client->arena, folder)
                                              : art_cache_usual_folder(&client->arena);
}
