/* A session's progress as plain records.
 *
 * One vocabulary serves everywhere: a save is a list of records, a change is a record that
 * replaces the one with the same key, and clients mirror the save from the same records. A record
 * that is false, zero or empty means the same as no record. */
#pragma once

#include <stdint.h>

#include "base/shape.h"
#include "base/vec.h"

typedef struct ItemStack {
    const char *item; /* the catalogue's string id */
    int32_t count;
    const char *material; /* the id of what it is made of, or NULL */
    int32_t durability;   /* what is left; 0 if it never wears out */
    const char *contents; /* for a bag that has been opened: the name of its container */
} ItemStack;

extern const Shape ITEM_STACK_SHAPE;

typedef enum RecordType {
    RECORD_UNKNOWN,
    RECORD_MONEY,
    RECORD_FLAG,
    RECORD_REGIONAL_FLAG,
    RECORD_BERRY_FLAG,
    RECORD_FLAGVAR,
    RECORD_FLAGSTRING,
    RECORD_PLAYER,
    RECORD_CONTAINER,
    RECORD_BLACKOUT,
    RECORD_OBJECT,
    RECORD_GROUND,
    RECORD_LATCH,
    RECORD_TIMER,
    RECORD_SCENE,
    RECORD_NAMED,
} RecordType;

/* What a world can give a name to. */
typedef enum SlotKind {
    SLOT_UNKNOWN,
    SLOT_FLAG,
    SLOT_REGIONAL_FLAG,
    SLOT_BERRY,
    SLOT_VARIABLE,
    SLOT_EVENT, /* which has no value to save */
    SLOT_KIND_COUNT,
} SlotKind;

extern const char *const SLOT_KIND_NAMES[]; /* of those that are saved */

/* A flag or variable by its name. */
typedef struct NamedRecord {
    SlotKind kind;    /* key */
    int32_t area;     /* key, for a regional flag only */
    const char *name; /* key */
    int32_t value;    /* 1 for a flag that is on */
    bool numbered;    /* only told to clients: it repeats the record of a numbered slot */
} NamedRecord;

typedef struct PlayerRecord {
    const char *name; /* key */
    const char *map;
    Vec3 position;
    int32_t inside;
    Vec3 respawn;               /* `lastpos` */
    Vec3 entrance;              /* `lastloadzone` */
    int32_t health, max_health; /* 0 until they have played */
    const char *companion;      /* its id, or NULL */
    int32_t max_stamina;        /* 0 until they have played */
    int64_t rested_at;          /* the frame from which stamina is full: see stamina.h */
    const char *owed_event;     /* of an item that they have, if it has yet to start; or NULL */
} PlayerRecord;

typedef struct ContainerRecord {
    const char *player;     /* key; NULL if the party shares it */
    const char *name;       /* key: bag, key, medal, storage... */
    LIST(ItemStack) stacks; /* all of its contents, in order */
} ContainerRecord;

/* A chest, desk or resource that stands in a map. */
typedef struct ObjectRecord {
    const char *map, *id; /* key */
    const char *item;
    bool locked;       /* a chest */
    int32_t remaining; /* what is left of a resource, or a desk's unburnt fuel */
    int64_t until;     /* the frame at which a resource grows back or a desk's fire goes out */
} ObjectRecord;

/* An item that was dropped or created on a map, and has no timer. Clients see only its entity. */
typedef struct GroundRecord {
    const char *map; /* key */
    int32_t id;      /* key */
    ItemStack stack; /* with a count of 0 once it is taken */
    int32_t type;    /* an ItemType */
    int32_t berry_slot;
    Vec3 position;
    Vec3 home; /* where it comes back to from out of reach */
    int32_t inside;
    bool fixed;             /* it hangs there */
    const char *berry_name; /* if its slot has only a name, whose number an edit may change */
} GroundRecord;

/* A truth that goes by a name instead of a slot. Clients see only what follows from it. */
typedef struct LatchRecord {
    const char *kind; /* key: "switch", "lock" or "rule" */
    const char *map;  /* key; NULL for a rule of the whole world */
    const char *name; /* key */
    bool on;
} LatchRecord;

typedef struct TimerRecord {
    const char *name; /* key */
    int32_t frames;   /* its whole length; 0 once it is stopped */
    int64_t until;    /* the frame at which it runs out */
} TimerRecord;

/* Commands that are left to run. Those after a part with a `test`, up to the next, are run instead
 * of the others if its answer is no longer `held`. */
typedef struct ScenePart {
    const char *test; /* a query or a command; or NULL */
    bool held;
    const char *script;
} ScenePart;

/* The place of a script that has changed the save and has yet to end. Clients are not sent it. */
typedef struct SceneRecord {
    const char *player; /* key; NULL for a map's own */
    int32_t number;     /* key; 0 for the player's dialogue */
    const char *map;
    int32_t caller;      /* an entity's id, or 0 */
    bool claimed, leads; /* see server/sim/script/assumptions.h */
    int64_t origin;      /* tells whether the world still has the script */
    LIST(ScenePart) parts;
} SceneRecord;

typedef struct SaveRecord {
    RecordType type;
    union {
        int32_t money;
        bool blackout;
        struct {
            int32_t area; /* key, for a regional flag only */
            int32_t slot; /* key */
            bool on;
        } flag; /* a flag, regional flag or berry flag */
        struct {
            int32_t slot; /* key */
            int32_t value;
        } flagvar;
        struct {
            int32_t slot; /* key */
            const char *text;
        } flagstring;
        PlayerRecord player;
        ContainerRecord container;
        LatchRecord latch;
        TimerRecord timer;
        ObjectRecord object;
        NamedRecord named;
        SceneRecord scene;
        GroundRecord ground;
    };
} SaveRecord;

typedef LIST(SaveRecord) SaveRecords;
extern const Shape SAVE_RECORD_SHAPE;

/* Whether `b` would replace `a`. */
bool record_same_key(const SaveRecord *a, const SaveRecord *b);

/* Whether the record means the same as having none. */
bool record_is_blank(const SaveRecord *record);

/* One gain or loss. For any item, and for money, the changes add up to what the session holds. */
typedef struct LedgerEntry {
    const char *player;    /* who caused it; NULL if no player did */
    const char *kind;      /* "money", "item", "berry" or "ground" */
    const char *item;      /* the item gained, lost, or picked up as money; or NULL */
    const char *container; /* where an item went or came from, for "ground" a map; or NULL */
    int32_t change;
    const char *reason; /* "pickup", "script"... */
} LedgerEntry;

extern const Shape LEDGER_ENTRY_SHAPE;

/* All that one session changed in one frame. It is saved whole or not at all. */
typedef struct SaveBatch {
    int64_t frame;
    SaveRecords records;
    LIST(LedgerEntry) ledger;
} SaveBatch;

extern const Shape SAVE_BATCH_SHAPE;
