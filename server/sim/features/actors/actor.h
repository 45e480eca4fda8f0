/* An actor from a spawn table: how it walks, is talked to, hurt and defeated. */
#pragma once

#include "server/sim/core/state.h"
#include "server/sim/features/actors/route.h"

struct Entity;

enum { NO_QUARRY = -1 };

typedef struct Actor {
    Route route;
    int32_t speed; /* its kind's, kept here so that a step along a path reads nothing else */
    int32_t health;
    int quarry;   /* the seat of the player whom it chases, or NO_QUARRY */
    int32_t fall; /* subunits a frame; 0 on the ground */
    bool sprung;  /* from a launch until it lands */
    bool on_spring;
} Actor;

extern const struct Behaviour ACTOR_BEHAVIOUR;

/* Has a map's actors look round, ten times a second, and wake or sleep by what they find. */
void actors_step(Map *map);

/* Deals `attacker`'s blow, if the actor can be hurt. At zero it is removed and drops an item. */
void actor_hurt(struct Entity *entity, Player *attacker, int32_t damage);

/* Puts it there at once. It goes on to the next point of its path. */
void actor_put(struct Entity *entity, Vec3 position);

void actor_follow(struct Entity *entity, const PathDef *path);
