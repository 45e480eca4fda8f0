/* How a companion moves after its anchor. It passes through everything. */
#pragma once

#include "server/sim/features/companions/anchor.h"

typedef enum Perch { PERCH_NONE, PERCH_APPROACHING, PERCH_SITTING } Perch;

/* A straight run to where the anchor was. */
typedef struct Glide {
    Vec3 from, to;
    int32_t ticks, ticks_gone; /* it is under way while these differ */
} Glide;

typedef struct Motion {
    Vec3 position; /* without the offsets of motion_shown_at */
    int32_t direction, facing;
    bool moving;
    Glide glide;
    int32_t ticks_rested; /* since the last glide */
    int32_t ticks_still;  /* that the owner has stood, while they are the anchor */
    double cycle;         /* how much of the Period has gone; an orbit takes two */
    Perch perch;
} Motion;

/* At rest on its owner. */
Motion motion_start(const CompanionDef *def, const Player *owner);

void motion_step(Motion *motion, const CompanionDef *def, const Player *owner, bool owner_moved,
                 const Anchor *anchor);

Vec3 motion_shown_at(const Motion *motion, const CompanionDef *def);

/* The key of the override clip that the motion asks for, or NULL. */
const char *motion_clip_key(const Motion *motion, const CompanionDef *def);
