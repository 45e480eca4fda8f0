/* Slips in a world's scripts and entities that are legal, and seldom meant. */
#pragma once

#include "server/content/world.h"

/* `diagnostics` are those with which the world was loaded. */
void lint_world(const World *world, Diagnostics *diagnostics);
