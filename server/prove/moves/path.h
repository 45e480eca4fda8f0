/* A way round walls, up ledges and over gaps, found on a lattice of one unit. It is a guide for
 * steering and proves nothing: it takes platforms as they stand, and knows no springs. */
#pragma once

#include "server/sim/sight.h"

enum { MAX_CORNERS = 96, MOST_PATH_EFFORT = 30000 };

typedef struct Path {
    Vec3 corners[MAX_CORNERS]; /* of its first part, if it has more */
    int count;
    bool arrives;
} Path;

/* Leads within `near` of the goal, or else to the nearest place found after looking around `effort`
 * of them. It is empty if none is nearer than the player is. */
void path_find(Path *path, const Sight *sight, Vec3 goal, int32_t near, int32_t effort);
