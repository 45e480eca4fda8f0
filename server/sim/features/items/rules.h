/* What each class of item does. The classes are the rows of content/item_classes.def. */
#pragma once

#include "server/sim/core/entity.h"

/* Why a request changes nothing. With a NULL reason it was carried out. */
typedef struct Refusal {
    const char *reason; /* a code, such as "too_far" */
    const char *text;   /* the same in words for the player */
} Refusal;

#define ACCEPTED ((Refusal){0})

/* A stack that a player may act on. */
typedef struct Held {
    Container *container;
    size_t index;
    const ItemDef *item;
} Held;

/* Any member may be NULL. */
typedef struct ItemRules {
    Refusal (*use)(Player *player, Held held);
    /* For what is worn as a weapon. */
    Refusal (*attack)(Player *player, Held held);
    /* For a fixture: how it behaves in a map. */
    const Behaviour *placed;
} ItemRules;

const ItemRules *rules_of(const ItemDef *item);

/* Tells the map of something that an item did, with one of its assets for `role`, such as
 * "hit_sounds", in the cue's text. Says nothing if it has none. */
void item_cue_asset(Map *map, int32_t entity, const ItemDef *item, const char *role);
