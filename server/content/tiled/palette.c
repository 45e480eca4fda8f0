#include "server/content/tiled/palette.h"

#include <math.h>

#include "server/content/art/reading.h"

enum { NO_IMAGE = -1, MAX_OFFSET = 1 << 20 };

static void remember(Palette *palette, const char *key, int32_t value)
{
    name_table_put(&palette->known, arena_text(&palette->arena, key),
                   arena_copy(&palette->arena, &value, 1, sizeof value));
}

static int32_t image_index(Palette *palette, const TiledImage *image, Origin origin)
{
    if (!image->path)
        return NO_IMAGE;
    const char *key = arena_format(&palette->arena, "%s/%s",
                                   image->transparent ? image->transparent : "", image->path);
    const int32_t *known = name_table_get(&palette->known, key);
    if (known)
        return *known;
    int32_t index = NO_IMAGE;
    ArtInfo file;
    if (art_read_picture(palette->loader, origin, image->path, &file)) {
        index = (int32_t)palette->images.count;
        ARRAY_PUSH(palette->images, (TileImage){file, arena_text(&palette->loader->world->arena,
                                                                 image->transparent)});
    }
    remember(palette, key, index);
    return index;
}

static void refuse(Palette *palette, int limit, const char *what)
{
    if (!palette->full)
        report_error(palette->map->origin, "a map may use %d %s, and this one uses more", limit,
                     what);
    palette->full = true;
}

static int32_t add(Palette *palette, Tile tile, uint32_t gid)
{
    if (palette->tiles.count == MAX_MAP_TILES) {
        refuse(palette, MAX_MAP_TILES, "different tiles");
        return 0;
    }
    ARRAY_PUSH(palette->tiles, tile);
    ARRAY_PUSH(palette->gids, gid);
    return (int32_t)palette->tiles.count;
}

/* Like Tiled, it counts the columns that the image has now, whatever the tileset recorded. */
static bool cut_from_sheet(const TiledTileset *set, uint32_t id, const ArtInfo *file, Tile *tile)
{
    int64_t across = (int64_t)set->tile_width + set->spacing;
    int64_t down = (int64_t)set->tile_height + set->spacing;
    int64_t columns = across > 0 ? ((int64_t)file->width - set->margin + set->spacing) / across : 0;
    if (columns <= 0)
        return false;
    int64_t y = set->margin + id / columns * down;
    if (y < 0 || y + set->tile_height > file->height)
        return false;
    tile->x = (int32_t)(set->margin + id % columns * across);
    tile->y = (int32_t)y;
    tile->width = set->tile_width;
    tile->height = set->tile_height;
    return true;
}

/* A tile that is all of its image stays so when the image is redrawn at another size. */
static bool cut_from_own(const TiledTile *own, const ArtInfo *file, Tile *tile)
{
    bool whole = own->x == 0 && own->y == 0 &&
                 (own->image.width == 0 || own->width == 0 ||
                  (own->width == own->image.width && own->height == own->image.height));
    if (own->x < 0 || own->y < 0)
        return false;
    tile->x = own->x;
    tile->y = own->y;
    tile->width = whole || own->width > file->width - own->x ? file->width - own->x : own->width;
    tile->height =
        whole || own->height > file->height - own->y ? file->height - own->y : own->height;
    return tile->width > 0 && tile->height > 0;
}

static int32_t to_offset(double pixels)
{
    return (int32_t)lround(fmin(fmax(pixels, -MAX_OFFSET), MAX_OFFSET));
}

/* Once, however many maps and looks use the sheet. One that is only shorter moves no tile. */
static void check_sheet_size(Palette *palette, const TiledTileset *set, const ArtInfo *file)
{
    const TiledImage *said = &set->image;
    if (!said->width || !said->height ||
        (file->width == said->width && file->height <= said->height))
        return;
    Loader *loader = palette->loader;
    char key[32];
    snprintf(key, sizeof key, "%p", (const void *)set);
    if (name_table_get(&loader->resized_sheets, key))
        return;
    name_table_put(&loader->resized_sheets, arena_text(&loader->scratch, key), loader);
    report_warning(
        set->origin,
        "%s is %d by %d pixels, but the tileset says %d by %d, so the wrong tiles may be "
        "drawn; open the tileset in Tiled, check its tile size and save it",
        said->path, file->width, file->height, said->width, said->height);
}

static int32_t add_gid(Palette *palette, uint32_t gid)
{
    const TiledTilesetUse *use = tiled_tileset_of(palette->map, gid);
    if (!use)
        return 0;
    const TiledTileset *set = use->tileset;
    uint32_t id = gid - use->first_gid;
    const TiledTile *own = set->image.path ? NULL : tiled_tile(set, id);
    const TiledImage *image = own ? &own->image : &set->image;
    Tile tile = {.image = image_index(palette, image, own ? own->origin : set->origin),
                 .offset_x = to_offset(set->offset.x),
                 .offset_y = to_offset(set->offset.y),
                 .fit = set->fit_grid};
    if (tile.image != NO_IMAGE) {
        const ArtInfo *file = &palette->images.items[tile.image].file;
        if (!own)
            check_sheet_size(palette, set, file);
        if (own ? cut_from_own(own, file, &tile) : cut_from_sheet(set, id, file, &tile))
            return add(palette, tile, gid);
    } else if (image->path) {
        return 0;
    }
    if (!palette->warned)
        report_warning(palette->map->origin, "tile %u of the tileset \"%s\" is not drawn, since %s",
                       id, set->name,
                       image->path ? "it lies outside its image" : "it has no image");
    palette->warned = true;
    return 0;
}

static int32_t number_of(Palette *palette, uint32_t gid)
{
    size_t slot = gid % PALETTE_RECENT;
    if (palette->recent[slot].gid == gid || palette->full)
        return palette->recent[slot].number;
    char key[16];
    snprintf(key, sizeof key, "%u", gid);
    const int32_t *known = name_table_get(&palette->known, key);
    int32_t number = known ? *known : add_gid(palette, gid);
    if (!known && number)
        remember(palette, key, number);
    palette->recent[slot].gid = gid;
    palette->recent[slot].number = number;
    return number;
}

int32_t palette_cell(Palette *palette, uint32_t gid)
{
    int32_t number = gid & TILED_GID_MASK ? number_of(palette, gid & TILED_GID_MASK) : 0;
    if (number == 0)
        return 0;
    return number << CELL_TILE_SHIFT | (gid & TILED_FLIP_X ? CELL_FLIP_X : 0) |
           (gid & TILED_FLIP_Y ? CELL_FLIP_Y : 0) |
           (gid & TILED_FLIP_DIAGONAL ? CELL_FLIP_DIAGONAL : 0);
}

int32_t palette_image_cell(Palette *palette, const TiledImage *image, Origin origin)
{
    int32_t index = image_index(palette, image, origin);
    if (index == NO_IMAGE)
        return 0;
    const ArtInfo *file = &palette->images.items[index].file;
    return add(palette, (Tile){index, .width = file->width, .height = file->height}, 0)
           << CELL_TILE_SHIFT;
}

const Tile *palette_tile(const Palette *palette, int32_t cell)
{
    return &palette->tiles.items[(cell >> CELL_TILE_SHIFT) - 1];
}

static void animate(Palette *palette, size_t index)
{
    uint32_t gid = palette->gids.items[index];
    const TiledTile *own = gid ? tiled_tile_of(palette->map, gid) : NULL;
    if (!own || own->frame_count == 0)
        return;
    palette->frames += own->frame_count;
    if (palette->frames > MAX_MAP_FRAMES) {
        refuse(palette, MAX_MAP_FRAMES, "frames of animation");
        return;
    }
    TileFrame *frames = ARENA_ARRAY(&palette->loader->world->arena, TileFrame, own->frame_count);
    size_t count = 0;
    for (const TiledFrame *frame = own->frames; frame < own->frames + own->frame_count; frame++) {
        uint64_t shown = (uint64_t)(gid - own->id) + frame->tile;
        bool shows = frame->milliseconds > 0 && shown <= TILED_GID_MASK;
        int32_t number = shows ? number_of(palette, (uint32_t)shown) : 0;
        if (number)
            frames[count++] = (TileFrame){number, frame->milliseconds};
    }
    LIST_SET(palette->tiles.items[index].frames, frames, count);
}

void palette_finish(Palette *palette, MapTiles *kept)
{
    Arena *arena = &palette->loader->world->arena;
    for (size_t i = 0; i < palette->tiles.count && !palette->full; i++) /* frames add tiles */
        animate(palette, i);
    LIST_KEEP(kept->images, palette->images, arena);
    LIST_KEEP(kept->tiles, palette->tiles, arena);
    palette_free(palette);
}

void palette_free(Palette *palette)
{
    ARRAY_FREE(palette->images);
    ARRAY_FREE(palette->tiles);
    ARRAY_FREE(palette->gids);
    name_table_free(&palette->known);
    arena_free(&palette->arena);
}
