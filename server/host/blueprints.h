/* The blueprints of a world's large maps, compressed once so that no tick has to. */
#pragma once

#include "protocol/model/blueprint.h"
#include "protocol/model/request.h"
#include "server/content/world.h"
#include "server/host/comparison.h"

typedef struct PackedBlueprint {
    PlacedEntities placed;
    BlueprintHash hash;
    const char *data;
} PackedBlueprint;

typedef struct Blueprints Blueprints;

/* It may run on any thread. `world` must outlive every use of them. */
Blueprints *blueprints_make(const World *world);
void blueprints_free(Blueprints *blueprints);

/* Puts the blueprints that a join names in `held`. */
void blueprints_read_join(const JoinRequest *join, HeldBlueprints *held);

/* NULL if that map has none, or they are another world's. */
const PackedBlueprint *blueprints_find(const Blueprints *blueprints, const World *world,
                                       const char *map);
