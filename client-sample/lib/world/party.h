/* Who is in the session. All zeroes is nobody. */
#pragma once

#include "protocol/model/event.h"
#include "springberry.h"

enum { MAP_NAME_SIZE = 128 }; /* more than a world may use */

typedef struct Party {
    struct PartySeat {
        SbMember member; /* its entity is 0 while the seat is free */
        char name[MAX_NAME_BYTES + 1];
        char map[MAP_NAME_SIZE], map_name[MAP_NAME_SIZE];
    } seats[MAX_SEATS];
} Party;

/* Takes in a `joined`, `player_joined`, `player_left` or `partners` event. Ignores any other. */
void party_apply_event(Party *party, const Event *event, int32_t own_entity);
