/* Finds the places that a player can fall into and never leave. */
#pragma once

#include "server/prove/reason/ground/ground.h"

/* Warns of each, unless `diagnostics` is NULL, and returns whether there is any. `regions` has
 * those of every map, in the world's order. */
bool pits_report(const World *world, Regions *const *regions, Diagnostics *diagnostics);
