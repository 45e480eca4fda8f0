/* SetPlayerRespawn: a box that moves the respawn point of a player within it. */
#include "server/content/entities/door.h"
#include "server/sim/features/travel/travel.h"

enum { SETTLING_FRAMES = 15 };

/* Counts each frame once, however many zones overlap. */
static bool has_settled(Player *player)
{
    Travel *travel = travel_of(player);
    int64_t frame = player->session->outbox.frame;
    if (frame > travel->zone_seen_at + 1)
        travel->zone_frames = 0;
    if (frame != travel->zone_seen_at && travel->zone_frames <= SETTLING_FRAMES)
        travel->zone_frames++;
    travel->zone_seen_at = frame;
    return travel->zone_frames > SETTLING_FRAMES;
}

static void zone_touch(Entity *entity, Player *player)
{
    const ZoneDef *zone = as_zone(entity->def);
    if (travel_of(player)->phase != TRAVEL_NONE)
        return;
    if (zone->has_point)
        player->respawn = zone->point;
    else if (player->body.grounded && has_settled(player))
        player->respawn = player->body.position;
}

const Behaviour ZONE_BEHAVIOUR = {.type = &ZONE_READER, .kind = ENTITY_ZONE, .touch = zone_touch};
