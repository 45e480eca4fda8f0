#include "server/host/partners.h"

#include "server/host/telling.h"

/* Whole units, so that someone who only shuffles about is no news. */
static Vec3 roughly(Vec3 at)
{
    return (Vec3){round_to_int((double)at.x / UNIT) * UNIT,
                  round_to_int((double)at.y / UNIT) * UNIT,
                  round_to_int((double)at.z / UNIT) * UNIT};
}

static PartnerInfo locate(const Instance *instance, int seat)
{
    PlayerRecord record = session_player(instance->session, seat);
    const MapDef *map = world_map(instance->world, record.map);
    return (PartnerInfo){record.name, seat_entity(seat), map->id, map->name,
                         roughly(record.position)};
}

static void report_to(Instance *instance, Member *member, const PartnerInfo party[MAX_SEATS])
{
    PartnerInfo elsewhere[MAX_SEATS];
    Event event = {EVENT_PARTNERS, .partners.items = elsewhere};
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (party[seat].map && party[seat].map != party[member->seat].map)
            elsewhere[event.partners.count++] = party[seat];
    const Event *told = member->partners_told;
    if (told ? shape_equal(&EVENT_SHAPE, told, &event) : event.partners.count == 0)
        return;
    arena_reset(&member->partners_arena);
    member->partners_told = shape_copy(&EVENT_SHAPE, &event, 1, &member->partners_arena);
    event.frame = session_frame(instance->session);
    instance_tell(instance, seat_bit(member->seat), &event);
}

void partners_report(Instance *instance)
{
    if (session_frame(instance->session) % FRAMES_PER_SECOND != 0)
        return;
    SeatSet playing = 0;
    SeatSet asking = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const Member *member = instance_player(instance, seat);
        playing |= member ? seat_bit(seat) : 0;
        asking |= member && (member->features & JOIN_PARTNERS) ? seat_bit(seat) : 0;
    }
    PartnerInfo party[MAX_SEATS] = {0};
    for (int seat = 0; asking && seat < MAX_SEATS; seat++)
        if (playing & seat_bit(seat))
            party[seat] = locate(instance, seat);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (asking & seat_bit(seat))
            report_to(instance, instance->seats[seat], party);
}
