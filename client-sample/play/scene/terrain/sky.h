/* What lies behind the map, and the light that falls on it. Each accepts a NULL sky. */
#pragma once

#include "client-sample/play/scene/pen.h"

void sky_draw(Pictures *pictures, const Camera *camera, const SbArt *sky, Tint tint, float time);

/* Pollen by day and fireflies by night, in front of everything. */
void sky_draw_motes(Canvas *canvas, const Camera *camera, const SbArt *sky, float time);

Tint sky_light(const SbArt *sky);
