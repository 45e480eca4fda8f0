/* The view of the world: the map, everyone on it and small effects, seen from the south and above,
 * or from overhead on a map of tiles. */
#pragma once

#include <springberry.h>

#include "client-sample/play/art/goods.h"
#include "client-sample/play/art/pictures.h"

typedef struct SceneView SceneView;

/* NULL if there is no memory. */
SceneView *scene_create(Pictures *pictures);
void scene_free(SceneView *view);

/* Give it every event, so that it can start the effects that go with them. */
void scene_react(SceneView *view, SbClient *client, const SbEvent *event);

/* Covers the whole canvas. `now` is in seconds. */
void scene_draw(SceneView *view, Canvas *canvas, SbClient *client, double now);

/* Draws an item to fit a square of `size` that is centred on x, y. Accepts a NULL item. */
void scene_draw_goods(Pictures *pictures, Goods goods, float x, float y, float size, double now);
