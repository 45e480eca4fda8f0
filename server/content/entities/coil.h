/* Coils, which hold an item until they are hit. */
#pragma once

#include "server/content/entity_def.h"

typedef struct CoilDef {
    int32_t item; /* the id of the entity that it holds, or 0 */
    Vec3 offset;  /* of that item from the coil */
    int32_t flag; /* set when it lets go, or NO_SLOT */
} CoilDef;

ENTITY_TYPE(COIL_READER, CoilDef, as_coil)
