/* Doors, exits and respawn zones. */
#pragma once

#include "server/content/entity_def.h"

typedef struct DoorDef {
    int32_t to_inside;
    Vec3 enter_to, leave_to;
} DoorDef;

typedef struct ExitDef {
    const struct MapDef *map;
    bool walks_in;
    Vec3 walk_in;          /* on the exit's own map */
    Vec3 arrive, walk_out; /* on `map`; the same point if there is no walk */
    int32_t jump_height;   /* above 0, the way out is a JumpTo */
} ExitDef;

typedef struct ZoneDef {
    bool has_point; /* without one, the respawn point follows the player */
    Vec3 point;
} ZoneDef;

ENTITY_TYPE(DOOR_READER, DoorDef, as_door)
ENTITY_TYPE(EXIT_READER, ExitDef, as_exit)
ENTITY_TYPE(ZONE_READER, ZoneDef, as_zone)
