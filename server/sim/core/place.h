/* Where a player can be put: appear points, and somewhere safe if their place is lost. */
#pragma once

#include "server/sim/core/state.h"

typedef struct Place {
    const MapDef *map;
    Vec3 feet;
    int32_t inside;
} Place;

const AppearPoint *open_appear_point(const Map *map, int32_t number); /* or NULL */

/* Where a warp to the map ends if it names no place. */
Vec3 place_entry_point(Session *session, const MapDef *map);

/* Where a newcomer begins, on the world's first map. */
AppearPoint place_start_point(Session *session);

/* Whether a player who is let go there is clear of solids, and comes down on ground or a spring
 * without meeting a hazard. */
bool place_is_bearable(Session *session, Place place);

/* Replaces `place` with somewhere to stand, and tells the operator: where the player has been,
 * close by, or where the map or the world starts. False, changing nothing, if there is none. */
bool place_rescue(Session *session, const PlayerRecord *player, Place *place);
