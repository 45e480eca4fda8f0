/* The tiles and images that one map uses, numbered as clients are told of them. */
#pragma once

#include "protocol/model/tiles.h"
#include "server/content/loader.h"
#include "server/content/tiled/model.h"

enum { MAX_MAP_TILES = 50000, MAX_MAP_FRAMES = 100000, PALETTE_RECENT = 1024 };

/* Set the first two members and zero the rest. */
typedef struct Palette {
    Loader *loader;
    const TiledMap *map;
    ARRAY(TileImage) images;
    ARRAY(Tile) tiles;
    ARRAY(uint32_t) gids; /* of each of the tiles; 0 for a whole image */
    NameTable known;      /* of int32_t: tiles' numbers by gid, and images' indexes by path */
    struct {
        uint32_t gid;
        int32_t number;
    } recent[PALETTE_RECENT]; /* spares a large grid most of its look-ups */
    size_t frames;
    bool warned, full;
    Arena arena;
} Palette;

/* The cell that shows a gid with its flips. 0 if there is nothing to show, which is reported. */
int32_t palette_cell(Palette *palette, uint32_t gid);

/* The same for all of an image. */
int32_t palette_image_cell(Palette *palette, const TiledImage *image, Origin origin);

/* The tile of a cell other than 0, until another is added. */
const Tile *palette_tile(const Palette *palette, int32_t cell);

/* Moves the images and tiles, with their animations, to `kept`, and frees the rest. */
void palette_finish(Palette *palette, MapTiles *kept);

/* For one of which nothing is kept. */
void palette_free(Palette *palette);
