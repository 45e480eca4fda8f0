/* What a feature brings to the rules. The core calls on features only through this table, in the
 * order of server/sim/features.def. Any member may be left out. */
#pragma once

#include "server/sim/core/state.h"

/* What can befall a player that other features may care about. */
typedef enum Incident {
    INCIDENT_INTERRUPTED, /* whatever ability they were using is cancelled */
    INCIDENT_JOLTED,      /* the same, but what they have thrown flies on */
    INCIDENT_INTERACTED,
    INCIDENT_HURT, /* this and the next two have the damage as their amount */
    INCIDENT_HIT,
    INCIDENT_SLEW,
    INCIDENT_RESPAWNED,
    INCIDENT_MOVED,      /* to another place on their map */
    INCIDENT_TELEPORTED, /* to any map, afresh */
    INCIDENT_SCRIPT_ENDED,
} Incident;

typedef struct Hooks {
    /* A session: taking in a saved record, which returns whether it was the feature's; once all are
     * in; listing them again; and just before a step's changes are told and saved. */
    bool (*restore)(Session *session, const SaveRecord *record);
    void (*restored)(Session *session);
    void (*list)(const Session *session, RecordArray *records);
    void (*step_ending)(Session *session);
    /* In its first step, before anyone has joined. */
    void (*start)(Session *session);

    /* A map: before its entities are placed, each frame before they are stepped, and before it is
     * dropped. */
    void (*load_map)(Map *map);
    void (*step_map)(Map *map);
    void (*unload_map)(Map *map);

    /* A player joins: before anything is told; after the catalogue; once they are on their map; and
     * last of all, to take up what they had been doing. */
    void (*load_player)(Player *player, const PlayerRecord *saved);
    void (*greet)(const Player *player);
    void (*joined)(Player *player, const PlayerRecord *saved);
    void (*resume)(Player *player, const PlayerRecord *saved);
    void (*save_player)(const Player *player, PlayerRecord *record);

    /* After they have been told of a map, and before they are taken off it. */
    void (*entered)(const Player *player);
    void (*leaving)(Player *player);
    /* They cannot wait any longer: first to start what was about to, and then to finish all. */
    void (*hurry)(Player *player);
    void (*settle)(Player *player);

    /* Each command: once the body has moved, and again once its buttons have acted. */
    void (*command)(Player *player, Command command);
    void (*commanded)(Player *player);
    /* Each frame: before the sensors that they overlap are touched, and after. */
    void (*carry)(Player *player);
    void (*step_player)(Player *player);
    /* Ignores the requests that are not its own. */
    void (*request)(Player *player, const Request *request);
    /* Returns whether it takes the interact button, before any entity is asked. */
    bool (*interact)(Player *player);
    void (*incident)(Player *player, Incident incident, int32_t amount);

    /* The locks that it holds on them. They are worked out, so none can outlast its reason. */
    int32_t (*locks)(const Player *player);
    bool (*is_holding_up)(const Player *player);
    void (*describe)(const Player *player, EntityInfo *info);
    /* Returns how much of a blow gets through. */
    int32_t (*absorb)(Player *player, int32_t damage);
} Hooks;

typedef enum Owner { OF_SESSION, OF_MAP, OF_PLAYER, OWNER_COUNT } Owner;

typedef struct Feature {
    LayoutOf *parts[OWNER_COUNT];       /* what it keeps for each, which starts as zeroes */
    const Behaviour *const *behaviours; /* of the types that maps can place */
    const CommandForm *commands;        /* each table ends with a row of zeroes */
    const TermForm *terms;
    Hooks on;
    size_t offsets[OWNER_COUNT]; /* of its parts, set as the features are gathered */
} Feature;

#define BEHAVIOURS(...) ((const Behaviour *const[]){__VA_ARGS__, NULL})

enum { MAX_FEATURES = 32, HOOK_COUNT = sizeof(Hooks) / sizeof(void (*)(void)) };

/* Every feature, gathered once. Each list ends with a NULL. */
typedef struct Features {
    const Feature *all[MAX_FEATURES + 1];
    const Feature *with_hook[HOOK_COUNT][MAX_FEATURES + 1];
    Layout parts[OWNER_COUNT];
    LayoutMember part_members[OWNER_COUNT][MAX_FEATURES + 1];
} Features;

/* `features` starts as zeroes. */
void features_add(Features *features, const char *name, Feature *feature);

/* Zeroed room for every feature's part. */
void *features_new_parts(const Session *session, Owner owner);

/* One that no feature is for just stands there. */
const Behaviour *features_behaviour(const Session *session, const EntityDef *def);

#define PART(owner, kind, feature) ((void *)((char *)(owner)->parts + (feature).offsets[kind]))

/* Loops over the features that have a hook. */
#define EACH_FEATURE(feature, session, hook)                                                    \
    for (const Feature *const *                                                                 \
             next_feature =                                                                     \
                (session)->features->with_hook[offsetof(Hooks, hook) / sizeof(void (*)(void))], \
            *feature;                                                                           \
         (feature = *next_feature++);)

#define CALL_FEATURES(session, hook, ...) \
    EACH_FEATURE (called, session, hook)  \
    called->on.hook(__VA_ARGS__)
