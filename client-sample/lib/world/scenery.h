/* The map that the player is on, and what is on it. All zeroes is no map. */
#pragma once

#include "client-sample/lib/motion/track.h"
#include "protocol/model/event.h"
#include "springberry.h"

typedef struct SceneryEntity {
    SbEntity shown; /* what moves is filled in from the track when it is asked for */
    Track track;
    SbSprite sprite; /* likewise */
    SbWorn worn[WORN_COUNT];
    char texts[];
} SceneryEntity;

typedef struct Scenery {
    bool loaded;
    bool stale; /* it came over an earlier link, and is kept only to be looked at */
    int32_t visit, own_entity;
    SbMap map;
    SbCollider *colliders; /* the terrain's, as the public header shows them */
    Terrain terrain;
    Collider *moving; /* the terrain's, where they were last heard to be */
    Gait gait;
    bool *exists; /* by entity id, as far as colliders name them */
    size_t exists_count;
    Arena arena;                     /* holds all of the above */
    ARRAY(SceneryEntity *) entities; /* in rising order of id */
} Scenery;

/* Takes in a `map`, `entities` or `vanished` event, and ignores any other. */
void scenery_apply_event(Scenery *scenery, const Event *event, int32_t own_entity);

/* NULL if it is not on the map. */
SceneryEntity *scenery_find(const Scenery *scenery, int32_t id);

/* Whether the view is of this visit to this map, and not of the one before or after. */
bool scenery_shows(const Scenery *scenery, const View *view);

/* Notes, of known entities, where a view that the scenery shows has them. */
void scenery_apply_view(Scenery *scenery, const View *view);

static inline Space scenery_space(const Scenery *scenery)
{
    return (Space){&scenery->terrain, scenery->exists, scenery->moving, scenery->gait};
}

void scenery_free(Scenery *scenery);
