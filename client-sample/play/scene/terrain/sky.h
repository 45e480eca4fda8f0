/* What lies behind the map, and the light that falls on it. Each area has its own hour. */
#pragma once

#include "client-sample/play/scene/pen.h"

void sky_draw(Canvas *canvas, const Camera *camera, int32_t area, Tint tint, float time);

/* Pollen by day and fireflies by night, in front of everything. */
void sky_draw_motes(Canvas *canvas, const Camera *camera, int32_t area, float time);

Tint sky_light(int32_t area);
