/* What a player does in a step. */
#pragma once

#include "server/sim/core/state.h"

/* Moves the player by one frame. */
void player_command(Player *player, Command command);

void player_request(Player *player, const Request *request);

/* Runs, once a frame, what does not wait for the player's commands. */
void player_step(Player *player);
