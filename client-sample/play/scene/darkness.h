/* The dark of a blackout, laid over the scene with a pool of light round whatever shines. */
#pragma once

#include "client-sample/play/scene/layout.h"

/* All zeroes is daylight. */
typedef struct Darkness {
    float depth;       /* from 0 to 1 */
    bool has_actors;   /* a blackout is the whole session's, but shows only on such a map */
    bool switched_off; /* the lights of the whole map are */
} Darkness;

void darkness_react(Darkness *darkness, const SbEvent *event);
void darkness_update(Darkness *darkness, const SbClient *client, float seconds);
void darkness_draw(const Darkness *darkness, Canvas *canvas, const Camera *camera,
                   const Layout *layout, float time);
