/* One move under way, and the frames that it is made of. */
#pragma once

#include "server/prove/moves/moves.h"
#include "server/sim/sight.h"

typedef struct Turn {
    Play *play;
    Move move;
    Random random;               /* from the move's bits */
    Sight sight;                 /* of the player who moves, as of the last frame */
    const MapDef *map;           /* where they began */
    int32_t frames;              /* so far */
    int32_t deadline;            /* for those */
    Command commands[MAX_SEATS]; /* for the next frame only */
} Turn;

/* The move's seat must be taken. */
Turn turn_begin(Play *play, Move move);

/* Plays a frame of `commands`, with this input as well unless it is NULL. */
void turn_step(Turn *turn, const Input *input);

/* False once the player is on another map or is asked to choose, or the move has run too long. */
bool turn_goes_on(const Turn *turn);

/* Gives the move that much longer, though none gets more than half an hour in all. */
void turn_prolong(Turn *turn, int32_t frames);

/* Each plays its frames only while the turn goes on, and returns whether it still does. */
bool turn_hold(Turn *turn, Command command, int32_t frames);
bool turn_ask(Turn *turn, Request request);
bool turn_wait_until_free(Turn *turn);
bool turn_wait_until_ready(Turn *turn); /* on the ground, and able to strike */

static inline int32_t turn_roll(Turn *turn, int32_t bound)
{
    return (int32_t)random_below(&turn->random, (uint32_t)bound);
}

static inline bool turn_target(const Turn *turn, Thing *thing)
{
    return sight_thing(&turn->sight, turn->move.target, thing);
}
