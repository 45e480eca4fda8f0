/* Chooses a companion's clip, and keeps its time. */
#pragma once

#include "server/sim/core/state.h"

/* What can ask for a clip, the strongest first. */
typedef enum Priority {
    PRIORITY_ONESHOT,
    PRIORITY_OVERRIDE,
    PRIORITY_SWIM,
    PRIORITY_ANCHOR,
    PRIORITY_DIRECTIONAL,
    PRIORITY_HOLD,
    PRIORITY_IDLE,
    PRIORITY_STANDING,
    PRIORITY_COUNT,
} Priority;

/* The draw that a priority has made among its key's clips. */
typedef struct Pick {
    const char *key; /* NULL while the priority asks for nothing */
    bool drawn, shown;
    size_t choice;
    int32_t nop_ticks; /* that are left of a Nop */
    /* The key's entry for `direction`, and its place in the table */
    const ClipDef *entry;
    int32_t direction, index;
} Pick;

typedef struct Animator {
    const CompanionDef *def;
    ClipTable table;
    Priority priority;   /* that is showing */
    int32_t step, timer; /* of the clip that `state` names */
    int32_t ticks_quiet; /* since either the companion or its owner moved */
    bool pauses_movement;
    ClipState state;
    Pick picks[PRIORITY_COUNT];
} Animator;

/* What the companion is doing in this tick. */
typedef struct Activity {
    const char *override_key, *anchor_key; /* each may be NULL */
    bool swimming, moving, owner_moving;
    int32_t direction;
} Activity;

Animator animator_start(const CompanionDef *def, Arena *arena);

/* Asks for one cycle of `key`, which must outlast the animator. */
void animator_play_once(Animator *animator, const char *key);

/* Conditions are tested for the `owner`. */
void animator_step(Animator *animator, const Activity *activity, Player *owner);
