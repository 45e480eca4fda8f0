/* Everything that a server tells a client reliably and in order. See docs/client/protocol.md. */
#pragma once

#include "protocol/model/art.h"
#include "protocol/model/authoring.h"
#include "protocol/model/save.h"
#include "protocol/model/tiles.h"
#include "protocol/model/view.h"

/* Why a client was refused or sent away. The numbers are on the wire: only append. */
typedef enum Reason {
    REASON_UNKNOWN,
    REASON_VERSION,
    REASON_BAD_NAME,
    REASON_NAME_TAKEN,
    REASON_SESSION_FULL,
    REASON_SERVER_FULL,
    REASON_STORAGE,
    REASON_JOIN_TIMEOUT,
    REASON_MALFORMED,
    REASON_OVERSIZED,
    REASON_FLOODING,
    REASON_TOO_SLOW,
    REASON_REPLACED,
    REASON_SHUTDOWN,
    REASON_WRONG_PASSWORD,
    REASON_WRONG_SESSION_PASSWORD,
    REASON_TOO_MANY_ATTEMPTS,
    REASON_NO_SUCH_SESSION,
    REASON_TOO_MANY_SESSIONS,
    REASON_ADDRESS_FULL,
    REASON_KICKED,
    REASON_BANNED,
    REASON_UNENCRYPTED,
    REASON_ELSEWHERE,
    REASON_LOCKED,
    REASON_COUNT,
} Reason;
extern const char *const REASON_NAMES[];
enum { MAX_REASONS = 32 };

/* The pages' item types, by their numbers. */
typedef enum ItemType { ITEM_STANDARD, ITEM_KEY, ITEM_MEDAL, ITEM_BERRY } ItemType;
extern const char *const ITEM_TYPE_NAMES[];

/* The name of a sprite, sound, particle effect or prefab, for clients that have such things. */
typedef struct Asset {
    const char *role; /* the field that gave it, such as "pickup_sound"; a list repeats it */
    const char *name;
} Asset;

/* One of an item's numbers, for showing to players. */
typedef struct ItemStat {
    const char *name; /* such as "armor" */
    int32_t value;
} ItemStat;

/* An entry of the item catalogue. */
typedef struct ItemInfo {
    const char *id;
    ItemType type;
    const char *name;
    const char *description;
    const char *color; /* "#rrggbb", or NULL */
    int32_t money;     /* what picking it up is worth; 0 if it is not money */
    const char *item_class;
    int32_t max_stack;
    Worn worn;
    LIST(Asset) assets;
    LIST(ItemStat) stats; /* those that are not 0 */
} ItemInfo;

/* Where a span comes from, by which the server translates it. It is neither sent nor hashed. */
typedef struct Wording {
    uint64_t passage; /* 0 if the rules wrote it themselves */
    int32_t piece;    /* which text or command of the passage */
    bool verbatim;    /* it means nothing on its own, as a number or a player's name does */
} Wording;

/* A piece of dialogue: either text, or a presentation cue at that point of the text. */
typedef struct Span {
    const char *text;
    int32_t color; /* of the text: a palette index */
    const char *cue;
    int32_t entity; /* whom the cue is about, or 0 */
    int32_t value;  /* the cue's number; a time is in milliseconds */
    Wording wording;
} Span;

typedef enum DialogueWait { WAIT_NONE, WAIT_CONFIRM, WAIT_CHOICE } DialogueWait;

/* The whole of a text box as it stands at a wait. */
typedef struct DialogueBox {
    int32_t box;      /* names it in the answer, so that a late or repeated answer does no harm */
    int32_t speaker;  /* an entity, or 0 */
    const char *text; /* the spans' text alone */
    LIST(Span) spans;
    int32_t shown; /* how many of the spans the previous box has already shown */
    DialogueWait wait;
    LIST(const char *) choices;
    bool cancellable;
} DialogueBox;

typedef struct Ingredient {
    const char *item;
    int32_t count;
} Ingredient;

typedef struct RecipeInfo {
    const char *id;
    const char *item; /* the product */
    int32_t count;
    int32_t frames;
    LIST(Ingredient) ingredients;
} RecipeInfo;

/* What is left in a desk's fire, the burning unit included. */
typedef struct Fire {
    int32_t units, frames;
} Fire;

typedef struct DeskInfo {
    int32_t entity;
    const char *item;
    const char *tool; /* the type that it needs, or NULL */
    int32_t stamina;
    bool needs_fuel;
    const char *fuel; /* the item that it burns; NULL is any fuel */
    Fire fire;
    LIST(RecipeInfo) recipes;
} DeskInfo;

typedef enum FuelChange { FUEL_CONSUMED, FUEL_ADDED, FUEL_DEPLETED } FuelChange;
extern const char *const FUEL_CHANGE_NAMES[];

typedef enum QuestState { QUEST_HIDDEN, QUEST_OPEN, QUEST_DONE } QuestState;

/* An entry of the quest log. A hidden one has only its id. */
typedef struct QuestInfo {
    const char *id, *title, *text;
    QuestState state;
    bool recap; /* it stood so when the player joined */
} QuestInfo;

/* Where a partner on another map is. */
typedef struct PartnerInfo {
    const char *player;
    int32_t entity;
    const char *map, *map_name;
    Vec3 position;
} PartnerInfo;

typedef enum EventType {
    EVENT_UNKNOWN,
    EVENT_JOINED,
    EVENT_REFUSED,
    EVENT_GOODBYE,
    EVENT_NOTICE,
    EVENT_CATALOGUE,
    EVENT_SAVE,
    EVENT_MAP,
    EVENT_ENTITIES,
    EVENT_VANISHED,
    EVENT_PLAYER_JOINED,
    EVENT_PLAYER_LEFT,
    EVENT_COLLECTED,
    EVENT_SPRING,
    EVENT_DIALOGUE,
    EVENT_DIALOGUE_END,
    EVENT_CUE,
    EVENT_SYNCED,
    EVENT_CHAT,
    EVENT_DECLINED,
    EVENT_CLIPS,
    EVENT_OPENED,
    EVENT_CLOSED,
    EVENT_DESK,
    EVENT_FUEL,
    EVENT_CRAFTING,
    EVENT_CRAFTED,
    EVENT_CRAFT_INTERRUPTED,
    EVENT_QUEST,
    EVENT_PARTNERS,
    EVENT_PING,
    EVENT_ART,
    EVENT_FILE,
    EVENT_TILES,
    EVENT_FAULTS,
    EVENT_AUTHOR,
    EVENT_PLAYBACK,
    EVENT_ACCESS,
} EventType;

typedef struct Event {
    EventType type;
    int64_t frame; /* the session's frame at which it happened */
    union {
        struct {
            int32_t protocol;
            const char *world, *session, *player;
            int32_t entity;
            const char *token; /* only when this login claimed the name */
        } joined;
        struct {
            const char *creator; /* or NULL */
            bool locked, has_password;
        } access;
        struct {
            Reason reason;
            const char *text;
            /* With name_taken: how the claim spelled the names, if the join did otherwise. */
            const char *session, *player;
            /* With elsewhere: HOST:PORT and the web address of the session's server, if known. */
            const char *address, *url;
        } parting; /* refused before joining, goodbye after */
        struct {
            const char *code, *text;
        } notice;
        LIST(ItemInfo) catalogue;
        struct {
            bool whole; /* the records replace the client's mirror rather than change it */
            SaveRecords records;
        } save;
        struct {
            const char *id, *name;
            int32_t area;
            int32_t visit;
            LIST(Collider) colliders;
            Gait gait;
        } map;                     /* the client forgets every entity; `entities` events follow */
        LIST(EntityInfo) entities; /* each is new or replaces the one with its id */
        int32_t vanished;
        struct {
            const char *player;
            int32_t entity;
        } member; /* player_joined, player_left */
        struct {
            const char *player, *item, *name;
            ItemType item_type;
            int32_t money;  /* how much the party gained */
            int32_t slot;   /* a crystal berry's, or -1 */
            int32_t entity; /* the pickup, or 0 for a gift */
            int32_t count;  /* if more than one */
        } collected;
        struct {
            int32_t spring;
            int32_t entity;     /* what it launched */
            const char *player; /* if that is a player */
            bool jump_to;
        } spring;
        DialogueBox dialogue;
        struct {
            const char *name;
            int32_t entity;
            int32_t value;
            const char *text;
            Vec3 position;
        } cue;
        int32_t synced;
        struct {
            const char *player, *text;
        } chat;
        struct {
            const char *request; /* its type */
            const char *reason, *text;
        } declined;
        ClipTable clips;
        struct {
            int32_t entity; /* the chest or desk, or the chest that a bag lies in; or 0 */
            const char *item;
            const char *container; /* NULL for a desk */
            int32_t capacity;
        } opened;
        DeskInfo desk;
        struct {
            int32_t entity;
            FuelChange change;
            const char *item;
            int32_t count;
            Fire fire;
        } fuel;
        struct {
            int32_t entity;
            const char *recipe;
            int32_t frames;              /* crafting */
            const char *item, *material; /* crafted */
            int32_t count;
            const char *reason, *text; /* craft_interrupted */
        } craft;
        QuestInfo quest;
        LIST(PartnerInfo) partners; /* all who are on other maps */
        struct {
            const char *player, *map, *map_name;
            Vec3 position;
        } ping;
        ArtList art;
        FilePiece file;
        MapTiles tiles;
        FaultList faults;
        WorldOutline author;
        struct {
            int64_t first, last; /* the frames that can be shown */
            int64_t shift;       /* added to snapshots' frames, which must never go back */
            int32_t speed;       /* in percent; 0 is paused */
            int32_t choice;      /* the answer that is about to be given, from 1; or 0 */
        } playback;
    };
} Event;

extern const Shape EVENT_SHAPE;
