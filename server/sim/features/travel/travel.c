#include "server/sim/features/travel/travel.h"

#include "server/content/entities/door.h"
#include "server/content/entities/hazard.h"
#include "server/sim/core/layouts.h"
#include "server/sim/core/map.h"
#include "server/sim/core/player.h"
#include "server/sim/core/teleport.h"

enum {
    APPEARING_FRAMES = 24,
    QUICK_RESPAWN_FRAMES = 60,
    RESPAWNS_UNTIL_ENTRANCE = 4,
};

static void begin(Player *player, TravelPhase phase, const EntityDef *via, int32_t frames)
{
    travel_of(player)->phase = phase;
    travel_of(player)->via = via;
    travel_of(player)->frames_left = frames;
    player->unsaved = true;
}

/* Makes where the player stands their respawn point, and frees them. */
static void finish(Player *player)
{
    begin(player, TRAVEL_NONE, NULL, 0);
    player->respawn = player->body.position;
    travel_of(player)->in_doorway = true;
}

void travel_move_inside(Player *player, const Entity *door, bool walk)
{
    const DoorDef *def = as_door(door->def);
    Body *body = &player->body;
    bool entering = body->inside == INSIDE_OUTDOORS;
    player_interrupt(player, false);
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
    player_warp(player, as_exit(via)->map, &as_exit(via)->arrive);
    player->respawn = player->entrance = as_exit(via)->walk_out;
    begin(player, TRAVEL_APPEARING, via, APPEARING_FRAMES);
}

void travel_take_exit(Player *player, const EntityDef *exit)
{
    player_show(player, "exit", 0, as_exit(exit)->map->id);
    if (!as_exit(exit)->walks_in) {
        cross(player, exit);
        return;
    }
    player_interrupt(player, false);
    body_walk_to(&player->body, as_exit(exit)->walk_in);
    begin(player, TRAVEL_LEAVING, exit, 0);
}

static void come_out(Player *player, const EntityDef *via)
{
    if (as_exit(via)->jump_height)
        body_fly_to(&player->body, as_exit(via)->walk_out, as_exit(via)->jump_height,
                    MULTIPLIER_ONE);
    else
        body_walk_to(&player->body, as_exit(via)->walk_out);
    begin(player, TRAVEL_ARRIVING, via, 0);
}

void travel_escape_hazard(Player *player, const EntityDef *hazard, int32_t frames)
{
    Travel *travel = travel_of(player);
    bool quick = player->session->outbox.frame - travel->respawned_at < QUICK_RESPAWN_FRAMES;
    travel->respawns_in_a_row = quick ? travel->respawns_in_a_row + 1 : 1;
    player_interrupt(player, false);
    begin(player, TRAVEL_RESPAWNING, hazard, frames);
}

/* The respawn point itself seems to be in a hazard. */
static bool is_caught_in_a_loop(const Travel *travel)
{
    return travel->respawns_in_a_row >= RESPAWNS_UNTIL_ENTRANCE;
}

static void respawn(Player *player)
{
    Travel *travel = travel_of(player);
    if (is_caught_in_a_loop(travel)) {
        player->respawn = player->entrance;
        player->body.inside = INSIDE_OUTDOORS;
        travel->respawns_in_a_row = 0;
    }
    ARRAY_EACH (const int32_t, id, as_hazard(travel->via)->respawn_entities) {
        Entity *entity = map_entity(player->map, *id);
        if (entity && entity->behaviour->send_back)
            entity->behaviour->send_back(entity);
    }
    player_respawn(player);
    travel->respawned_at = player->session->outbox.frame;
    finish(player);
}

static void advance(Player *player)
{
    Travel *travel = travel_of(player);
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

static void carry(Player *player)
{
    Travel *travel = travel_of(player);
    if (travel->phase != TRAVEL_NONE)
        advance(player);
    travel->touched_door = false;
    travel->visit = player->visit;
}

static void leave_doorway(Player *player)
{
    Travel *travel = travel_of(player);
    if (player->map->def->has_sensors && player->visit == travel->visit)
        travel->in_doorway &= travel->touched_door;
}

static void catch_fall(Player *player)
{
    if (player->body.position.y < player->map->def->y_limit && player->body.mode != BODY_FLYING &&
        travel_of(player)->phase != TRAVEL_RESPAWNING)
        player_respawn(player);
}

static void undergo(Player *player, Incident incident, int32_t amount)
{
    (void)amount;
    if (incident == INCIDENT_RESPAWNED)
        travel_of(player)->in_doorway = true;
    if (incident == INCIDENT_MOVED || incident == INCIDENT_TELEPORTED)
        finish(player);
    if (incident == INCIDENT_TELEPORTED)
        travel_of(player)->respawns_in_a_row = 0;
}

static void load(Player *player, const PlayerRecord *saved)
{
    (void)saved;
    travel_of(player)->in_doorway = true;
}

static void save(const Player *player, PlayerRecord *record)
{
    const Travel *travel = travel_of(player);
    if (travel->phase == TRAVEL_LEAVING || travel->phase == TRAVEL_APPEARING) {
        record->map = as_exit(travel->via)->map->id;
        record->position = record->respawn = record->entrance = as_exit(travel->via)->walk_out;
        record->inside = INSIDE_OUTDOORS;
    } else if (travel->phase == TRAVEL_RESPAWNING && is_caught_in_a_loop(travel)) {
        record->position = record->respawn = record->entrance;
        record->inside = INSIDE_OUTDOORS;
    } else if (travel->phase == TRAVEL_RESPAWNING) {
        record->position = record->respawn;
    }
}

static int32_t locks(const Player *player)
{
    return travel_of(player)->phase == TRAVEL_NONE ? 0 : LOCK_MINIPAUSE;
}

/* clang-format off */
static LAYOUT(travel_layout, Travel,
    MEMBER(phase), MEMBER(via, DEFINITION(entity_def_name)), MEMBER(frames_left), MEMBER(in_doorway),
    MEMBER(touched_door), MEMBER(visit), MEMBER(respawns_in_a_row), MEMBER(respawned_at),
    MEMBER(zone_frames), MEMBER(zone_seen_at));
/* clang-format on */

Feature TRAVEL_FEATURE = {
    .parts[OF_PLAYER] = travel_layout,
    .behaviours = BEHAVIOURS(&DOOR_BEHAVIOUR, &EXIT_BEHAVIOUR, &HAZARD_BEHAVIOUR, &ZONE_BEHAVIOUR),
    .on = {.load_player = load,
           .save_player = save,
           .commanded = catch_fall,
           .carry = carry,
           .step_player = leave_doorway,
           .incident = undergo,
           .locks = locks},
};
