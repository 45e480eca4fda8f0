/* Saved truths that go by a name on a map instead of a slot: a switch that is on, a lock that has
 * been opened, a rule that has run. What the world no longer has is kept. */
#pragma once

#include "server/sim/core/state.h"

/* Both ignore the record's `on`. Its texts must last as long as the session. */
bool latch_is_set(const Session *session, LatchRecord latch);
void latch_set(Session *session, LatchRecord latch, bool on);

/* For a player who touches a gate, door or exit: whether it has no lock or an open one. They open
 * it for good if they carry its key, and are told what it needs if they do not. */
bool keyhole_yields(const Entity *entity, Player *player);
