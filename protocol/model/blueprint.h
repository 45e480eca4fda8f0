/* A large map as a new game finds it, which a client is sent once, compressed, and keeps.
 * See "Blueprints" in docs/client/protocol.md. */
#pragma once

#include "base/error.h"
#include "protocol/model/event.h"

#define BLUEPRINTS_FEATURE "blueprints"
#define HELD_BLUEPRINT_PREFIX "blueprint:" /* among a join's features, before a hash */

enum {
    MAX_HELD_BLUEPRINTS = 8,
    MAX_BLUEPRINT_MAP_BYTES = 16 * 1024 * 1024, /* with each row counted as its pattern */
    BLUEPRINT_HASH_BYTES = 16,
    BLUEPRINT_HASH_DIGITS = 2 * BLUEPRINT_HASH_BYTES,
};

typedef struct BlueprintHash {
    char text[BLUEPRINT_HASH_DIGITS + 1];
} BlueprintHash;

/* The blueprints that a client holds, the latest used first. Both ends keep this list in the same
 * way, so the server knows what to leave out. All zeroes is an empty one. */
typedef struct HeldBlueprints {
    BlueprintHash hashes[MAX_HELD_BLUEPRINTS];
    size_t count;
} HeldBlueprints;

bool blueprint_hash_is_valid(const char *text);

/* Puts a valid hash first, which may push out the last. Returns whether it was held already. */
bool held_blueprints_use(HeldBlueprints *held, const char *hash);

/* A row is a pattern's index, and then `min` and `max`, or `id` and `position`. */
enum { COLLIDER_ROW = 7, ENTITY_ROW = 5 };

/* What the `data` of a BlueprintEvent unpacks to. Things that differ only in where they are share a
 * pattern. On the wire, each number is given less the one above it in the row before. */
typedef struct Blueprint {
    LIST(Collider) collider_patterns;
    LIST(EntityInfo) entity_patterns;
    LIST(int32_t) colliders, entities; /* their rows, end to end */
} Blueprint;
extern const Shape BLUEPRINT_SHAPE;

/* These change the rows in place, to and from their form on the wire. The second also checks them,
 * and the size of the map that they make. */
void blueprint_to_wire(Blueprint *blueprint);
bool blueprint_from_wire(Blueprint *blueprint, Error *error);

static inline size_t blueprint_collider_count(const Blueprint *blueprint)
{
    return blueprint->colliders.count / COLLIDER_ROW;
}

static inline size_t blueprint_entity_count(const Blueprint *blueprint)
{
    return blueprint->entities.count / ENTITY_ROW;
}

/* These borrow their pattern's texts and lists. Entities are in rising order of id. */
static inline Collider blueprint_collider(const Blueprint *blueprint, size_t index)
{
    const int32_t *row = &blueprint->colliders.items[index * COLLIDER_ROW];
    Collider collider = blueprint->collider_patterns.items[row[0]];
    collider.box = (Box){{row[1], row[2], row[3]}, {row[4], row[5], row[6]}};
    return collider;
}

static inline EntityInfo blueprint_entity(const Blueprint *blueprint, size_t index)
{
    const int32_t *row = &blueprint->entities.items[index * ENTITY_ROW];
    EntityInfo entity = blueprint->entity_patterns.items[row[0]];
    entity.id = row[1];
    entity.position = (Vec3){row[2], row[3], row[4]};
    return entity;
}

typedef enum BlueprintEventType { NOT_A_BLUEPRINT, BLUEPRINT_EVENT } BlueprintEventType;

/* Completes the `map` event that follows. It is no Event, since only the link's ends know of it. */
typedef struct BlueprintEvent {
    BlueprintEventType type;
    int64_t frame;
    const char *hash;
    const char *data;      /* NULL if the client holds it */
    LIST(int32_t) omitted; /* the ids of its entities that are gone or differ, in rising order */
} BlueprintEvent;
extern const Shape BLUEPRINT_EVENT_SHAPE;

/* Those of event.c, from which a blueprint is made. */
extern const Shape COLLIDER_SHAPE, ENTITY_SHAPE;
