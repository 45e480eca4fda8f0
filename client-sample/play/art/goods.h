/* An item as it is drawn: what it is, and the colour of what it is made of. */
#pragma once

#include <springberry.h>

#include "client-sample/play/draw/color.h"

typedef struct Goods {
    const SbItem *item; /* may be NULL */
    Color material;     /* transparent for the item's own colour */
} Goods;

typedef enum Slot {
    SLOT_WEAPON,
    SLOT_TORSO,
    SLOT_LEGGINGS,
    SLOT_SHOES,
    SLOT_OFF_HAND,
    SLOT_COUNT,
} Slot;

/* The containers that hold what is worn. */
extern const char *const SLOT_NAMES[SLOT_COUNT];

/* From catalogue ids, either of which may be "". */
Goods goods_find(const SbClient *client, const char *item, const char *material);
