/* Moving a player without their steering: through doors and exits, and out of hazards. */
#pragma once

#include "server/sim/core/feature.h"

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
    int32_t visit;     /* as this frame began */
    int32_t respawns_in_a_row;
    int64_t respawned_at;
    int32_t zone_frames; /* on the ground in a respawn zone, up to the frame `zone_seen_at` */
    int64_t zone_seen_at;
} Travel;

extern Feature TRAVEL_FEATURE;
extern const Behaviour DOOR_BEHAVIOUR, EXIT_BEHAVIOUR, HAZARD_BEHAVIOUR, ZONE_BEHAVIOUR;

static inline Travel *travel_of(const Player *player)
{
    return PART(player, OF_PLAYER, TRAVEL_FEATURE);
}

/* MoveInside: from outdoors into the door's inside, and from any inside out. */
void travel_move_inside(Player *player, const Entity *door, bool walk);

void travel_take_exit(Player *player, const EntityDef *exit);

/* Returns the player to their respawn point after `frames`. */
void travel_escape_hazard(Player *player, const EntityDef *hazard, int32_t frames);
