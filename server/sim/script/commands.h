/* What each script command does. */
#pragma once

#include "server/content/script/script.h"
#include "server/sim/state/state.h"

void command_run(Player *player, const Op *op);
