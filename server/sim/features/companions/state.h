/* The whole of a companion, for companion.c and for tests. */
#pragma once

#include "server/sim/core/entity.h"
#include "server/sim/features/companions/companion.h"
#include "server/sim/features/companions/motion.h"
#include "server/sim/features/companions/procs.h"

struct Companion {
    const CompanionDef *def;
    Player *owner;
    Entity *entity;      /* NULL between maps, and while the map has no room */
    Vec3 owner_position; /* these three as of the last step */
    int32_t owner_visit, owner_inside;
    Anchor anchor;
    const char *anchor_keys[ANCHOR_NPC + 1]; /* by mode; NULL for the owner */
    Motion motion;
    Animator animator;
    Procs procs;
    Arena arena;
};
