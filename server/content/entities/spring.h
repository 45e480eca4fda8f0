/* Springs. */
#pragma once

#include "server/content/entity_def.h"

typedef struct SpringDef {
    Spring launch;
    int32_t door; /* the id of the door that its flight passes, or 0 */
} SpringDef;

ENTITY_TYPE(SPRING_READER, SpringDef, as_spring)
