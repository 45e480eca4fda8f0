/* Where platforms and what rides them are shown. The player is predicted while all else is shown a
 * little late, and a platform keeps the player's time so that their feet stay on it. */
#pragma once

#include "client-sample/lib/world/scenery.h"

/* The collider of an entity that is a platform, or NULL. */
const Collider *platform_of(const Scenery *scenery, int32_t entity);

/* `time` may lie between two frames. */
SbVec platform_shown_at(const Collider *platform, double time);

/* Takes something that was seen at `frame` along with the platform under it, if any, to `time`. */
SbVec platforms_carry(const Scenery *scenery, const Sighting *seen, double frame, double time);
