/* What a spring does besides moving a body, which the movement step sees to. */
#pragma once

#include "server/sim/things/entity.h"

extern const Behaviour SPRING_BEHAVIOUR;

/* Called once for each launch of a player. */
void spring_launched(Entity *spring, Player *player, Vec3 touched_at);
