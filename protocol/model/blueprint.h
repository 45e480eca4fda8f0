/* A large map as a new game finds it, which a client is sent once, compressed, and keeps.
 * See "Blueprints" in docs/client/protocol.md. */
#pragma once

#include "protocol/model/event.h"

#define BLUEPRINTS_FEATURE "blueprints"
#define HELD_BLUEPRINT_PREFIX "blueprint:" /* among a join's features, before a hash */

enum {
    MAX_HELD_BLUEPRINTS = 8,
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

/* What the `data` of a BlueprintEvent unpacks to. */
typedef struct Blueprint {
    LIST(Collider) colliders;
    LIST(EntityInfo) entities;
} Blueprint;
extern const Shape BLUEPRINT_SHAPE;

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
