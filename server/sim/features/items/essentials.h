/* Essential items, which the party can neither lose nor be parted from. */
#pragma once

#include "server/sim/core/state.h"

#define ESSENTIAL ((Refusal){"essential", "You had better keep that."})

/* Passes those that absent players carry to someone who is here, who can then wield or craft with
 * them too. For the end of a step, so that a player who reconnects within it keeps theirs. */
void essentials_hand_over(Session *session);
