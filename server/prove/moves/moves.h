/* What a player can do, in pieces of a few seconds. One player moves while the others rest, and
 * everyone reads on through any text box that asks nothing. */
#pragma once

#include "base/random.h"
#include "server/prove/play.h"

typedef enum MoveKind {
    MOVE_JOIN,
    MOVE_LEAVE,
    MOVE_ANSWER, /* `target` is the choice, or -1 to cancel */
    MOVE_REST,

    MOVE_WANDER, /* blindly along the facing `target`, perhaps with a button */
    MOVE_ROAM,   /* with care, towards a point that lies along it */
    MOVE_CLIMB,  /* onto the collider whose index is `target` */

    /* These first go to the entity whose id is `target`. */
    MOVE_TOUCH,
    MOVE_RIDE,
    MOVE_INTERACT,
    MOVE_THROW,
    MOVE_STRIKE,
    MOVE_ATTACK, /* with the weapon `item` */
    MOVE_PUSH,
    MOVE_GATHER, /* with the tool `item`, if any */
    MOVE_TAKE,   /* `item` from a chest, or else all that is in it */
    MOVE_STORE,
    MOVE_CRAFT,  /* `item` is the recipe's index */
    MOVE_MEET,   /* everyone on the map goes there */
    MOVE_SPREAD, /* the others go to other entities of its type */

    /* These act on `item` where the player stands. */
    MOVE_USE, /* eats it, wears it or takes it off */
    MOVE_DROP,
    MOVE_GIVE, /* drops it for the seat `target` to pick up */
    MOVE_PACK, /* moves something into that bag, or out of it */

    MOVE_KIND_COUNT,
} MoveKind;

enum { NO_ITEM = -1 };

/* Plain data. Any move can be performed in any state, if only to no effect, since shortening a
 * route and trying it from elsewhere both take moves out of their setting. */
typedef struct Move {
    uint8_t seat;
    uint8_t kind;    /* a MoveKind */
    uint16_t frames; /* how long it goes on, for the kinds that have no end of their own */
    int32_t target;
    uint32_t bits; /* whatever else it leaves to chance */
    int32_t item;  /* an index into the world's items, or NO_ITEM */
} Move;

/* A move worth trying now by one of the first `players` seats. `previous` may be NULL. */
Move move_choose(const Play *play, int players, const Move *previous, Random *random);

/* Takes at least one frame. What it does depends on nothing but the session and the move. */
void move_perform(Play *play, Move move);

/* The name under which a seat joins. */
const char *move_player_name(int seat);
