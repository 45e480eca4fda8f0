/* Shallow water, in which players and their companions swim. */
#include "server/content/entities/hazard.h"
#include "server/sim/core/feature.h"

static void water_touch(Entity *entity, Player *player)
{
    (void)entity;
    player->marks |= MARK_SWIMMING;
}

static const Behaviour WATER_BEHAVIOUR = {
    .type = &WATER_READER, .kind = ENTITY_WATER, .touch = water_touch};

Feature WATER_FEATURE = {.behaviours = BEHAVIOURS(&WATER_BEHAVIOUR)};
