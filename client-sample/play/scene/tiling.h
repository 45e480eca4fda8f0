/* Draws the tiles of a map that was painted in Tiled, round the pieces that are on it.
 *
 * Tiles go down in the editor's order, so that the map looks as it does there. Only those that
 * stand in front of a piece are held back, to be drawn among the pieces. */
#pragma once

#include "client-sample/play/scene/layout.h"

enum { MAX_HELD_TILES = 2048 };

/* A tile at its place on the screen. */
typedef struct Placed {
    const SbTile *tile;
    uint32_t cell;
    Rect rect; /* before it is turned about its middle */
    float angle;
    Frame frame;
    Color shade;
    float foot; /* the z at which it stands */
} Placed;

typedef struct Tiling {
    Pictures *pictures;
    SbClient *client;
    const Camera *camera;
    const Layout *layout;
    Tint light;
    double now;

    /* The rest is its own. */
    const SbTiles *map;
    float zoom;                  /* logical units to a pixel of the map */
    Frame reach;                 /* how many cells a tile may overhang its own by, on each side */
    Placed held[MAX_HELD_TILES]; /* the hindmost first */
    size_t held_count, held_drawn;
} Tiling;

/* Covers the canvas with all that is under the pieces. The client must have tiles. */
void tiling_draw_ground(Tiling *tiling);

/* Call it before drawing each piece. */
void tiling_draw_behind(Tiling *tiling, const Piece *piece);

void tiling_draw_rest(Tiling *tiling);
