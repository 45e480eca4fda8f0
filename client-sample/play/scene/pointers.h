/* Marks for pings, and for partners who are on this map but out of view. All zeroes is none. */
#pragma once

#include "client-sample/play/scene/camera.h"

enum { MAX_PINGS = 16 };

typedef struct Ping {
    char player[SB_NAME_SIZE];
    SbVec spot;
    float seconds_left;
} Ping;

typedef struct Pointers {
    Ping pings[MAX_PINGS];
    size_t next; /* the oldest, which a new one replaces */
} Pointers;

void pointers_react(Pointers *pointers, const SbClient *client, const SbEvent *event);

/* Ages them by `seconds`, and draws them. */
void pointers_draw(Pointers *pointers, Canvas *canvas, const Camera *camera, const SbClient *client,
                   float seconds);
