/* An NPC that a script has sent somewhere. It sleeps again once it is there. */
#pragma once

#include "server/sim/core/query.h"

LayoutOf walk_layout; /* of an NPC's `own` */
void walk_step(Entity *npc);

/* The `move` command. */
void walk_command(const Run *run, const Op *op);
