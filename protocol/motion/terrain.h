/* The collision world: a map's fixed boxes in a spatial index. It never changes once built, so
 * every session on a map shares one, and clients build the same from the `map` message. */
#pragma once

#include <stddef.h>

#include "base/arena.h"
#include "base/shape.h"
#include "base/vec.h"

/* Values of `inside`, which is otherwise an interior's index. */
enum { INSIDE_OUTDOORS = -1, INSIDE_EVERYWHERE = -2 };

static inline bool insides_meet(int32_t a, int32_t b)
{
    return a == b || a == INSIDE_EVERYWHERE || b == INSIDE_EVERYWHERE;
}

typedef enum ColliderKind {
    COLLIDER_SENSOR, /* notices bodies without affecting their movement */
    COLLIDER_SOLID,
    COLLIDER_SPRING,
    COLLIDER_MOVING, /* a solid that stands wherever its entity is; queries find it as a solid */
} ColliderKind;

typedef enum SpringTrigger {
    SPRING_ON_TOUCH,
    SPRING_WHEN_FALLING,
    SPRING_NEVER,
} SpringTrigger;

enum { MULTIPLIER_ONE = 1000 };

typedef struct Spring {
    Vec3 position;
    SpringTrigger trigger;
    bool from_above; /* ignores a body that is not higher than `position` */
    int32_t speed;   /* of a straight launch; 0 is the body's own jump speed */
    bool jump_to;    /* flies a player to `target` instead */
    Vec3 target;
    int32_t arc;        /* how far the flight's Bezier control point is raised */
    int32_t multiplier; /* divides the flight's time; MULTIPLIER_ONE is 1 */
} Spring;

/* A straight, steady move from where the leg before it ended. The first follows the last. */
typedef struct Leg {
    Vec3 to;
    int32_t frames; /* at least 1 */
} Leg;

typedef LIST(Leg) Legs;

/* A platform stands `phase` frames into its route until the time `since`, then runs for `frames`.
 */
typedef struct Schedule {
    int32_t since, phase, frames;
} Schedule;

typedef struct Collider {
    Box box;
    ColliderKind kind;
    int32_t inside;
    int32_t entity; /* it counts only while this entity exists; 0 is always */
    Spring spring;
    int32_t ramp;      /* not 0 for a step of a ramp, and the same for all of its steps */
    Legs route;        /* a moving solid that has one is a platform: see platform.h */
    Schedule schedule; /* a platform's, in a space */
    const char *look;  /* for drawing: a material's name, or NULL */
    const char *color; /* for drawing: "#rrggbb", or NULL */
} Collider;

enum { MAX_MOVING_SOLIDS = 128 }; /* on one map */

typedef struct Terrain {
    const Collider *colliders;
    size_t count;
    const struct TerrainNode *nodes;
    size_t node_count;
    const Collider *moving; /* kept out of the index: as solids, where they start */
    size_t moving_count;
    bool has_platforms, has_ramps, has_springs;
} Terrain;

/* Indexes `colliders`, which the terrain borrows. */
Terrain terrain_build(const Collider *colliders, size_t count, Arena *arena);

/* How a world's players move. All zeroes is the usual way. */
typedef struct Gait {
    int32_t walk_speed, jump_speed;
    bool no_jump;
} Gait;

/* A terrain as one session has it now. */
typedef struct Space {
    const Terrain *terrain;
    const bool *exists;     /* by entity id, for every id that a collider names */
    const Collider *moving; /* the terrain's, where they are now; NULL if none has moved */
    Gait gait;
} Space;

/* Whether the collider counts for something that is in `inside`. */
static inline bool space_has(const Space *space, const Collider *collider, int32_t inside)
{
    return insides_meet(collider->inside, inside) &&
           (collider->entity == 0 || space->exists[collider->entity]);
}

/* The one of `moving`, a copy of the terrain's, that belongs to an entity. NULL if none does. */
Collider *moving_solid_of(const Terrain *terrain, Collider *moving, int32_t entity);

static inline void collider_stand_at(Collider *collider, Vec3 feet)
{
    collider->box = box_standing(feet, vec_sub(collider->box.max, collider->box.min));
}

/* Visits, in a fixed order, the existing colliders that overlap a box as seen from one inside:
 *
 *     SpaceQuery query = space_query(space, box, inside);
 *     for (const Collider *found; (found = space_next(&query));) ...
 */
typedef struct SpaceQuery {
    const Space *space;
    Box box;
    int32_t inside;
    size_t node; /* past the last, it counts on through the moving solids */
} SpaceQuery;

static inline SpaceQuery space_query(const Space *space, Box box, int32_t inside)
{
    return (SpaceQuery){space, box, inside, 0};
}

const Collider *space_next(SpaceQuery *query);
