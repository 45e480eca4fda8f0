/* The interact button: talking to, or using, whatever is nearest. */
#pragma once

#include "server/sim/core/state.h"

/* Does nothing unless the player is free and on the ground. */
void interact(Player *player);
