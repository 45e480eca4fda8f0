/* The interact button: talking to, or using, whatever is nearest. */
#pragma once

#include "server/sim/things/entity.h"

/* The nearest entity that has the player within its reach and in its inside, or NULL. */
Entity *interact_target(const Player *player);

/* Does nothing unless the player is free and on the ground. */
void interact(Player *player);
