/* What the chests, desks and resources that stand in maps have in common. A class's Behaviour
 * starts with OBJECT_COMMON, and adds `.reach = object_reach` if it has an `interact`. */
#pragma once

#include "server/sim/items/rules.h"

#define OBJECT_COMMON .kind = ENTITY_OBJECT, .in_grid = true

/* Its class's behaviour. One of a class that has none just stands there. */
const Behaviour *object_behaviour(const ObjectDef *def);

/* Its saved state or, until it has one, what the world gives it: its lock, a resource's amount. */
ObjectRecord object_record(const Entity *entity);
bool object_is_saved(const Entity *entity);

/* Saves a changed copy of object_record, and has the entity described afresh. */
void object_save(Entity *entity, ObjectRecord record);

/* Gives its item, its class as the look if it has no other, and its material's colour. */
void object_describe(const Entity *entity, EntityInfo *info);

/* From its position: two units beyond its widest side. */
int32_t object_reach(const Entity *entity);
bool object_in_reach(const Entity *entity, const Player *player);

/* Tells the map of one of its item's assets, as item_cue_asset does. */
void object_cue(const Entity *entity, const char *role);

/* Tells a player why pressing interact did nothing. */
void object_decline(const Player *player, Refusal refusal);
