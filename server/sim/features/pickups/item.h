/* An item lying in the world: how it falls, bounces, is carried and expires.
 * pickup.h collects it. */
#pragma once

#include "server/content/entities/item.h"
#include "server/content/map_def.h"
#include "server/sim/core/feature.h"

enum { ITEM_SIZE = UNIT, ITEM_REACH = BODY_RADIUS + ITEM_SIZE / 2 };

typedef struct Item {
    PickupDef what;
    Vec3 start; /* where it returns to if it falls off the map */
    Vec3 velocity;
    int32_t bounces;
    int32_t age;            /* frames awake, up to the point where it stops mattering */
    int32_t timer;          /* frames left, or NO_TIMER */
    int32_t touch_cooldown; /* frames until it can be collected */
    Entity *carrier;        /* the beemerang that has caught it, or NULL */
    int32_t ground_id;      /* of its record, or 0 if it is not saved: see ground.h */
    Vec3 claimed_at;
    bool thrown;       /* from `start`, and yet to land */
    bool brought_back; /* and yet to land */
    bool resting;
    bool on_spring;
    bool trapped;
    bool claimed; /* a player is picking it up */
} Item;

/* What a map keeps of its items. */
typedef struct MapItems {
    uint64_t moves; /* counts each time that one has appeared or moved */
} MapItems;

extern Feature PICKUPS_FEATURE;
extern const Behaviour ITEM_BEHAVIOUR;
LayoutOf pickup_def_layout;

static inline Item *item_state(const Entity *entity)
{
    return entity->own;
}

static inline MapItems *map_items(const Map *map)
{
    return PART(map, OF_MAP, PICKUPS_FEATURE);
}

void item_move(Entity *entity, Vec3 position);

/* Throws it from `position`, with its bounces counted afresh. */
void item_launch(Entity *entity, Vec3 position, Vec3 velocity);

/* CreateItem: throws a new item, which cannot be collected for 30 frames and expires after `timer`
 * (or NO_TIMER). Start `what` from pickup_def. NULL if the map is full: then leave the item where
 * it was, or hand it to grant_unplaced. */
Entity *item_create(Map *map, PickupDef what, Vec3 position, Vec3 velocity, int32_t timer,
                    int32_t inside) __attribute__((warn_unused_result));

/* Pins it at `position`, where it neither ages nor can be collected until it is freed. */
void item_trap(Entity *entity, Vec3 position);
void item_free(Entity *entity);

/* Lets it fall from `position`, unless it is fixed, trapped, carried or claimed. */
void item_drop(Entity *entity, Vec3 position);

/* Whether a player who touches it now may take it. */
bool item_is_collectable(const Entity *entity);

/* Reserves it for one player's pickup: it is hidden, and nothing more happens to it. */
void item_claim(Entity *entity);

/* Leaves it as it was before it was claimed. */
void item_put_back(Entity *entity);
