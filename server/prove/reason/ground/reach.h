/* From where a player can do something with each entity. */
#pragma once

#include "server/prove/reason/ground/chart.h"

/* Links the nodes of the entities that move about, and so may be met anywhere. */
void reach_link_rovers(Chart *chart);

/* Makes targets of the entities in this sheet, and follows throws back from them. */
void reach_add_targets(Chart *chart, Air *air);

/* Where a player's feet are when they touch, strike or talk to an entity where it is placed. */
Box reach_of(const EntityDef *def);

/* All that a platform's box covers on one leg of its route, or a crate's where it starts. */
Box reach_swept(const Collider *moving, size_t leg);
