/* How the entities of a live map differ from those of its blueprint. */
#pragma once

#include "protocol/model/blueprint.h"

typedef LIST(EntityInfo) PlacedEntities; /* a blueprint's, in order of id */

/* A walk through both in order of id. Set `placed` and leave the rest zero. */
typedef struct Comparison {
    PlacedEntities placed;
    size_t next;
    ARRAY(int32_t) omitted;
    ARRAY(EntityInfo) others; /* those that the blueprint does not stand for */
} Comparison;

/* An entity that comes out of order, as when a step describes it again, is among the others. */
void comparison_add(Comparison *comparison, const EntityInfo *entity);

/* Omits those of the blueprint that never came. */
void comparison_finish(Comparison *comparison);

void comparison_free(Comparison *comparison);
