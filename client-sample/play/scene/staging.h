/* What scripts do to the view: aim it, shake it and fade it. All zeroes is nothing. */
#pragma once

#include "client-sample/play/scene/camera.h"

typedef struct Staging {
    bool aimed;
    int32_t subject; /* the entity in view, or 0 */
    SbVec spot;
    float shaking;   /* seconds left */
    float dark;      /* from 0 to 1 */
    float darkening; /* a second; negative while the light comes back */
} Staging;

void staging_react(Staging *staging, const SbEvent *event);

/* Moves the camera on by `seconds`, towards the player unless a script has aimed it. */
void staging_direct(Staging *staging, Camera *camera, SbClient *client, float seconds);

/* Covers the world as far as it has faded. */
void staging_draw(const Staging *staging, Canvas *canvas);
