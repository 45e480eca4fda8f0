/* The map that the player is on, and what is on it. All zeroes is no map. */
#pragma once

#include "client-sample/lib/motion/track.h"
#include "protocol/model/blueprint.h"
#include "springberry.h"

typedef struct SceneryEntity {
    SbEntity shown; /* what moves is filled in from the track when it is asked for */
    Track track;
    SbSprite sprite; /* likewise */
    SbWorn worn[WORN_COUNT];
    char texts[];
} SceneryEntity;

/* Most of a large map is never seen to move, and is kept only as rows of its blueprint. */
typedef struct Presence {
    int32_t id;
    uint32_t row;
    SceneryEntity *tracked; /* NULL while it is as that row has it */
} Presence;

typedef struct Scenery {
    bool loaded;
    bool stale; /* it came over an earlier link, and is kept only to be looked at */
    int32_t visit, own_entity;
    SbMap map;
    SbCollider *colliders; /* room to show the terrain's, made when one is first asked for */
    Terrain terrain;
    Collider *moving; /* the terrain's, where they were last heard to be */
    Gait gait;
    bool *exists; /* by entity id, as far as colliders name them */
    size_t exists_count;
    Blueprint blueprint; /* the map's, if it has one, without its colliders */
    int64_t blueprint_frame;
    SbEntity *untracked;      /* room to show its rows, likewise made when first needed */
    Arena arena;              /* holds all of the above */
    ARRAY(Presence) entities; /* in rising order of id */
} Scenery;

/* Takes in a `map`, `entities` or `vanished` event, and ignores any other. */
void scenery_apply_event(Scenery *scenery, const Event *event, int32_t own_entity);

/* Gives a map that has just come all that its blueprint holds. */
void scenery_furnish(Scenery *scenery, const Blueprint *blueprint, int64_t frame);

/* NULL if it is not on the map. */
Presence *scenery_find(const Scenery *scenery, int32_t id);

/* NULL also if it is not tracked. A player, a companion and a moving solid always are. */
SceneryEntity *scenery_find_tracked(const Scenery *scenery, int32_t id);

/* As the public header shows them. */
const SbEntity *scenery_show_untracked(Scenery *scenery, const Presence *presence);
SbCollider *scenery_show_collider(Scenery *scenery, size_t index);

/* Whether the view is of this visit to this map, and not of the one before or after. */
bool scenery_shows(const Scenery *scenery, const View *view);

/* Notes, of known entities, where a view that the scenery shows has them. */
void scenery_apply_view(Scenery *scenery, const View *view, bool coasts);

static inline Space scenery_space(const Scenery *scenery)
{
    return (Space){&scenery->terrain, scenery->exists, scenery->moving, scenery->gait};
}

void scenery_free(Scenery *scenery);
