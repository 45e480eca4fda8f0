/* What a client sees of its map.
 *
 * Entities come and go by ordered events, which describe them in full. Snapshots add a row for
 * each one that is awake, so whatever rests costs nothing. */
#pragma once

#include <stddef.h>

#include "base/shape.h"
#include "protocol/model/limits.h"
#include "protocol/motion/body.h"
#include "protocol/motion/clip.h"

/* A player's entity id is their seat plus one, on every map. */
static inline int32_t seat_entity(int seat)
{
    return seat + 1;
}

typedef enum EntityKind {
    ENTITY_OTHER,
    ENTITY_PLAYER,
    ENTITY_ITEM,
    ENTITY_SPRING,
    ENTITY_NPC,
    ENTITY_DOOR,
    ENTITY_EXIT,
    ENTITY_HAZARD,
    ENTITY_GATE,
    ENTITY_COIL,
    ENTITY_BEEMERANG,
    ENTITY_ZONE,
    ENTITY_ACTOR,
    ENTITY_COMPANION,
    ENTITY_WATER,
    ENTITY_OBJECT,
    ENTITY_ARROW,
    ENTITY_PLATE,
    ENTITY_SWITCH,
    ENTITY_CRATE,
} EntityKind;
extern const char *const ENTITY_KIND_NAMES[];

typedef enum Pose {
    POSE_IDLE,
    POSE_WALK,
    POSE_RISE,
    POSE_FALL,
    POSE_ITEM_GET,
} Pose;

enum {
    MARK_HIDDEN = 1 << 0,   /* not to be drawn */
    MARK_HELD = 1 << 1,     /* an item that a player holds up */
    MARK_BLINKING = 1 << 2, /* an item that is about to expire */
    MARK_TRAPPED = 1 << 3,  /* an item in a coil, and the coil that holds it */
    MARK_PAUSED = 1 << 4,   /* a player in a menu */
    MARK_INERT = 1 << 5,    /* a hazard, candle or water that is off */
    MARK_SWIMMING = 1 << 6, /* a player in shallow water, and their companion */
    MARK_TALKS = 1 << 7,    /* an actor that can be talked to */
    MARK_ON = 1 << 8,       /* a plate that is pressed, or a switch that is on */
};

/* Each is also the name of the player's container that holds what is worn there. */
typedef enum Worn {
    WORN_NOWHERE,
    WORN_WEAPON,
    WORN_TORSO,
    WORN_LEGGINGS,
    WORN_SHOES,
    WORN_OFF_HAND,
    WORN_COUNT,
} Worn;
extern const char *const WORN_NAMES[];

typedef struct WornItem {
    Worn slot;
    const char *item;
    const char *color; /* of its material, or NULL */
} WornItem;

/* An entity as an event describes it. */
typedef struct EntityInfo {
    int32_t id;
    EntityKind kind;
    const char *name;
    const char *item; /* an item's catalogue id */
    const char *look; /* an asset's name, for clients that have art */
    const char *color;
    Vec3 position;
    Vec3 size;
    Vec3 offset; /* from `position` to where the box of `size` stands */
    int32_t facing, pose, marks, inside;
    int32_t pitch, roll;        /* an actor's, in degrees */
    int32_t health, max_health; /* of an actor that can be hurt */
    const char *companion;      /* a companion's id, which names its clip table */
    int32_t owner;              /* a companion's player */
    ClipState clip;
    Schedule schedule;   /* a platform's */
    LIST(WornItem) worn; /* a player's */
} EntityInfo;

/* Rows round positions to this many subunits, which makes a walker's change fit in one byte. */
enum { ROW_GRAIN = 60 };

/* An awake entity in a snapshot. Every member is an int32_t. */
typedef struct EntityRow {
    int32_t id;
    int32_t x, y, z; /* in ROW_GRAIN */
    int32_t facing, pose, marks, inside;
    ClipState clip; /* a companion's */
} EntityRow;

/* What a snapshot tells a client of its own player, exactly. Every member is an int32_t. */
typedef struct SelfState {
    int32_t command; /* the number of the last command that `body` includes */
    int32_t visit;   /* matches the `map` event of the map that the snapshot shows */
    Body body;
} SelfState;

/* One player's view at one frame. */
typedef struct View {
    int64_t frame;
    SelfState self;
    const EntityRow *rows; /* in rising order of id */
    size_t row_count;
} View;
