#include "client-sample/lib/world/party.h"

#include <stdio.h>

/* A NULL or invalid name frees the seat. */
static void set_seat(Party *party, int32_t entity, const char *name, int32_t own_entity)
{
    if (entity < seat_entity(0) || entity >= seat_entity(MAX_SEATS))
        return;
    struct PartySeat *seat = &party->seats[entity - seat_entity(0)];
    *seat = (struct PartySeat){0};
    if (name && name_is_valid(name)) {
        snprintf(seat->name, sizeof seat->name, "%s", name);
        seat->member = (SbMember){seat->name, entity, entity == own_entity};
    }
}

void party_apply_event(Party *party, const Event *event, int32_t own_entity)
{
    if (event->type == EVENT_JOINED) {
        *party = (Party){0};
        set_seat(party, event->joined.entity, event->joined.player, own_entity);
    } else if (event->type == EVENT_PLAYER_JOINED) {
        set_seat(party, event->member.entity, event->member.player, own_entity);
    } else if (event->type == EVENT_PLAYER_LEFT) {
        set_seat(party, event->member.entity, NULL, own_entity);
    }
}
