/* A solid that players push by leaning on it. Where it stands is not saved, and it can always be
 * sent back to where the map has it. */
#pragma once

#include "server/sim/core/state.h"

extern const Behaviour CRATE_BEHAVIOUR;

bool crate_is_standing(const Entity *crate);
