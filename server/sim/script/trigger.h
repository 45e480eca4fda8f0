/* Sets off triggers, for a map or for each of its players. */
#pragma once

#include "server/content/script/trigger.h"
#include "server/sim/core/query.h"

typedef enum TriggerPhase {
    TRIGGER_WATCHING,
    TRIGGER_WAITING, /* for its delay and its `until` */
    TRIGGER_DONE,
} TriggerPhase;

/* All zeroes is one that has yet to fire. */
typedef struct TriggerState {
    /* For a map */
    TriggerPhase phase;
    int32_t frames_left;
    bool armed;

    /* For players */
    int32_t times;
    SeatSet served;   /* have set it off, and are still where they did */
    SeatSet in_area;  /* as of the last frame */
    SeatSet arriving; /* came into its area where `when` holds, and have yet to be free */
    int64_t rested_at;
} TriggerState;

LayoutOf trigger_layout;

/* For a map: false if it can do nothing until the map is next stirred. */
bool trigger_needs_polling(const Trigger *trigger, TriggerState *state, const Map *map);

/* For a map, each frame. Returns whether it fired. */
bool trigger_step(const Trigger *trigger, TriggerState *state, Map *map);

/* For a rule: the players who have come into its area, or left it, since it was last asked. */
SeatSet trigger_crossings(const Trigger *trigger, TriggerState *state, const Map *map);

/* Follows the players as they come and go, each frame: first this, and then trigger_is_due. */
void trigger_forget_absent(TriggerState *state, const Map *map);

/* Whether the player is where, or does what, sets it off. */
bool trigger_is_due(const Trigger *trigger, TriggerState *state, const Player *player);

/* Whether it is enabled, and the player is free. */
bool trigger_is_ready(const Trigger *trigger, const TriggerState *state, const Player *player);

/* One of these follows when it is due. `caller` may be NULL. */
void trigger_fire(const Trigger *trigger, TriggerState *state, Player *player, Entity *caller);
void trigger_miss(const Trigger *trigger, TriggerState *state, const Player *player);
