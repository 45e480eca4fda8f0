/* The live state of a session: its players, its loaded maps and their entities. Features keep their
 * own in the `parts` of these, and an entity's type keeps its own in `own`. layouts.c describes
 * every member, which is all that copying, hashing and freeing need. */
#pragma once

#include "base/layout.h"
#include "base/random.h"
#include "protocol/model/request.h"
#include "server/content/world.h"
#include "server/sim/core/corrections.h"
#include "server/sim/core/inventory.h"

typedef struct Session Session;
typedef struct Player Player;
typedef struct Map Map;
typedef struct Entity Entity;
typedef ARRAY(Entity *) EntityArray;

typedef struct Strike {
    StrikeKind kind;
    Player *player;
    Entity *missile; /* what hit, if it was thrown */
    int32_t damage;
    struct Refusal *refusal; /* for STRIKE_WEAPON: where a target says why it gave nothing */
} Strike;

/* One type of entity. Any function may be NULL. */
typedef struct Behaviour {
    const struct EntityReader
        *type; /* of the definitions that it is for, if its feature lists it */
    EntityKind kind;
    LayoutOf *layout; /* of an entity's `own`, or NULL if it keeps nothing */
    bool in_grid;     /* it can be found with map_near */
    bool is_litter;   /* players can make any number, so the last of a map's ids are kept from it */
    bool waits_for_room; /* it is solid, so it appears only once no player is in its box */

    /* For a type whose definitions differ in kind: the behaviour that this one has instead. */
    const struct Behaviour *(*choose)(const EntityDef *def);
    /* Sets up a placed one, whose common members are filled in. */
    void (*place)(Entity *entity);
    /* Lets it be folded (see fold.h): fills in `own` as `place` does for one that it leaves asleep
     * where the map has it. That owns no memory, and the type has no `reach`. */
    void (*unfold)(Entity *entity);
    /* Runs just before it is removed. */
    void (*vanish)(Entity *entity);
    /* Runs each frame while it is awake. */
    void (*step)(Entity *entity);
    /* Runs each frame that a player overlaps its sensor collider. */
    void (*touch)(Entity *entity, Player *player);
    /* Runs once for each launch of a player by its spring collider. */
    void (*launched)(Entity *entity, Player *player, Vec3 touched_at);
    /* Whether nobody could stay in its collider. */
    bool (*is_deadly)(const Entity *entity);
    /* Has it go back to where the map has it. */
    void (*send_back)(Entity *entity);
    /* How near a player must be to interact with it, which needs `in_grid`; and what that does. */
    int32_t (*reach)(const Entity *entity);
    void (*interact)(Entity *entity, Player *player);
    /* Runs when a player stops having it open, for whatever reason. */
    void (*closed)(Entity *entity, Player *player);
    /* Takes a hit on its box. Returns whether that turns a missile back. */
    bool (*strike)(Entity *entity, Strike strike);
    /* Adds to what clients are told of it, and to its row of a snapshot. */
    void (*describe)(const Entity *entity, EntityInfo *info);
    ClipState (*clip)(const Entity *entity);
} Behaviour;

/* A thing on a loaded map other than a player. */
struct Entity {
    int32_t id;
    int holders; /* pickups and dialogues under way that need it to stay */
    const Behaviour *behaviour;
    Map *map;
    const EntityDef *def; /* NULL if it was made while playing */
    void *own;
    Vec3 position; /* change it with entity_move */
    int32_t facing, pose, marks, inside;
    bool awake;
    bool unseen;      /* clients are told nothing of it */
    bool spent;       /* placed and used up: gone until the map loads again */
    bool undescribed; /* clients have yet to hear of a change */
    bool doomed;      /* it goes as soon as nobody holds it */
    int64_t removed_at;
    int64_t rides_until; /* before this frame, something else is moving it: see entity_sleep */
};

/* A loaded map: the entities of one map as one session has them now. It is loaded when the first
 * player enters and dropped, with whatever lies loose on it, when the last has left. */
struct Map {
    Session *session;
    const MapDef *def;
    void *parts;
    SeatSet seats;
    bool abandoned; /* its last player has warped away, so nobody enters it again */
    bool stirred;   /* something on it that a condition may read has changed */
    bool awake_changed;
    Space space;
    ARRAY(bool) exists;     /* by entity id */
    ARRAY(Collider) moving; /* the space's, which entity_move keeps up */
    EntityArray placed;     /* NULL if folded or yet to exist: use map_placed */
    EntityArray loose;
    ARRAY(int32_t) cells;        /* the first id in each of the grid's buckets, or 0 */
    ARRAY(int32_t) next_in_cell; /* by entity id */
    EntityArray awake;           /* in rising order of id */
    EntityArray woken;           /* to join `awake` */
    EntityArray undescribed;
    ARRAY(int32_t) kept_out; /* the indexes of those that are waiting for room */
    EntityArray near;        /* see map_near */
    ARRAY(EntityRow) rows;
    int64_t rows_frame;
};

enum { SCRATCH_SLOTS = 2 };

/* A player's own flagvar and flagstring of one number: see variables.h. */
typedef struct Scratch {
    int32_t number;
    const ItemDef *item; /* that the number stands for, if it is known */
    char *text;
} Scratch;

struct Player {
    Session *session;
    Map *map;
    void *parts;
    const char *name;
    int seat;
    int32_t visit; /* counts the maps entered */
    Body body;
    int32_t marks; /* from the sensors that they touch */
    bool paused;
    bool untimed;              /* they have made no command since they came among platforms */
    bool unsaved;              /* their record is to be saved at the end of the step */
    int64_t blocked_until;     /* see player_block */
    Vec3 respawn;              /* `lastpos` */
    Vec3 entrance;             /* `lastloadzone` */
    int32_t respawns_unrested; /* since they last stood free on the ground */
    int32_t frames_rested;     /* since the last of those */
    int32_t appear_point;      /* for the next warp */
    Scratch scratch[SCRATCH_SLOTS];
};

struct Session {
    const World *world;
    const struct Features *features;
    void *parts;
    int32_t rules; /* their version */
    bool is_trial; /* a copy in which the rules look ahead, and which is then thrown away */
    bool started;  /* it has been stepped */
    SeatSet seated;
    Player *seats[MAX_SEATS]; /* NULL where free */
    ARRAY(Map *) maps;        /* the loaded ones */
    Random random;
    Outbox outbox;
    Progress progress;
    Inventory inventory;
    ARRAY(PlayerRecord) members; /* everyone who has played here, as last saved */
    RecordArray strays;          /* saved records that this world has no place for */
    Pool texts;
};

static inline bool is_corrected(const Session *session, Correction correction)
{
    return session->rules >= (int32_t)correction;
}

/* Takes the lowest seat out of `seats`, which must all be taken, and returns its player:
 *
 *     for (SeatSet left = map->seats; left;) {
 *         Player *player = take_player(session, &left);
 */
static inline Player *take_player(const Session *session, SeatSet *seats)
{
    int seat = __builtin_ctz(*seats);
    *seats &= *seats - 1;
    return session->seats[seat];
}

/* Tells everyone on the map. */
static inline void map_announce(const Map *map, const Event *event)
{
    outbox_announce(&map->session->outbox, map->seats, event);
}
