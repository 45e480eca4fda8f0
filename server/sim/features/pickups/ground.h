/* Items that were dropped or created and have no timer. Each is saved from when it appears until it
 * is taken, and comes back if it falls out of reach. */
#pragma once

#include "server/sim/features/pickups/item.h"

/* For each map. The rest of MAX_LITTER stays free for arrows and for items with a timer. */
enum { MAX_GROUND_ITEMS = 1024 };

LayoutOf ground_layout;
bool ground_restore(Session *session, const SaveRecord *record);
void ground_report_strays(Session *session);
void ground_list(const Session *session, RecordArray *records);
void ground_load_map(Map *map);

/* item_create for something that `player` lets go of or causes, which is saved if it has no timer.
 * `reason` is the ledger's. NULL if the map is full. */
Entity *ground_create(Player *player, PickupDef what, Vec3 position, Vec3 velocity,
                      const char *reason) __attribute__((warn_unused_result));

/* The same with no player. It is outdoors. */
Entity *ground_create_by_rule(Map *map, PickupDef what, Vec3 position)
    __attribute__((warn_unused_result));

/* The player has taken it. Does nothing for an item that is not saved. */
void ground_take(Player *player, const Entity *entity);

/* These two are for a saved item: it has come to rest; it is in a hazard or below the map. */
void ground_settle(Entity *entity);
void ground_bring_back(Entity *entity);
