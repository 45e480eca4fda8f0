/* Actors, and the rest of what a map's tables define. Lengths are already scaled to subunits. */
#pragma once

#include "server/content/entity_def.h"
#include "server/content/script/trigger.h"

enum { NO_ROOM = -1, DROP_COLUMNS = 20 };

/* Some `cond_type`s ask whether a room's candles are lit or its water is running. */
typedef enum ActorRole { ROLE_CREATURE, ROLE_CANDLE, ROLE_WATER } ActorRole;

/* What the world says a `name` is. */
typedef struct ActorKind {
    const char *id, *name, *look, *color;
    Vec3 size;
    int32_t speed;  /* subunits a frame */
    int32_t health; /* 0 if it cannot be hurt */
    bool hostile;
    int32_t damage, sight;
    bool flies; /* through solids, and without falling */
    bool minor; /* does not count when a condition asks whether a room's enemies are dead */
    ActorRole role;
    bool starts_off; /* a candle or water; while off it has MARK_INERT */
    Script says;     /* empty if it cannot be talked to */
} ActorKind;

typedef struct RoomDef {
    int32_t number;
    Box bounds;
    bool lit;       /* when the map is loaded */
    int32_t inside; /* the interior that its actors are in */
} RoomDef;

/* A path file with its railinfo row. A Bezier path has been flattened into short straight legs. */
typedef struct PathDef {
    const char *name;
    LIST(Vec3) points;
    LIST(Vec3) anchors;         /* the file's own points */
    int32_t speed;              /* 0 for the actor's own */
    const struct PathDef *next; /* or NULL */
} PathDef;

/* One row of itemappeartable. NULL is nothing. */
typedef struct DropTable {
    const ItemDef *items[DROP_COLUMNS];
} DropTable;

/* A characterinfo row. It is placed after the map's own entities, with its CodeName as its name. */
typedef struct ActorDef {
    const ActorKind *kind;
    Query gate;             /* its row counts */
    const Trigger *release; /* lets it in, for good; NULL if it waits for nothing */
    int32_t room;           /* or NO_ROOM */
    const PathDef *path;    /* or NULL */
    const char *create_name;
    int32_t pitch, roll; /* dir_x and dir_z, in degrees */
    int32_t event_set;
    const DropTable *drops; /* or NULL */
    int32_t message;        /* msg_no */
    bool stands_still, invisible, stays;
} ActorDef;

ENTITY_TYPE(ACTOR_READER, ActorDef, as_actor)

typedef struct AppearPoint {
    int32_t number;
    Query gate;
    bool in_blackout;
    Vec3 position;
    int32_t facing;
} AppearPoint;

/* An eventinfo row. */
typedef struct AreaEventDef {
    Trigger trigger;
    int32_t event;
    const char *character; /* the kind of actor that must be alive, or NULL */
} AreaEventDef;

typedef struct MapTables {
    double scale; /* units for each of the tables' own */
    LIST(RoomDef) rooms;
    LIST(PathDef) paths;
    LIST(AppearPoint) appear_points;
    LIST(Trigger) observers;
    LIST(AreaEventDef) events;
    bool has_twins; /* the blackout swaps its rows for those of the `teiden` tables */
    size_t first_actor, actor_count; /* among the map's entities */
} MapTables;
