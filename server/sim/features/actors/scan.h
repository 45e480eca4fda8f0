/* The `scan` request: reading the message that an actor's `msg_no` stands for. */
#pragma once

#include "server/sim/core/state.h"

/* Shows the line "scanN" of the nearest actor in range that has one, or declines. */
void scan_request(Player *player, const Request *request);
