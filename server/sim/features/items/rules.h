/* What each class of item does. The classes are the rows of content/item_classes.def. */
#pragma once

#include "server/sim/core/feature.h"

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

/* See opened.h. */
typedef struct Opened {
    Entity *entity; /* the chest or desk, or the chest that the bag lies in; or NULL */
    Container *bag; /* or NULL */
    const ItemDef *bag_item;
    int32_t inside; /* where the player was then */
} Opened;

typedef struct PlayerItems {
    Opened opened;
    int32_t last_serial;        /* of their requests */
    WornItem shown[WORN_COUNT]; /* what the map has been told. The containers are the truth */
} PlayerItems;

typedef struct SessionItems {
    ARRAY(ObjectRecord) objects; /* see objects.h */
    Pool texts;
    bool party_changed; /* someone may have come or gone in this step */
} SessionItems;

extern Feature ITEMS_FEATURE;

static inline SessionItems *session_items(const Session *session)
{
    return PART(session, OF_SESSION, ITEMS_FEATURE);
}

static inline PlayerItems *items_of(const Player *player)
{
    return PART(player, OF_PLAYER, ITEMS_FEATURE);
}

static inline Opened *opened_of(const Player *player)
{
    return &items_of(player)->opened;
}
