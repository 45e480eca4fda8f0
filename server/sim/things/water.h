/* Shallow water, in which players and their companions swim. */
#pragma once

#include "server/sim/things/entity.h"

extern const Behaviour WATER_BEHAVIOUR;
