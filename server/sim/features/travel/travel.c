#include "server/sim/features/travel/travel.h"

#include "server/sim/core/party.h"
#include "server/sim/core/place.h"
#include "server/sim/features/abilities/ability.h"
#include "server/sim/features/actors/tables.h"
#include "server/sim/features/travel/hazard.h"

enum {
    APPEARING_FRAMES = 24,
    QUICK_RESPAWN_FRAMES = 60,
    RESPAWNS_UNTIL_ENTRANCE = 4,
    FRAMES_TO_REST = 10, /* long enough to get away, unlike the moment before a spring fires */
};

static void begin(Player *player, TravelPhase phase, const EntityDef *via, int32_t frames)
{
    player->travel.phase = phase;
    player->travel.via = via;
    player->travel.frames_left = frames;
    player->unsaved = true;
}

/* Makes where the player stands their respawn point, and frees them. */
static void finish(Player *player)
{
    begin(player, TRAVEL_NONE, NULL, 0);
    player->respawn = player->body.position;
    player->travel.in_doorway = true;
}

static Vec3 end_of_move(const Body *body)
{
    return body->mode == BODY_STEERED ? body->position : body->to;
}

static bool anyone_in_area(const Session *session, int32_t area)
{
    for (SeatSet left = session->seated; left;)
        if (take_player(session, &left)->map->def->area == area)
            return true;
    return false;
}

static const AppearPoint *open_appear_point(const Map *map, int32_t number)
{
    ARRAY_EACH (const AppearPoint, point, map->def->tables.appear_points)
        if (point->number == number && row_gate_is_open(map, &point->gate))
            return point;
    return NULL;
}

AppearPoint travel_start_point(Session *session)
{
    const World *world = session->world;
    const AppearPoint *point =
        world->start_is_given ? NULL : open_appear_point(map_for(session, world->start_map), 0);
    return point ? *point : (AppearPoint){.position = world->start_position};
}

Vec3 travel_entry_point(Session *session, const MapDef *map)
{
    const AppearPoint *point = open_appear_point(map_for(session, map), 0);
    return point ? point->position : map->start;
}

static AppearPoint arrival_on(const Player *player, const MapDef *def)
{
    const Map *map = map_for(player->session, def);
    const AppearPoint *point = open_appear_point(map, player->travel.appear_point);
    point = point ? point : open_appear_point(map, 0);
    return point ? *point : (AppearPoint){.position = def->start, .facing = player->body.facing};
}

void travel_teleport(Player *player, const MapDef *map, const Vec3 *position)
{
    int32_t old_area = player->map->def->area;
    ability_cancel(player, false);
    if (position) {
        party_change_map(player, map, *position);
    } else {
        AppearPoint arrival = arrival_on(player, map);
        player->body.facing = arrival.facing;
        party_change_map(player, map, arrival.position);
    }
    player->travel.appear_point = 0;
    if (!anyone_in_area(player->session, old_area))
        progress_wipe_region(&player->session->progress, old_area);
    finish(player);
    player->entrance = player->respawn;
    player->travel.respawns_in_a_row = 0;
}

void travel_warp(Player *player, const MapDef *map, const Vec3 *position)
{
    player->map->abandoned = player->map->seats == seat_bit(player->seat);
    travel_teleport(player, map, position);
}

bool travel_to_appear_point(Player *player, int32_t number)
{
    const AppearPoint *point = open_appear_point(player->map, number);
    if (!point)
        return false;
    ability_cancel(player, false);
    player->body.inside = INSIDE_OUTDOORS;
    player->body.facing = point->facing;
    body_place(&player->body, point->position, &player->map->space);
    finish(player);
    return true;
}

void travel_move_inside(Player *player, const Entity *door, bool walk)
{
    const DoorDef *def = &door->def->door;
    Body *body = &player->body;
    bool entering = body->inside == INSIDE_OUTDOORS;
    ability_cancel(player, false);
    body->inside = entering ? def->to_inside : INSIDE_OUTDOORS;
    if (walk)
        body_walk_to(body, entering ? def->enter_to : def->leave_to);
    /* Already now, because the old point belongs to the other side of the door. */
    player->respawn = end_of_move(body);
    begin(player, TRAVEL_DOOR, NULL, 0);
    player_show(player, "door", body->inside, NULL);
}

static void cross(Player *player, const EntityDef *via)
{
    travel_warp(player, via->exit.map, &via->exit.arrive);
    player->respawn = player->entrance = via->exit.walk_out;
    begin(player, TRAVEL_APPEARING, via, APPEARING_FRAMES);
}

void travel_take_exit(Player *player, const EntityDef *exit)
{
    player_show(player, "exit", 0, exit->exit.map->id);
    if (!exit->exit.walks_in) {
        cross(player, exit);
        return;
    }
    ability_cancel(player, false);
    body_walk_to(&player->body, exit->exit.walk_in);
    begin(player, TRAVEL_LEAVING, exit, 0);
}

static void come_out(Player *player, const EntityDef *via)
{
    if (via->exit.jump_height)
        body_fly_to(&player->body, via->exit.walk_out, via->exit.jump_height, MULTIPLIER_ONE);
    else
        body_walk_to(&player->body, via->exit.walk_out);
    begin(player, TRAVEL_ARRIVING, via, 0);
}

void travel_escape_hazard(Player *player, const EntityDef *hazard, int32_t frames)
{
    Travel *travel = &player->travel;
    bool quick = player->session->outbox.frame - travel->respawned_at < QUICK_RESPAWN_FRAMES;
    travel->respawns_in_a_row = quick ? travel->respawns_in_a_row + 1 : 1;
    ability_cancel(player, false);
    begin(player, TRAVEL_RESPAWNING, hazard, frames);
}

/* The respawn point itself seems to be in a hazard. */
static bool is_caught_in_a_loop(const Travel *travel)
{
    return travel->respawns_in_a_row >= RESPAWNS_UNTIL_ENTRANCE;
}

static void break_loop(Player *player)
{
    PlayerRecord record = travel_destination(player);
    Place place = {player->map->def, player->respawn, player->body.inside};
    player->travel.respawns_unrested = 0;
    if (!place_rescue(player->session, &record, &place))
        return;
    if (place.map != player->map->def)
        travel_teleport(player, place.map, &place.feet);
    player->body.inside = place.inside;
    player->respawn = place.feet;
    if (place.inside == INSIDE_OUTDOORS)
        player->entrance = place.feet;
    player->unsaved = true;
}

void travel_respawn(Player *player)
{
    if (is_corrected(player->session, CORRECTION_SAFE_PLACES) &&
        ++player->travel.respawns_unrested > RESPAWNS_UNTIL_ENTRANCE)
        break_loop(player);
    player->travel.frames_rested = 0;
    body_place(&player->body, player->respawn, &player->map->space);
    player->travel.in_doorway = true;
    player_cue(player, "respawn");
}

static void respawn(Player *player)
{
    Travel *travel = &player->travel;
    if (is_caught_in_a_loop(travel)) {
        player->respawn = player->entrance;
        player->body.inside = INSIDE_OUTDOORS;
        travel->respawns_in_a_row = 0;
    }
    hazard_return_entities(player->map, travel->via);
    travel_respawn(player);
    travel->respawned_at = player->session->outbox.frame;
    finish(player);
}

static void advance(Player *player)
{
    Travel *travel = &player->travel;
    if (player->body.mode != BODY_STEERED || --travel->frames_left > 0)
        return;
    switch (travel->phase) {
    case TRAVEL_LEAVING:
        cross(player, travel->via);
        break;
    case TRAVEL_APPEARING:
        come_out(player, travel->via);
        break;
    case TRAVEL_ARRIVING:
        player->entrance = player->body.position;
        finish(player);
        break;
    case TRAVEL_DOOR:
        finish(player);
        break;
    case TRAVEL_RESPAWNING:
        respawn(player);
        break;
    case TRAVEL_NONE:
        break;
    }
}

static void touch_sensors(Player *player)
{
    Map *map = player->map;
    int32_t visit = player->visit;
    player->travel.touched_door = false;
    SpaceQuery query = space_query(&map->space, body_box(&player->body), player->body.inside);
    for (const Collider *found; (found = space_next(&query));) {
        Entity *entity = found->kind == COLLIDER_SENSOR ? map_entity(map, found->entity) : NULL;
        if (entity && entity->behaviour->touch)
            entity->behaviour->touch(entity, player);
        if (player->visit != visit)
            return;
    }
    player->travel.in_doorway &= player->travel.touched_door;
}

void travel_step(Player *player)
{
    if (player->travel.phase != TRAVEL_NONE)
        advance(player);
    player->swimming = false;
    if (player->map->def->has_sensors)
        touch_sensors(player);
    Travel *travel = &player->travel;
    if (travel->respawns_unrested && player->body.grounded && !player_locks(player) &&
        ++travel->frames_rested == FRAMES_TO_REST)
        travel->respawns_unrested = 0;
}

PlayerRecord travel_destination(const Player *player)
{
    const Travel *travel = &player->travel;
    PlayerRecord record = {.name = player->name,
                           .map = player->map->def->id,
                           .position = end_of_move(&player->body),
                           .inside = player->body.inside,
                           .respawn = player->respawn,
                           .entrance = player->entrance,
                           .companion = player->companion_id};
    if (travel->phase == TRAVEL_LEAVING || travel->phase == TRAVEL_APPEARING) {
        record.map = travel->via->exit.map->id;
        record.position = record.respawn = record.entrance = travel->via->exit.walk_out;
        record.inside = INSIDE_OUTDOORS;
    } else if (travel->phase == TRAVEL_RESPAWNING && is_caught_in_a_loop(travel)) {
        record.position = record.respawn = record.entrance;
        record.inside = INSIDE_OUTDOORS;
    } else if (travel->phase == TRAVEL_RESPAWNING) {
        record.position = record.respawn;
    }
    return record;
}
