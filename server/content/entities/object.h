/* Chests, crafting desks, trees and ore: items that stand in a map. */
#pragma once

#include "server/content/entity_def.h"

typedef struct ObjectDef {
    const char *id; /* names it in the save, and is unique on its map */
    const ItemDef *item;
    const ItemDef *material; /* or NULL */
    /* The rest is for chests. */
    const char *container; /* "MAP/ID", or "storage" for one that opens the party's storage */
    bool locked;
    const ItemDef *key;   /* or NULL */
    ItemAmounts contents; /* what it starts with */
} ObjectDef;

ENTITY_TYPE(OBJECT_READER, ObjectDef, as_object)

/* Reads the rest of an entity as a placed fixture. `item` is NULL after an error. */
struct Placing;
void object_place(struct Placing placing, const ItemDef *item);
