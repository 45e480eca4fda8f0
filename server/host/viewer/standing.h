/* The events that still hold for a seat and that session_recap does not repeat: the open text box,
 * the quest log, and what a scene has done to the camera. */
#pragma once

#include "server/sim/session.h"

typedef struct KeptEvent {
    size_t references; /* copies of a Standing share their events */
    Event *event;
    Arena arena;
} KeptEvent;

/* All zeroes is none. */
typedef ARRAY(KeptEvent *) Standing;

/* Takes in an event that the seat was sent. */
void standing_note(Standing *standing, const Event *event);

Standing standing_copy(const Standing *standing);
void standing_free(Standing *standing);
