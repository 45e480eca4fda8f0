/* A player points out a spot to their party. It is passed on, and never kept. */
#include "server/sim/core/allowance.h"
#include "server/sim/core/player.h"

enum { BURST_PINGS = 3, FRAMES_PER_PING = 2 * FRAMES_PER_SECOND, PING_REACH = 100 * UNIT };

extern Feature PINGS_FEATURE;

static bool is_in_reach(Vec3 spot, Vec3 feet)
{
    return llabs((int64_t)spot.x - feet.x) <= PING_REACH &&
           llabs((int64_t)spot.y - feet.y) <= PING_REACH &&
           llabs((int64_t)spot.z - feet.z) <= PING_REACH;
}

static void ping(Player *player, const Request *request)
{
    if (request->type != REQUEST_PING)
        return;
    Outbox *outbox = &player->session->outbox;
    if (!is_in_reach(request->ping, player->body.position))
        player_decline(player, REQUEST_PING, "too_far", "That is too far away to point at.");
    else if (!allowance_spend(PART(player, OF_PLAYER, PINGS_FEATURE), outbox->frame, BURST_PINGS,
                              FRAMES_PER_PING))
        player_decline(player, REQUEST_PING, "too_fast", "Wait a moment before you point again.");
    else
        outbox_announce(outbox, player->session->seated,
                        &(Event){EVENT_PING, .ping = {player->name, player->map->def->id,
                                                      player->map->def->name, request->ping}});
}

static LAYOUT(pings_layout, Allowance, MEMBER(rested_at));

Feature PINGS_FEATURE = {.parts[OF_PLAYER] = pings_layout, .on.request = ping};
