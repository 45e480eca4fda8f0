#include "client-sample/lib/world/party.h"

#include <stdio.h>

#include "client-sample/lib/convert.h"

/* A NULL or invalid name frees the seat. */
static void set_seat(Party *party, int32_t entity, const char *name, int32_t own_entity)
{
    if (entity < seat_entity(0) || entity >= seat_entity(MAX_SEATS))
        return;
    struct PartySeat *seat = &party->seats[entity - seat_entity(0)];
    *seat = (struct PartySeat){0};
    if (name && name_is_valid(name)) {
        snprintf(seat->name, sizeof seat->name, "%s", name);
        seat->member = (SbMember){seat->name, entity, entity == own_entity, seat->map,
                                  .map_name = seat->map_name};
    }
}

static void place_partners(Party *party, const PartnerInfo *partners, size_t count)
{
    for (struct PartySeat *seat = party->seats; seat < party->seats + MAX_SEATS; seat++) {
        PartnerInfo found = {0};
        for (size_t i = 0; i < count; i++)
            if (partners[i].entity == seat->member.entity)
                found = partners[i];
        snprintf(seat->map, sizeof seat->map, "%s", or_empty(found.map));
        snprintf(seat->map_name, sizeof seat->map_name, "%s", or_empty(found.map_name));
        seat->member.position = to_units(found.position);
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
    } else if (event->type == EVENT_PARTNERS) {
        place_partners(party, event->partners.items, event->partners.count);
    }
}
