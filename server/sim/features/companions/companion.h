/* A player's companion: a loose entity that follows them from map to map. docs/make/companions.md
 * has the rules. */
#pragma once

#include "server/content/companions/companion_def.h"
#include "server/sim/core/feature.h"
#include "server/sim/features/companions/motion.h"
#include "server/sim/features/companions/procs.h"

typedef struct Companion {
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
    Pool clips; /* the animator's table, and the keys */
} Companion;

typedef struct Company {
    Companion *companion; /* or NULL */
    const char *id;       /* as saved, even if the world has no such companion */
} Company;

extern Feature COMPANIONS_FEATURE;

static inline Company *company_of(const Player *player)
{
    return PART(player, OF_PLAYER, COMPANIONS_FEATURE);
}

/* Gives the player the companion with this id, which must outlast them, in place of any other.
 * NULL is none. An id that the world lacks is kept, and reported. */
void companion_choose(Player *player, const char *id);
