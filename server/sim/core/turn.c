#include "server/sim/core/turn.h"

#include "protocol/motion/platform.h"
#include "server/sim/core/interact.h"
#include "server/sim/core/map.h"
#include "server/sim/core/player.h"

/* Long enough to get away, unlike the moment before a spring fires. */
enum { FRAMES_TO_REST = 10 };

/* Setting a body's time costs a rider a correction. So it is done at the first command, and then
 * only when commands have been lost rather than late. */
static void keep_time(Player *player)
{
    int64_t due = player->session->outbox.frame - 1;
    if (player->untimed || abs(time_since(player->body.time, due)) > MOST_DRIFT)
        body_set_time(&player->body, due, &player->map->space);
    player->untimed = false;
}

void player_command(Player *player, Command command)
{
    Session *session = player->session;
    player->body.locks = player_rule_locks(player);
    if (player->map->def->terrain.has_platforms)
        keep_time(player);
    BodyStep step = body_step(&player->body, command, &player->map->space);
    Entity *spring = step.spring ? map_entity(player->map, step.spring->entity) : NULL;
    if (spring && spring->behaviour->launched)
        spring->behaviour->launched(spring, player, step.sprung_at);
    CALL_FEATURES(session, command, player, command);
    if (step.pressed & BUTTON_INTERACT)
        interact(player);
    CALL_FEATURES(session, commanded, player);
}

void player_request(Player *player, const Request *request)
{
    if (request->type == REQUEST_PAUSE) {
        if (request->pause && !player->paused)
            player_interrupt(player, false);
        player->paused = request->pause;
    } else if (request->type == REQUEST_SYNC) {
        outbox_announce_last(&player->session->outbox, seat_bit(player->seat),
                             &(Event){EVENT_SYNCED, .synced = request->sync});
    } else {
        CALL_FEATURES(player->session, request, player, request);
    }
}

static void touch_sensors(Player *player)
{
    Map *map = player->map;
    int32_t visit = player->visit;
    SpaceQuery query = space_query(&map->space, body_box(&player->body), player->body.inside);
    for (const Collider *found; player->visit == visit && (found = space_next(&query));) {
        Entity *entity = found->kind == COLLIDER_SENSOR ? map_entity(map, found->entity) : NULL;
        if (entity && entity->behaviour->touch)
            entity->behaviour->touch(entity, player);
    }
}

void player_step(Player *player)
{
    CALL_FEATURES(player->session, carry, player);
    player->marks = 0;
    if (player->map->def->has_sensors)
        touch_sensors(player);
    if (player->respawns_unrested && player->body.grounded && !player_locks(player) &&
        ++player->frames_rested == FRAMES_TO_REST)
        player->respawns_unrested = 0;
    CALL_FEATURES(player->session, step_player, player);
}
