/* SetPlayerRespawn: a box that moves the respawn point of a player within it. */
#pragma once

#include "server/sim/core/entity.h"

extern const Behaviour ZONE_BEHAVIOUR;
