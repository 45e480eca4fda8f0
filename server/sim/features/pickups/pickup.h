/* Collecting an item, from the touch (touch.c) through its dialogue (script.c) to the bag or back
 * to the ground (toss.c). */
#pragma once

#include "server/content/entities/item.h"
#include "server/sim/features/pickups/item.h"
#include "server/sim/script/commands.h"

enum { HELD_HEIGHT = UNIT * 9 / 4 }; /* of an item that a player holds up */

/* A stack of the bag that could be thrown out, as it was when the player was asked. */
typedef struct TossChoice {
    size_t index;
    ItemStack stack;
} TossChoice;

/* Where a player last looked around and found no item anywhere near. */
typedef struct Clearing {
    Vec3 centre;
    int32_t visit; /* 0 if there is no such place */
    uint64_t item_moves;
} Clearing;

typedef struct Detector {
    int32_t visit;  /* the player's visit that `frames` belongs to */
    int32_t frames; /* until it looks; 0 once it has */
} Detector;

typedef struct Pickup {
    Detector detector;
    Clearing clearing;
    Entity *entity; /* claimed by this player; NULL if no pickup is under way */
    bool wary;      /* they left an item be, and take none until they have stepped clear */
    int32_t frames_in_air;
    const ItemDef *drawn; /* the mystery medal on show, which is still in the queue */
    PickupDef offered;    /* what a full bag has no room for, while the player chooses */
    LIST(TossChoice) choices;
    const char *owed_event; /* from the grant until it starts. It is saved, to outlast a crash */
    bool settled;           /* the entity's flags are set and it is gone */
} Pickup;

extern const CommandForm GOODS_COMMANDS[];

static inline Pickup *pickup_of(const Player *player)
{
    return PART(player, OF_PLAYER, PICKUPS_FEATURE);
}

void detector_step(Player *player);

/* Holds the claimed item up and starts its dialogue. */
void pickup_announce(Player *player);

/* Shows an item off: puts it and its name and article in the scratch slots, and cues its backing
 * colour, description and sound. */
void pickup_present(Player *player, const ItemDef *item, ItemType type);

/* `additemtoss`: gives the item or, if the bag is full, asks what to throw away instead. */
void pickup_add_or_toss(Player *player, const ItemDef *item, ItemType type);

/* Throws a new pickup from over the player's head, as ground_create does. False if the map has no
 * room for it. */
bool pickup_throw(Player *player, PickupDef what, int32_t facing, const char *reason)
    __attribute__((warn_unused_result));

/* Saves, beside the grant, the flags of a placed item and the event that it owes the player. */
void pickup_commit(Player *player, const Entity *entity);
