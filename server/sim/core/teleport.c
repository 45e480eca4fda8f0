#include "server/sim/core/teleport.h"

#include "protocol/motion/platform.h"
#include "server/sim/core/map.h"
#include "server/sim/core/player.h"
#include "server/sim/core/view.h"

enum { MOST_RESPAWNS_UNRESTED = 4 };

void player_enter_map(Player *player, Place place)
{
    player->map = map_for(player->session, place.map);
    player->body.inside = place.inside;
    body_place(&player->body, place.feet, &player->map->space);
    player->untimed = place.map->terrain.has_platforms;
    player->body.time = player->untimed ? time_of(player->session->outbox.frame) : 0;
    player->visit++;
    player->unsaved = true;
    view_introduce(player);
    CALL_FEATURES(player->session, entered, player);
    player->map->seats |= seat_bit(player->seat);
}

void player_leave_map(Player *player)
{
    CALL_FEATURES(player->session, leaving, player);
    player->map->seats &= ~seat_bit(player->seat);
    map_announce(player->map, &(Event){EVENT_VANISHED, .vanished = seat_entity(player->seat)});
}

static bool anyone_in_area(const Session *session, int32_t area)
{
    for (SeatSet left = session->seated; left;)
        if (take_player(session, &left)->map->def->area == area)
            return true;
    return false;
}

static AppearPoint arrival_on(const Player *player, const MapDef *def)
{
    const Map *map = map_for(player->session, def);
    const AppearPoint *point = open_appear_point(map, player->appear_point);
    point = point ? point : open_appear_point(map, 0);
    return point ? *point : (AppearPoint){.position = def->start, .facing = player->body.facing};
}

void player_teleport(Player *player, const MapDef *map, const Vec3 *position)
{
    int32_t old_area = player->map->def->area;
    player_interrupt(player, false);
    AppearPoint arrival = position
                              ? (AppearPoint){.position = *position, .facing = player->body.facing}
                              : arrival_on(player, map);
    player->body.facing = arrival.facing;
    player_leave_map(player);
    player_enter_map(player, (Place){map, arrival.position, INSIDE_OUTDOORS});
    player->appear_point = 0;
    if (!anyone_in_area(player->session, old_area))
        progress_wipe_region(&player->session->progress, old_area);
    player->entrance = player->respawn = player->body.position;
    player_undergo(player, INCIDENT_TELEPORTED, 0);
}

void player_warp(Player *player, const MapDef *map, const Vec3 *position)
{
    player->map->abandoned = player->map->seats == seat_bit(player->seat);
    player_teleport(player, map, position);
}

bool player_to_appear_point(Player *player, int32_t number)
{
    const AppearPoint *point = open_appear_point(player->map, number);
    if (!point)
        return false;
    player_interrupt(player, false);
    player->body.inside = INSIDE_OUTDOORS;
    player->body.facing = point->facing;
    body_place(&player->body, point->position, &player->map->space);
    player->respawn = point->position;
    player_undergo(player, INCIDENT_MOVED, 0);
    return true;
}

static void break_loop(Player *player)
{
    if (player_locks(player) & (LOCK_MESSAGE | LOCK_ITEM_PICKED))
        return; /* what they are in the middle of needs the map that they are on */
    PlayerRecord record = player_record(player);
    Place place = {player->map->def, player->respawn, player->body.inside};
    player->respawns_unrested = 0;
    if (!place_rescue(player->session, &record, &place))
        return;
    if (place.map != player->map->def)
        player_teleport(player, place.map, &place.feet);
    player->body.inside = place.inside;
    player->respawn = place.feet;
    if (place.inside == INSIDE_OUTDOORS)
        player->entrance = place.feet;
    player->unsaved = true;
}

void player_respawn(Player *player)
{
    if (is_corrected(player->session, CORRECTION_SAFE_PLACES) &&
        ++player->respawns_unrested > MOST_RESPAWNS_UNRESTED)
        break_loop(player);
    player->frames_rested = 0;
    body_place(&player->body, player->respawn, &player->map->space);
    player_undergo(player, INCIDENT_RESPAWNED, 0);
    player_cue(player, "respawn");
}
