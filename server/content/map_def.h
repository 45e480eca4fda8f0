/* A map and the entities placed on it. */
#pragma once

#include "server/content/actors/actor_def.h"
#include "server/content/passage_def.h"
#include "server/content/script/lines.h"

enum {
    NO_SLOT = -1,
    NO_EVENT = -1,
    NO_TIMER = -1,
    MAX_REACH = 10 * UNIT, /* from which anything can be interacted with */
    MAX_PLACED_ENTITIES = 50000,
    FIRST_PLACED_ID = MAX_SEATS + 1, /* entity i of a map has the id FIRST_PLACED_ID + i */
};

typedef enum PlacedType {
    PLACED_ITEM, /* crystal berries too */
    PLACED_SPRING,
    PLACED_COIL,
    PLACED_DOOR, /* DoorSameMap */
    PLACED_EXIT, /* DoorOtherMap */
    PLACED_RESPAWN_ZONE,
    PLACED_HAZARD,
    PLACED_GATE,
    PLACED_NPC,
    PLACED_TRIGGER,
    PLACED_ACTOR,
    PLACED_WATER,
    PLACED_OBJECT, /* a chest, desk or resource */
} PlacedType;

/* From where the detector medal senses a hidden item. */
typedef enum Detection { DETECT_ANYWHERE, DETECT_NEARBY, DETECT_NEVER } Detection;

typedef struct PickupDef {
    const ItemDef *item;
    ItemType type;      /* where it goes, which a placement may choose against the catalogue */
    int32_t berry_slot; /* or NO_SLOT */
    bool fixed;         /* hangs where it is placed instead of falling */
    bool uncatchable;   /* the beemerang passes through it */
    int32_t event;      /* starts once it is collected, or NO_EVENT */
    int32_t timer;      /* frames until it expires, or NO_TIMER */
    Detection detection;
    ItemStack instance; /* its count, material and durability; with a count of 0, a new one */
} PickupDef;

/* A plain pickup, with no slot, event or timer. */
static inline PickupDef pickup_def(const ItemDef *item, ItemType type)
{
    return (PickupDef){item, type, NO_SLOT, .event = NO_EVENT, .timer = NO_TIMER};
}

typedef struct ObjectDef {
    const char *id; /* names it in the save, and is unique on its map */
    const ItemDef *item;
    const ItemDef *material; /* or NULL */
    /* The rest is for chests. */
    const char *container; /* "MAP/ID", or "storage" for one that opens the party's storage */
    bool locked;
    const ItemDef *key;   /* or NULL */
    ItemAmounts contents; /* what it starts with */
} ObjectDef;

typedef struct CoilDef {
    int32_t item; /* the id of the entity that it holds, or 0 */
    Vec3 offset;  /* of that item from the coil */
    int32_t flag; /* set when it lets go, or NO_SLOT */
} CoilDef;

/* One way for a speaker to open. */
typedef struct Greeting {
    int32_t flag; /* that it needs; negative for none */
    int32_t animation;
    Script script;
} Greeting;

typedef LIST(Greeting) Greetings;

typedef struct NpcDef {
    Greetings greetings;
    int32_t radius;
    bool has_save_point;
    Vec3 save_point;
} NpcDef;

typedef LIST(int32_t) FlagList;

typedef struct EntityDef {
    PlacedType type;
    const char *name, *look, *color; /* each may be NULL */
    Vec3 position;
    Vec3 size;
    Box box; /* of that size, standing on `position` unless `boxcol` moves it */
    int32_t facing;
    int32_t inside;
    int32_t activation_flag; /* NO_SLOT if the file gives none, or one that is not above 0 */
    int32_t regional_flag;   /* or NO_SLOT */
    FlagList requires, limit;
    Query condition; /* that must hold for it to exist */
    union {
        PickupDef pickup;
        struct {
            Spring spring;
            int32_t spring_door; /* the id of the door that its flight passes, or 0 */
        };
        DoorDef door;
        ExitDef exit;
        ZoneDef zone;
        HazardDef hazard;
        CoilDef coil;
        NpcDef npc;
        ObjectDef object;
        ActorDef actor;
        Script trigger;
    };
} EntityDef;

typedef struct MapDef {
    const char *id; /* its file's name without the ending */
    const char *name;
    int32_t area;
    Vec3 start; /* where a warp without a position ends */
    bool start_is_given;
    bool has_sensors;
    bool has_conditions; /* some entity has a `condition` */
    int32_t y_limit;     /* whatever falls below it is put back */
    LIST(EntityDef) entities;
    Lines lines;
    MapTables tables;
    Terrain terrain; /* its solids, and the box of every entity that has one */
} MapDef;

/* The index of the first entity with that name, matched loosely, or -1. */
int32_t map_entity_named(const MapDef *map, const char *name);

/* The path with that name, or else one that matches it loosely, or NULL. */
const PathDef *map_path_named(const MapDef *map, const char *name);
