/* Spikes, water, holes and the like, which send a player back to their respawn point. */
#pragma once

#include "server/sim/core/entity.h"

extern const Behaviour HAZARD_BEHAVIOUR;

/* Whether the item is in a hazard that destroys dropped items. Placed and carried items stay, so
 * ask only about dropped ones. */
bool hazard_destroys_item(const Entity *item);

/* Puts the hazard's `respawn_entities` back where the map has them. */
void hazard_return_entities(Map *map, const EntityDef *hazard);
