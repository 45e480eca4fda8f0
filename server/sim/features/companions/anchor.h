/* What a companion follows: its owner, or something near them. */
#pragma once

#include "server/content/companions/companion_def.h"
#include "server/sim/core/state.h"

/* All zeroes follows the owner, and looks for better at once. */
typedef struct Anchor {
    AnchorMode mode;
    Vec3 point;
    int32_t target; /* an entity's id, or 0 for the owner */
    int32_t stop_range;
    int32_t ticks_to_search;
} Anchor;

/* `position` is the companion's own. */
void anchor_step(Anchor *anchor, const CompanionDef *def, const Player *owner, Vec3 position);
