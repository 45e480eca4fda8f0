/* Questions that a tool may ask of a session between steps. None of them changes it. */
#pragma once

#include "server/sim/session.h"

/* Whether the query holds for any of the seated players. */
bool survey_holds(const Session *session, const Query *query);

/* Where a player is, and what they are being asked. */
typedef struct Whereabouts {
    const MapDef *map; /* NULL if the seat is free */
    Body body;         /* with the locks in force */
    DialogueWait wait;
    int32_t choices; /* of WAIT_CHOICE */
} Whereabouts;

Whereabouts survey_player(const Session *session, int seat);

/* The seats that are taken. */
SeatSet survey_seated(const Session *session);

/* A hash of what is not saved of a player's surroundings, and may bear on what they can do next:
 * the question before them, where crates stand, what is pressed, and how much is defeated. */
uint64_t survey_scenery(const Session *session, int seat);

/* Whether the save tells all that the party has or may still pick up: no script is under way, and
 * nothing lies about that it does not list. */
bool survey_is_all_saved(const Session *session);
