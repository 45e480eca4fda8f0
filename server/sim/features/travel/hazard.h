/* Spikes, water, holes and the like, which send a player back to their respawn point. */
#pragma once

#include "server/sim/core/state.h"

/* Whether the item is in a hazard that destroys dropped items. Placed and carried items stay, so
 * ask only about dropped ones. */
bool hazard_destroys_item(const Entity *item, Vec3 size);
