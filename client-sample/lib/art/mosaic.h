/* The tiles of the current map. All zeroes is none. */
#pragma once

#include "client-sample/lib/art/fetcher.h"

typedef struct Mosaic {
    bool present;
    SbTiles shown;
    const Tile *sources; /* of shown.tiles */
    struct Grid *grids;  /* of shown.layers */
    Arena arena;
} Mosaic;

/* Takes in `tiles` and forgets it at `map`. False if the event could not safely be drawn. */
bool mosaic_apply_event(Mosaic *mosaic, const Event *event, Error *error);

/* See sb_tile and sb_tile_cells. */
const SbTile *mosaic_tile(const Mosaic *mosaic, uint32_t cell, double seconds);
const uint32_t *mosaic_cells(Mosaic *mosaic, Fetcher *fetcher, size_t layer);

void mosaic_free(Mosaic *mosaic);
