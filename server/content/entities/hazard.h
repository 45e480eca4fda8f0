/* Hazards, gates and shallow water, which belong to a map's geometry. */
#pragma once

#include "server/content/entity_def.h"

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

ENTITY_TYPE(HAZARD_READER, HazardDef, as_hazard)
extern const struct EntityReader GATE_READER, WATER_READER;
