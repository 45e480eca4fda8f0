/* Platforms, which go round a route. The route itself is on the entity's collider. */
#pragma once

#include "server/content/entity_def.h"

typedef struct PlatformDef {
    Query runs; /* it moves only while this holds */
} PlatformDef;

ENTITY_TYPE(PLATFORM_READER, PlatformDef, as_platform)
