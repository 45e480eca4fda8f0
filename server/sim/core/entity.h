/* Moving, waking, holding and removing entities. */
#pragma once

#include "server/sim/core/state.h"

bool entity_exists(const Entity *entity);

/* If its type gave it a COLLIDER_MOVING, that goes with it. Whatever is in the way is not pushed.
 */
void entity_move(Entity *entity, Vec3 position);

/* Its COLLIDER_MOVING as it is now, or NULL if it has none. */
Collider *entity_solid(const Entity *entity);

/* An awake entity is stepped and is in snapshots; a sleeping one costs nothing. One that is riding
 * stays awake, unless it is held. */
void entity_wake(Entity *entity);
void entity_sleep(Entity *entity);

/* Has the entity described afresh at the end of the step: for any change while it sleeps, and for
 * one that snapshots do not carry. */
void entity_changed(Entity *entity);

/* To clients, it vanishes or appears. */
void entity_set_unseen(Entity *entity, bool unseen);

/* Removes it. Its memory stays valid for as long as its map is loaded. */
void entity_remove(Entity *entity);

/* While it is held, an entity stays even if its conditions stop being met. */
void entity_hold(Entity *entity);
void entity_release(Entity *entity);
void entity_remove_when_released(Entity *entity);

/* Tells everyone on its map of a sound or effect. */
void entity_cue(const Entity *entity, const char *name);

EntityInfo entity_info(const Entity *entity);
