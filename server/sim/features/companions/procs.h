/* When a companion's abilities fire. What they do here is play a clip and a sound. */
#pragma once

#include "server/sim/features/companions/animator.h"

typedef struct Procs {
    int64_t ready_at[MAX_COMPANION_ABILITIES]; /* the frame at which each may next fire */
    int32_t ticks_walked;                      /* since the last footstep */
} Procs;

/* Starts the timers, and fires what fires on being chosen. */
void procs_start(Procs *procs, Animator *animator, Player *owner);

/* Fires timers and footsteps. */
void procs_step(Procs *procs, Animator *animator, Player *owner, bool owner_moved);

void procs_notice(Procs *procs, Animator *animator, Player *owner, Proc proc, int32_t damage);
