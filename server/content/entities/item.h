/* Placed items and crystal berries. */
#pragma once

#include "server/content/entity_def.h"

/* From where the detector medal senses a hidden item. */
typedef enum Detection { DETECT_ANYWHERE, DETECT_NEARBY, DETECT_NEVER } Detection;

typedef struct PickupDef {
    const ItemDef *item;
    ItemType type;      /* where it goes, which a placement may choose against the catalogue */
    int32_t berry_slot; /* or NO_SLOT */
    bool fixed;         /* hangs where it is placed instead of falling */
    bool uncatchable;   /* the beemerang passes through it */
    int32_t event;      /* starts once it is collected, or NO_EVENT */
    int32_t timer;      /* frames until it expires, or NO_TIMER */
    Detection detection;
    ItemStack instance; /* its count, material and durability; with a count of 0, a new one */
} PickupDef;

/* A plain pickup, with no slot, event or timer. */
static inline PickupDef pickup_def(const ItemDef *item, ItemType type)
{
    return (PickupDef){item, type, NO_SLOT, .event = NO_EVENT, .timer = NO_TIMER};
}

ENTITY_TYPE(ITEM_READER, PickupDef, as_pickup)
extern const struct EntityReader BERRY_READER;
