/* An NPC that a script has sent somewhere. It sleeps again once it is there. */
#pragma once

#include "server/sim/core/feature.h"

LayoutOf walk_layout; /* of an NPC's `own` */
void walk_step(Entity *npc);

extern const CommandForm WALK_COMMANDS[];
