/* Who is in the session. All zeroes is nobody. */
#pragma once

#include "protocol/model/event.h"
#include "springberry.h"

typedef struct Party {
    struct PartySeat {
        SbMember member; /* its entity is 0 while the seat is free */
        char name[MAX_NAME_BYTES + 1];
    } seats[MAX_SEATS];
} Party;

/* Takes in a `joined`, `player_joined` or `player_left` event, and ignores any other. */
void party_apply_event(Party *party, const Event *event, int32_t own_entity);
