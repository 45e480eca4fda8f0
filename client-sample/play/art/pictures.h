/* The shelf's pictures as textures, kept for as long as they are in use. */
#pragma once

#include "client-sample/play/art/shelf.h"
#include "client-sample/play/draw/canvas.h"

typedef struct Pictures Pictures;

/* NULL if there is no memory. */
Pictures *pictures_create(Canvas *canvas, const Shelf *shelf);
void pictures_free(Pictures *pictures);

Canvas *pictures_canvas(const Pictures *pictures);
const Shelf *pictures_shelf(const Pictures *pictures);

/* A frame in a thing's colour, sharp enough to be shown `height` logical units high. It has no
 * texture while the file is on its way, or if it is damaged or `art` is NULL. It lasts until the
 * next call. */
Picture pictures_frame(Pictures *pictures, const SbArt *art, int32_t frame, Color color,
                       float height);

/* The same for a tile, to be shown at `zoom` logical units to its pixel. */
Picture pictures_tile(Pictures *pictures, const SbTile *tile, float zoom);

/* The colour for a thing that has none. Accepts NULL. */
Color art_color(const SbArt *art);
