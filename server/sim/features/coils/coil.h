/* A coil, which pins an item until the beemerang, a horn or ice hits it. */
#pragma once

#include "server/sim/core/entity.h"

extern const Behaviour COIL_BEHAVIOUR;
