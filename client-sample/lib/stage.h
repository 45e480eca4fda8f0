/* The map that the player is on, and what is on it. All zeroes is no map. */
#pragma once

#include "protocol/model/event.h"
#include "springberry.h"

typedef struct Stage {
    bool loaded;
    int32_t visit;
    SbMap map;
    SbCollider *colliders; /* the terrain's, as the public header shows them */
    Terrain terrain;
    bool *exists; /* by entity id, as far as colliders name them */
    size_t exists_count;
    Arena arena;                          /* holds all of the above */
    ARRAY(struct StageEntity *) entities; /* in rising order of id */
} Stage;

/* Takes in a `map`, `entities` or `vanished` event, and ignores any other. */
void stage_apply_event(Stage *stage, const Event *event);

/* Whether the view is of this visit to this map, and not of the one before or after. */
bool stage_shows(const Stage *stage, const View *view);

/* Moves known entities to where a view that the stage shows has them. */
void stage_apply_view(Stage *stage, const View *view, int32_t own_entity);

static inline Scene stage_scene(const Stage *stage)
{
    return (Scene){&stage->terrain, stage->exists};
}

void stage_free(Stage *stage);
