/* A thing on a loaded map other than a player, and the behaviour that its type gives it. */
#pragma once

#include "server/sim/core/state.h"
#include "server/sim/features/abilities/beemerang.h"
#include "server/sim/features/actors/actor.h"
#include "server/sim/features/items/fixtures/desk_state.h"
#include "server/sim/features/items/gear/arrow.h"
#include "server/sim/features/pickups/item.h"

typedef struct Entity Entity;

typedef struct Strike {
    StrikeKind kind;
    Player *player;
    Entity *missile; /* what hit, if it was thrown */
    int32_t damage;
    struct Refusal *refusal; /* for STRIKE_WEAPON: where a target says why it gave nothing */
} Strike;

/* One type of entity. Any function may be NULL. */
typedef struct Behaviour {
    EntityKind kind;
    bool in_grid; /* it can be found with map_near */
    /* A further condition for a placed one to exist. */
    bool (*may_exist)(const Map *map, const EntityDef *def);
    /* Sets up a placed one, whose common members are filled in. */
    void (*place)(Entity *entity);
    /* Runs just before it is removed. */
    void (*vanish)(Entity *entity);
    /* Runs each frame while it is awake. */
    void (*step)(Entity *entity);
    /* Runs each frame that a player overlaps its sensor collider. */
    void (*touch)(Entity *entity, Player *player);
    /* How near a player must be to interact with it, which needs `in_grid`; and what that does. */
    int32_t (*reach)(const Entity *entity);
    void (*interact)(Entity *entity, Player *player);
    /* Runs when a player stops having it open, for whatever reason: see items/opened.h. */
    void (*closed)(Entity *entity, Player *player);
    /* Takes a hit on its box. Returns whether that turns a missile back. */
    bool (*strike)(Entity *entity, Strike strike);
    /* Adds to what clients are told of it. */
    void (*describe)(const Entity *entity, EntityInfo *info);
} Behaviour;

const Behaviour *behaviour_of(const EntityDef *def);

struct Entity {
    int32_t id;
    const Behaviour *behaviour;
    Map *map;
    const EntityDef *def; /* NULL if it was made while playing */
    Vec3 position;        /* change it with entity_move */
    int32_t facing, pose, marks, inside;
    bool awake;
    bool unseen;      /* clients are told nothing of it */
    bool spent;       /* placed and used up: gone until the map loads again */
    bool undescribed; /* clients have yet to hear of a change */
    bool doomed;      /* it goes as soon as nobody holds it */
    int holders;      /* pickups and dialogues under way that need it to stay */
    int64_t removed_at;
    Entity *next_in_cell;
    union {
        Item item;
        SeatSet served;      /* a trigger's: those who have set it off and are still in it */
        int32_t fire_frames; /* since a temp_fire last went on or off */
        Beemerang beemerang;
        const struct Companion *companion;
        Actor actor;
        Desk desk;
        int64_t regrows_at; /* a spent resource's frame */
        Arrow arrow;
    };
};

bool entity_exists(const Entity *entity);

void entity_move(Entity *entity, Vec3 position);

/* An awake entity is stepped and is in snapshots; a sleeping one costs nothing. */
void entity_wake(Entity *entity);
void entity_sleep(Entity *entity);

/* Has the entity described afresh at the end of the step: for any change while it sleeps, and for
 * one that snapshots do not carry. */
void entity_changed(Entity *entity);

/* To clients, it vanishes or appears. */
void entity_set_unseen(Entity *entity, bool unseen);

/* Removes it. Its memory stays valid for as long as its map is loaded. */
void entity_remove(Entity *entity);

/* While it is held, an entity stays even if its conditions stop being met. */
void entity_hold(Entity *entity);
void entity_release(Entity *entity);
void entity_remove_when_released(Entity *entity);

/* Tells everyone on its map of a sound or effect. */
void entity_cue(const Entity *entity, const char *name);

EntityInfo entity_info(const Entity *entity);
