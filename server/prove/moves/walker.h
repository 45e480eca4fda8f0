/* Steers one player to a place, a frame at a time: straight while that works, and then by a path.
 * It jumps at ledges and gaps, and waits at an edge for a platform or for a fire to go out. */
#pragma once

#include "server/prove/moves/path.h"

typedef struct Walker {
    int32_t effort;   /* of each search for a path */
    bool reckless;    /* it jumps off any edge, whatever is below */
    int32_t patience; /* the frames that it may yet spend waiting for the way to clear */

    Path path;
    int corner; /* the next of the path's */
    int paths_found;
    int64_t stretches; /* the most that the goal has been away */
    int leaps;
    int sidesteps; /* the frames left of one */
    bool leaping;
    Vec3 aim;      /* of a leap or sidestep */
    Vec3 landmark; /* where it was `stalled` frames ago */
    int32_t stalled, waited;
} Walker;

typedef enum Walking { WALKING, WALK_ARRIVED, WALK_STUCK } Walking;

/* Sets the command for this frame. The goal may move. */
Walking walker_step(Walker *walker, const Sight *sight, Vec3 goal, int32_t near, Command *command);
