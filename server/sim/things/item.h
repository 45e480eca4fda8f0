/* An item lying in the world: how it falls, bounces and rides springs. pickup.h collects it. */
#pragma once

#include "server/content/map_def.h"

enum { ITEM_SIZE = UNIT };

typedef struct Item {
    PickupDef what;
    Vec3 start; /* where it returns to if it falls off the map */
    Vec3 velocity;
    int32_t bounces;
    int32_t age; /* frames awake, up to the point where it stops mattering */
    bool resting;
    bool on_spring;
    bool claimed; /* a player is picking it up */
} Item;

extern const struct Behaviour ITEM_BEHAVIOUR;

struct Entity;

/* Throws the item from `position`, with its bounces counted afresh. */
void item_launch(struct Entity *entity, Vec3 position, Vec3 velocity);
