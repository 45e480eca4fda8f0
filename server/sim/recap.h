/* What someone who starts to watch a session part of the way through needs to know. */
#pragma once

#include "server/sim/session.h"

/* Who holds the seat, or NULL. */
const char *session_seat_holder(const Session *session, int seat);

/* Announces again what a seated player was told on joining, as things stand now: the catalogue, the
 * save, the party and their map. The session goes on as it would have, but the Outcome of its last
 * step is gone. */
Outcome session_recap(Session *session, int seat);
