/* The entities that decide where on which map a player is: doors, exits, zones and hazards. */
#pragma once

#include "base/shape.h"
#include "base/vec.h"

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

typedef enum HazardType {
    HAZARD_SPIKES,
    HAZARD_SAND_FUNNEL,
    HAZARD_WATER,
    HAZARD_HOLE,
    HAZARD_WALKABLE_SPIKE,
    HAZARD_HONEY,
    HAZARD_TEMP_FIRE,
} HazardType;
extern const char *const HAZARD_NAMES[];

typedef struct HazardDef {
    HazardType type;
    int32_t toggle_frames; /* of a temp_fire */
    bool player_only;
    LIST(int32_t) respawn_entities; /* ids of items */
} HazardDef;
