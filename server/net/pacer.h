/* Turns commands that arrive in bursts, twice or not at all into one a tick on average.
 *
 * Each tick earns one credit and each command costs one, so no way of sending makes a player's
 * time run faster. Credit saved while commands are late pays for catching up when they come. */
#pragma once

#include "protocol/wire/message.h"

enum {
    MAX_COMMANDS_PER_TICK = 3,
    PACER_QUEUE = MAX_INPUT_COMMANDS, /* beyond this the oldest are skipped */
    PACER_MAX_CREDIT = 15,
    PACER_SLACK = 2, /* this many may wait without being a backlog, since they come in pairs */
    PACER_KEPT = 4,  /* what is left of a backlog that is cut */
    /* A backlog that no credit can pay for would be lag for ever, so it is cut after this long. */
    PACER_PATIENCE_TICKS = 2 * FRAMES_PER_SECOND,
    /* A shorter rest earns no credit, or resting on and off would make time run faster. */
    PACER_FULL_REST = FRAMES_PER_SECOND,
};

/* All zeroes is a new pacer. */
typedef struct Pacer {
    int32_t newest;   /* the highest number received */
    int32_t finished; /* the last number run or skipped */
    int credit;
    int lagging_ticks;
    bool idling;
    bool may_rest;    /* the client knows BUTTON_REST */
    bool resting;     /* the last command had it */
    int rested_ticks; /* up to PACER_FULL_REST */
    uint8_t held;     /* the buttons of the last command run or skipped */
    uint8_t owed;     /* presses that the rules have yet to see */
    uint8_t ran;      /* the buttons that they saw last */
    size_t oldest, count;
    struct NumberedCommand {
        int32_t number;
        Command command;
    } queue[PACER_QUEUE];
} Pacer;

/* Queues those of the packet's commands that are newer than any seen so far. */
void pacer_offer(Pacer *pacer, const InputPacket *input);

/* The commands to run now. Call it once a tick. */
size_t pacer_take(Pacer *pacer, Command commands[MAX_COMMANDS_PER_TICK]);

static inline bool pacer_is_at_rest(const Pacer *pacer)
{
    return pacer->resting && pacer->count == 0;
}
