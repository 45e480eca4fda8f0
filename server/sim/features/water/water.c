/* Shallow water, in which players and their companions swim. */
#include "server/sim/core/feature.h"

static void water_touch(Entity *entity, Player *player)
{
    (void)entity;
    player->marks |= MARK_SWIMMING;
}

static const Behaviour WATER_BEHAVIOUR = {
    .type = PLACED_WATER, .kind = ENTITY_WATER, .touch = water_touch};

Feature WATER_FEATURE = {.behaviours = BEHAVIOURS(&WATER_BEHAVIOUR)};
