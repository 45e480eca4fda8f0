/* What a player can do, in pieces of a second or so. */
#pragma once

#include "base/random.h"
#include "server/prove/play.h"

typedef enum MoveKind {
    MOVE_JOIN,
    MOVE_LEAVE,
    MOVE_WANDER,
    MOVE_ANSWER,
} MoveKind;

/* Plain data. Any move can be performed in any state, if only to no effect, since shortening a
 * route and trying it from elsewhere both take moves out of their setting. */
typedef struct Move {
    uint8_t seat;
    uint8_t kind;    /* a MoveKind */
    uint16_t frames; /* how long it goes on, for the kinds that have no end of their own */
    int32_t target;
    uint32_t bits; /* whatever else it leaves to chance */
} Move;

/* A move worth trying now by one of the first `players` seats. `previous` may be NULL. */
Move move_choose(const Play *play, int players, const Move *previous, Random *random);

/* Takes at least one frame. What it does depends on nothing but the session and the move. */
void move_perform(Play *play, Move move);

/* The name under which a seat joins. */
const char *move_player_name(int seat);
