/* A player who has stood still for a while sends no commands, and the server runs empty ones for
 * them. All zeroes is a player who has just moved. */
#pragma once

#include "protocol/wire/lean.h"

enum {
    FRAMES_TO_REST = FRAMES_PER_SECOND,
    FRAMES_PER_RESTING_INPUT = FRAMES_PER_SECOND / 2, /* which only acknowledges a snapshot */
};

typedef struct Rest {
    int still_frames; /* up to FRAMES_TO_REST */
    SelfState seen;
} Rest;

static inline bool rest_has_begun(const Rest *rest)
{
    return rest->still_frames == FRAMES_TO_REST;
}

/* Whatever else moves the player ends a rest too, so that they are predicted again. That includes
 * the time of platforms, which only commands keep in step. */
void rest_hear(Rest *rest, const SelfState *self);

/* Whether this frame's command can go unsent. It marks the last that cannot with BUTTON_REST. */
bool rest_skips(Rest *rest, Command *command, bool allowed);
