/* Doors to an inside, and exits to another map. travel.h takes the player through. */
#pragma once

#include "server/sim/core/entity.h"

extern const Behaviour DOOR_BEHAVIOUR, EXIT_BEHAVIOUR;
