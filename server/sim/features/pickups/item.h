/* An item lying in the world: how it falls, bounces, is carried and expires.
 * pickup/ collects it. */
#pragma once

#include "server/content/map_def.h"

enum { ITEM_SIZE = UNIT };

struct Entity;
struct Map;

typedef struct Item {
    PickupDef what;
    Vec3 start; /* where it returns to if it falls off the map */
    Vec3 velocity;
    int32_t bounces;
    int32_t age;            /* frames awake, up to the point where it stops mattering */
    int32_t timer;          /* frames left, or NO_TIMER */
    int32_t touch_cooldown; /* frames until it can be collected */
    struct Entity *carrier; /* the beemerang that has caught it, or NULL */
    bool resting;
    bool on_spring;
    bool trapped;
    bool claimed; /* a player is picking it up */
} Item;

extern const struct Behaviour ITEM_BEHAVIOUR;

/* CreateItem: throws a new item, which cannot be collected for 30 frames and expires after `timer`
 * (or NO_TIMER). Start `what` from pickup_def. NULL if the map is full: then leave the item where
 * it was, or hand it to grant_unplaced. */
struct Entity *item_create(struct Map *map, PickupDef what, Vec3 position, Vec3 velocity,
                           int32_t timer, int32_t inside) __attribute__((warn_unused_result));

/* Pins it at `position`, where it neither ages nor can be collected until it is freed. */
void item_trap(struct Entity *entity, Vec3 position);
void item_free(struct Entity *entity);

/* Lets it fall from `position`, unless it is fixed, trapped, carried or claimed. */
void item_drop(struct Entity *entity, Vec3 position);

/* Whether a player who touches it now may take it. */
bool item_is_collectable(const struct Entity *entity);

/* Reserves it for one player's pickup: it is hidden, and nothing more happens to it. */
void item_claim(struct Entity *entity);
