/* What a map painted in Tiled looks like. See "Tiles" in docs/client/protocol.md.
 * Lengths are in the map's pixels, with y running down the screen. */
#pragma once

#include "protocol/model/art.h"

/* A cell is a tile's number above three bits that turn it. Tiles count from 1, and 0 is none. */
enum { CELL_FLIP_DIAGONAL = 1, CELL_FLIP_Y = 2, CELL_FLIP_X = 4, CELL_TILE_SHIFT = 3 };
enum { OPACITY_WHOLE = 1000 };
enum { MAX_LAYER_CELLS = 16 * 1024 * 1024, MAX_DRAWN_CELLS = 64 * 1024 * 1024 /* of a map */ };

typedef struct TileImage {
    ArtInfo file;
    const char *transparent; /* the "#rrggbb" that is not drawn, or NULL */
} TileImage;

typedef struct TileFrame {
    int32_t tile, ms;
} TileFrame;

/* A part of an image. */
typedef struct Tile {
    int32_t image; /* an index */
    int32_t x, y, width, height;
    int32_t offset_x, offset_y;
    bool fit; /* in a grid it is stretched to its cell */
    LIST(TileFrame) frames;
} Tile;

/* A tile placed freely. It is turned clockwise about its bottom left corner, which is at x, y. */
typedef struct Stamp {
    int32_t cell;
    int32_t x, y, width, height;
    int32_t rotation; /* in thousandths of a degree */
} Stamp;

typedef struct TileLayer {
    const char *name;
    int32_t x, y;
    int32_t opacity;
    const char *tint;
    bool above; /* it covers characters */
    bool flat;  /* nothing in it does */
    bool repeat_x, repeat_y;
    int32_t columns, rows;
    ArtInfo cells; /* the file that holds the grid, if there is one */
    LIST(Stamp) stamps;
} TileLayer;

typedef struct MapTiles {
    const char *map;
    int32_t tile_size; /* in subunits */
    int32_t tile_width, tile_height;
    int32_t x, y, width, height; /* the map's edges */
    const char *background;
    LIST(TileImage) images;
    LIST(Tile) tiles;
    LIST(TileLayer) layers;
} MapTiles;

extern const Shape TILE_IMAGE_SHAPE, TILE_SHAPE, TILE_LAYER_SHAPE;
