/* The beemerang in flight. ability.h decides when one is thrown, and items catch on to it. */
#pragma once

#include "server/sim/core/state.h"

typedef enum BeemerangPhase {
    BEEMERANG_OUTBOUND, /* the only phase in which it hits anything */
    BEEMERANG_HELD_FAR,
    BEEMERANG_HELD_AT_WALL,
    BEEMERANG_RELEASED, /* from the far point, and drawing back along its line */
    BEEMERANG_RETURNING,
} BeemerangPhase;

typedef struct Beemerang {
    BeemerangPhase phase;
    int seat; /* of its thrower */
    Vec3 spawn;
} Beemerang;

/* Sends one off along the player's facing. */
void beemerang_throw(Player *player);

/* The one that the player has in the air, or NULL. */
struct Entity *beemerang_of(const Player *player);
