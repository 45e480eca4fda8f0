/* A switch, which is on or off for the whole party. Those of one name on a map move together. */
#pragma once

#include "server/sim/core/state.h"

extern const Behaviour SWITCH_BEHAVIOUR;

bool switch_is_on(const Map *map, const char *name);
void switch_set(Map *map, const char *name, bool on);
