/* The flags, variables and medals that the rules themselves use: "slots" in world.json. */
#pragma once

#include "server/content/loader.h"

enum { FIRST_SAVED_SLOT = 2 }; /* flagvars and flagstrings 0 and 1 are each player's own */

/* Once the format and the sizes are known. */
void slots_read(Loader *loader, Node node);

/* Warns if a flag that the world sets is special, and the world has not said that it knows. */
void slots_check_flag(const World *world, Origin origin, int32_t flag);
