/* Plates, zones and switches, which queries ask about by name, and crates. */
#pragma once

#include "server/content/entity_def.h"

typedef struct PlateDef {
    int32_t weight; /* how many players or crates it takes */
} PlateDef;

typedef struct SwitchDef {
    bool stays_on; /* only a script can turn it off */
} SwitchDef;

ENTITY_TYPE(PLATE_READER, PlateDef, as_plate)
ENTITY_TYPE(SWITCH_READER, SwitchDef, as_switch)
extern const struct EntityReader NAMED_ZONE_READER, CRATE_READER;
