/* Shallow water, in which players and their companions swim. */
#pragma once

#include "server/sim/core/entity.h"

extern const Behaviour WATER_BEHAVIOUR;
