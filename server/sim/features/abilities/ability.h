/* What a player does besides moving: throwing the beemerang and striking. */
#pragma once

#include "server/sim/core/entity.h"

typedef struct Ability {
    int32_t tap_frames; /* how long the throw button has been down, while that may yet be a tap */
    int32_t throwing;   /* frames left of a throw, which holds LOCK_ACTION */
    int32_t beemerang;  /* the id of the last one thrown: see beemerang_of */
    int64_t blocked_until;
} Ability;

/* Watches the throw button, once for each command. */
void ability_command(Player *player, Command command);

/* Whether the player is free and their abilities are not blocked. */
bool ability_is_ready(const Player *player);

/* The box in front of the player that a blow covers. */
Box ability_reach(const Player *player);

/* A blow in front of the player, if they are free and their abilities are not blocked. */
void ability_strike(Player *player, StrikeKind kind);

/* Moves a throw that is under way along. */
void ability_step(Player *player);

/* The pages' CancelAction: ends a wind-up, destroys the beemerang unless it is to be kept, and
 * blocks abilities for 17 frames. */
void ability_cancel(Player *player, bool keep_beemerang);

/* Refuses abilities for the next `frames` frames. It never shortens an earlier block. */
void ability_block(Player *player, int32_t frames);
