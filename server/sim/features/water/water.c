#include "server/sim/features/water/water.h"

#include "server/sim/core/player.h"

static void water_touch(Entity *entity, Player *player)
{
    (void)entity;
    player->swimming = true;
}

const Behaviour WATER_BEHAVIOUR = {.kind = ENTITY_WATER, .touch = water_touch};
