/* Finding somewhere for a player whose place has gone or become deadly. */
#pragma once

#include "server/sim/core/state.h"

typedef struct Place {
    const MapDef *map;
    Vec3 feet;
    int32_t inside;
} Place;

/* Whether a player who is let go there is clear of solids, and comes down on ground or a spring
 * without meeting a hazard. */
bool place_is_bearable(Session *session, Place place);

/* Replaces `place` with somewhere to stand, and tells the operator: where the player has been,
 * close by, or where the map or the world starts. False, changing nothing, if there is none. */
bool place_rescue(Session *session, const PlayerRecord *player, Place *place);
