/* An actor from a spawn table: how it walks, is talked to, hurt and defeated. */
#pragma once

#include "server/sim/features/actors/route.h"
#include "server/sim/script/commands.h"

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

extern const Behaviour ACTOR_BEHAVIOUR;
extern const CommandForm ACTOR_COMMANDS[];

static inline Actor *actor_state(const Entity *entity)
{
    return entity->own;
}

/* Deals `attacker`'s blow, if the actor can be hurt. At zero it is removed and drops an item. */
void actor_hurt(Entity *entity, Player *attacker, int32_t damage);

/* Puts it there at once. It goes on to the next point of its path. */
void actor_put(Entity *entity, Vec3 position);

void actor_follow(Entity *entity, const PathDef *path);
