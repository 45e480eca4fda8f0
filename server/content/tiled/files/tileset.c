/* Tilesets, and the gids by which a map or a template counts their tiles. */
#include "server/content/tiled/files/reading.h"

/* Row by row, so that an index gives both fractions. */
static const char *const ALIGNMENTS[] = {"topleft",     "top",   "topright",   "left",
                                         "center",      "right", "bottomleft", "bottom",
                                         "bottomright", NULL};

static TiledPoint read_alignment(Part part)
{
    const char *name = element_get(part.element, "objectalignment");
    int index = name ? text_find_loosely(ALIGNMENTS, name) : -1;
    int row = index / 3;
    return index < 0 ? (TiledPoint){0, 1} : (TiledPoint){index % 3 * 0.5, row * 0.5};
}

static void read_frames(Part part, TiledTile *tile)
{
    const Element *animation = element_child(part.element, "animation");
    TiledFrame *frames =
        ARENA_ARRAY(&part.reader->arena, TiledFrame, element_count(animation, "frame"));
    tile->frames = frames;
    EACH_CHILD (element, animation, "frame") {
        Part frame = {part.reader, element, part.label};
        frames[tile->frame_count++] = (TiledFrame){
            (uint32_t)part_required_int(frame, "tileid", 0, TILED_GID_MASK),
            part_int(frame, "duration", 0, INT32_MAX, 0),
        };
    }
}

static TiledTile read_tile(Part outer, const Element *element, const TiledTileset *tileset)
{
    int32_t id =
        part_required_int((Part){outer.reader, element, outer.label}, "id", 0, TILED_GID_MASK);
    Part part = part_within(outer, element, "tile %d", id);
    TiledTile tile = {.origin = part_origin(part), .id = (uint32_t)id};
    tile.class_name = part_class(part, "");
    tile.properties = properties_read(part, tile.class_name, NULL, NULL);
    tile.image = image_read(part);
    tile.width = tile.image.width ? tile.image.width : tileset->tile_width;
    tile.height = tile.image.height ? tile.image.height : tileset->tile_height;
    if (tile.image.path) {
        tile.x = part_int(part, "x", 0, MAX_TILED_PIXELS, 0);
        tile.y = part_int(part, "y", 0, MAX_TILED_PIXELS, 0);
        tile.width = part_int(part, "width", 0, MAX_TILED_PIXELS, tile.width);
        tile.height = part_int(part, "height", 0, MAX_TILED_PIXELS, tile.height);
    }
    tile.shapes = objects_read(part_child(part, "objectgroup"), NULL, &tile.shape_count);
    read_frames(part, &tile);
    return tile;
}

static int by_id(const void *a, const void *b)
{
    uint32_t first = ((const TiledTile *)a)->id;
    uint32_t second = ((const TiledTile *)b)->id;
    return (first > second) - (first < second);
}

static bool has_tile(const TiledTileset *tileset, uint32_t id)
{
    if (tileset->image.path && tileset->tile_count > 0)
        return id < (uint32_t)tileset->tile_count;
    /* A sheet of unknown size may have any. */
    return tileset->image.path || id < (uint32_t)tileset->tile_count || tiled_tile(tileset, id);
}

static void read_tiles(Part part, TiledTileset *tileset)
{
    TiledTile *tiles =
        ARENA_ARRAY(&part.reader->arena, TiledTile, element_count(part.element, "tile"));
    size_t count = 0;
    EACH_CHILD (element, part.element, "tile")
        tiles[count++] = read_tile(part, element, tileset);
    qsort(tiles, count, sizeof *tiles, by_id);
    tileset->tiles = tiles;
    tileset->described_count = count;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && tiles[i].id == tiles[i - 1].id)
            report_error(tiles[i].origin, "this tile is described twice");
        for (size_t j = 0; j < tiles[i].frame_count; j++) {
            if (has_tile(tileset, tiles[i].frames[j].tile))
                continue;
            report_warning(tiles[i].origin, "it is not animated, since the tileset has no tile %u",
                           tiles[i].frames[j].tile);
            tiles[i].frame_count = 0;
        }
    }
}

/* How many tiles fit along one side of the sheet. */
static int32_t fitting(const TiledTileset *tileset, int32_t pixels, int32_t tile)
{
    int32_t room = pixels - tileset->margin + tileset->spacing;
    return room > 0 ? room / (tile + tileset->spacing) : 0;
}

/* Tiled goes by the image, and old files give no counts. */
static void count_sheet(TiledTileset *tileset)
{
    int32_t columns = fitting(tileset, tileset->image.width, tileset->tile_width);
    int64_t count =
        (int64_t)columns * fitting(tileset, tileset->image.height, tileset->tile_height);
    if (tileset->columns == 0)
        tileset->columns = columns;
    if (tileset->tile_count == 0 && count <= TILED_GID_MASK)
        tileset->tile_count = (int32_t)count;
}

static const void *read_tileset(Part root)
{
    TiledTileset *tileset = ARENA_NEW(&root.reader->arena, TiledTileset);
    tileset->name = part_text(root, "name", "");
    Part part = part_within(root, root.element, "tileset %s", part_quote(root, tileset->name));
    tileset->origin = part_origin(part);
    tileset->class_name = part_class(part, "");
    tileset->properties = properties_read(part, tileset->class_name, NULL, NULL);
    tileset->image = image_read(part);
    int32_t least = tileset->image.path ? 1 : 0;
    tileset->tile_width = part_required_int(part, "tilewidth", least, MAX_TILED_TILE_PIXELS);
    tileset->tile_height = part_required_int(part, "tileheight", least, MAX_TILED_TILE_PIXELS);
    tileset->margin = part_int(part, "margin", 0, MAX_TILED_TILE_PIXELS, 0);
    tileset->spacing = part_int(part, "spacing", 0, MAX_TILED_TILE_PIXELS, 0);
    tileset->columns = part_int(part, "columns", 0, TILED_GID_MASK, 0);
    tileset->tile_count = part_int(part, "tilecount", 0, TILED_GID_MASK, 0);
    if (tileset->image.path)
        count_sheet(tileset);
    Part offset = part_child(part, "tileoffset");
    tileset->offset = (TiledPoint){part_real(offset, "x", 0), part_real(offset, "y", 0)};
    tileset->alignment = read_alignment(part);
    tileset->fit_grid = text_equal(element_get(part.element, "tilerendersize"), "grid");
    read_tiles(part, tileset);
    return tileset;
}

static int by_first_gid(const void *a, const void *b)
{
    uint32_t first = ((const TiledTilesetUse *)a)->first_gid;
    uint32_t second = ((const TiledTilesetUse *)b)->first_gid;
    return (first > second) - (first < second);
}

void palette_read(Palette *palette, Part part)
{
    TiledReader *reader = part.reader;
    if (element_count(part.element, "tileset") > MAX_TILED_TILESETS) {
        report_error(part_origin(part), "a map has at most %d tilesets", MAX_TILED_TILESETS);
        return;
    }
    EACH_CHILD (element, part.element, "tileset") {
        Part use = {reader, element, part.label};
        const char *source = element_get(element, "source");
        int32_t first_gid = part_required_int(use, "firstgid", 1, TILED_GID_MASK);
        const TiledTileset *tileset =
            source ? shared_file(use, source, &reader->tilesets, "tileset", read_tileset)
                   : read_tileset(use);
        if (tileset)
            ARRAY_PUSH(palette->uses, (TiledTilesetUse){(uint32_t)first_gid, tileset});
    }
    palette->declared = palette->uses.count;
    if (palette->declared > 0)
        qsort(palette->uses.items, palette->declared, sizeof(TiledTilesetUse), by_first_gid);
}

static const TiledTilesetUse *nearest_use(const Palette *palette, uint32_t gid)
{
    TiledMap map = {.tilesets = palette->uses.items, .tileset_count = palette->declared};
    return tiled_tileset_of(&map, gid);
}

const TiledTilesetUse *palette_find(const Palette *palette, uint32_t gid)
{
    const TiledTilesetUse *use = nearest_use(palette, gid);
    return use && has_tile(use->tileset, (gid & TILED_GID_MASK) - use->first_gid) ? use : NULL;
}

void palette_report_missing(const Palette *palette, Part part, uint32_t gid)
{
    const TiledTilesetUse *use = nearest_use(palette, gid);
    gid &= TILED_GID_MASK;
    if (!use)
        report_error(part_origin(part), "gid %u is in no tileset", gid);
    else
        report_error(part_origin(part),
                     "gid %u would be tile %u of the tileset %s, which has no such tile; erase "
                     "it, or save the tileset if it has grown",
                     gid, gid - use->first_gid, part_quote(part, use->tileset->name));
}

uint32_t palette_include(Palette *palette, Part part, const TiledTileset *tileset)
{
    enum { ROOM_FOR_UNCOUNTED = 1 << 20 };
    uint32_t next = 1;
    ARRAY_EACH (const TiledTilesetUse, use, palette->uses) {
        const TiledTileset *other = use->tileset;
        if (other == tileset)
            return use->first_gid;
        uint32_t span = other->tile_count ? (uint32_t)other->tile_count : ROOM_FOR_UNCOUNTED;
        if (other->described_count > 0 && other->tiles[other->described_count - 1].id >= span)
            span = other->tiles[other->described_count - 1].id + 1;
        next = use->first_gid + span;
    }
    if (palette->uses.count == MAX_TILED_TILESETS || next > TILED_GID_MASK / 2) {
        report_error(part_origin(part), "the map has no room for its template's tileset");
        return 0;
    }
    ARRAY_PUSH(palette->uses, (TiledTilesetUse){next, tileset});
    return next;
}
