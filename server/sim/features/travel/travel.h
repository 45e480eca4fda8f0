/* Moving a player without their steering: through doors and exits, by warps, and out of hazards. */
#pragma once

#include "server/sim/core/entity.h"

typedef enum TravelPhase {
    TRAVEL_NONE,
    TRAVEL_DOOR,       /* going into or out of an inside */
    TRAVEL_LEAVING,    /* walking into an exit */
    TRAVEL_APPEARING,  /* standing on the new map while it fades in */
    TRAVEL_ARRIVING,   /* walking or jumping out of the exit */
    TRAVEL_RESPAWNING, /* caught by a hazard */
} TravelPhase;

typedef struct Travel {
    TravelPhase phase;    /* any but TRAVEL_NONE holds LOCK_MINIPAUSE */
    const EntityDef *via; /* the exit or hazard */
    int32_t frames_left;
    bool in_doorway;   /* was put on a door or exit; none fires until the player has stepped off */
    bool touched_door; /* in this frame */
    int32_t respawns_in_a_row;
    int64_t respawned_at;
    int32_t respawns_unrested; /* since the player last stood free on the ground */
    int32_t frames_rested;     /* since the last of those */
    int32_t zone_frames;       /* on the ground in a respawn zone, up to the frame `zone_seen_at` */
    int64_t zone_seen_at;
    int32_t appear_point; /* for the next warp */
} Travel;

/* Moves the player to a map at once. Without a position they appear at the chosen appear point,
 * or failing that at appear point 0, or at the map's `start`. */
void travel_teleport(Player *player, const MapDef *map, const Vec3 *position);

/* The same as scripts and exits do it: a map that it leaves empty loads afresh, even if that is
 * where it leads. */
void travel_warp(Player *player, const MapDef *map, const Vec3 *position);

/* Moves the player within their map. False if no appear point of that number is open. */
bool travel_to_appear_point(Player *player, int32_t number);

/* MoveInside: from outdoors into the door's inside, and from any inside out. */
void travel_move_inside(Player *player, const Entity *door, bool walk);

void travel_take_exit(Player *player, const EntityDef *exit);

/* Returns the player to their respawn point after `frames`. */
void travel_escape_hazard(Player *player, const EntityDef *hazard, int32_t frames);

/* Puts the player at rest on their respawn point, or somewhere safe if that keeps sending them
 * back. */
void travel_respawn(Player *player);

/* Moves a journey along, and has the sensors that the player overlaps touched. */
void travel_step(Player *player);

/* The player as they will be when whatever is moving them has ended. This is what is saved, so
 * that nobody resumes halfway through a door or in a hazard. */
PlayerRecord travel_destination(const Player *player);

/* Where a warp to the map ends if it names no place. */
Vec3 travel_entry_point(Session *session, const MapDef *map);

/* Where a newcomer begins, on the world's first map. */
AppearPoint travel_start_point(Session *session);
