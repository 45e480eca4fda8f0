/* The Springberry client library.
 *
 *     SbClient *client = sb_connect("127.0.0.1:7777", "picnic", "Ada", token);
 *     while (sb_state(client) != SB_STATE_CLOSED) {
 *         sb_set_input(client, stick_x, stick_z, buttons);
 *         sb_update(client, seconds_now());
 *         for (const SbEvent *event; (event = sb_next_event(client));)
 *             react(event);
 *         draw(sb_map(client), sb_self(client));
 *     }
 *     sb_free(client);
 *
 * The library has no callbacks, and never waits for the network: a host name is looked up on a
 * short-lived thread. Use each client from one thread at a time. Clients share only ENet's clock,
 * which the library holds steady, for the whole process, when the wall clock is set.
 *
 * Lengths are in world units, y is up, and a position is at the feet. Text is UTF-8, and is "" when
 * there is none. Whatever a function returns by pointer belongs to the client and lasts until its
 * next sb_update. Structs and enums grow at the end, so never allocate one of these structs, and
 * expect values that you do not know. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define SB_API __attribute__((visibility("default")))
#else
#define SB_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SbClient SbClient;

typedef struct SbVec {
    float x, y, z;
} SbVec;

enum { SB_FRAMES_PER_SECOND = 60 };

SB_API const char *sb_version(void);

/* ---- Identity ---- */

enum { SB_TOKEN_SIZE = 65, SB_NAME_SIZE = 65, SB_ERROR_SIZE = 512 };

/* Derives the token that claims, and later proves, a name in a session. The file holds a random
 * secret, and is created for its owner's eyes only if it does not exist. On failure, returns false
 * and explains in `error`. */
SB_API bool sb_identity_token(const char *path, const char *session, const char *player,
                              char token[SB_TOKEN_SIZE], char error[SB_ERROR_SIZE]);

/* ---- The connection ---- */

typedef enum SbState {
    SB_STATE_CONNECTING,
    SB_STATE_JOINING, /* connected, but the map or the player's position is not known yet */
    SB_STATE_PLAYING,
    SB_STATE_LEAVING,
    SB_STATE_CLOSED,       /* after sb_leave, or a REFUSED, GOODBYE or ERROR event */
    SB_STATE_RECONNECTING, /* from a RECONNECTING event to the next READY; the world is readable */
} SbState;

/* Starts to join `session` at HOST, HOST:PORT or an invite, springberry://HOST:PORT/SESSION#KEY,
 * whose session serves if `session` is NULL or "". Never returns NULL: a failure is an ERROR event.
 *
 * `token` is required: that of sb_identity_token, or 32 to 128 random characters. The first join
 * claims the name even if its answer is lost, so store the token before this call.
 *
 * The connection is encrypted. The server must have the invite's key or, without one, keep the key
 * that it first shows. Otherwise the client closes with the error "untrusted", its token unsent.
 *
 * Every address of HOST is tried, and a fleet's redirects are followed to servers with that key. */
SB_API SbClient *sb_connect(const char *address, const char *session, const char *player,
                            const char *token);

enum { SB_MAX_PASSWORD_BYTES = 128 };

/* Gives the server's password and the session's, before the first sb_update. NULL or "" leaves one
 * as it was. A lone password is tried for both. A session that this join creates gets it. */
SB_API void sb_set_password(SbClient *client, const char *password, const char *session_password);

/* The same from a file, whose optional second line is the session's. With a NULL path, they are
 * $SPRINGBERRY_PASSWORD and $SPRINGBERRY_SESSION_PASSWORD, if set. */
SB_API bool sb_load_password(SbClient *client, const char *path, char error[SB_ERROR_SIZE]);

/* Gives one client the passwords of another, to try again without reading a pipe twice. */
SB_API void sb_copy_password(SbClient *client, const SbClient *from);

/* Gives the session that an invite names, or "" for an address that names none. For a damaged
 * invite, returns false and explains in `error`. */
SB_API bool sb_invite_session(const char *address, char session[SB_NAME_SIZE],
                              char error[SB_ERROR_SIZE]);

/* Keeps servers' keys between runs in the file known_hosts, beside the identity file, and refuses
 * a changed one that no invite vouches for. Loopback is exempt. Call it before sb_update.
 *
 * If the token is this file's, the client can then also log in to names that were claimed in
 * another letter case. sb_session gives them as they are saved. */
SB_API void sb_use_known_hosts(SbClient *client, const char *identity_path);

/* Whether a client that has joined comes back by itself, for as long as it takes, after a lost
 * link, a shutdown or a restart. It does by default. It never does after being replaced by another
 * login, kicked or banned, or refused for its token, password or version. Either way, it follows
 * a session that a fleet hands over, with the RECONNECTING code "elsewhere". */
SB_API void sb_set_reconnect(SbClient *client, bool on);

/* Whether a player who has stood still for a second sends no commands until they next move, which
 * spares the server. They do by default. `commands_run` then rises only twice a second, so turn
 * this off to use it as a sign that the server has caught up. */
SB_API void sb_set_resting(SbClient *client, bool allowed);

/* Asks, before the first sb_update, for one of the protocol's features, such as "partners". */
SB_API void sb_ask_for(SbClient *client, const char *feature);

/* Names, before the first sb_update, the languages that the player reads, best first: "es-MX,en".
 * Texts come in the first that the world has, or else in its own. */
SB_API void sb_set_language(SbClient *client, const char *languages);

/* Receives, makes the commands that are due, and sends. Call it every frame, with the seconds of
 * any monotonic clock. */
SB_API void sb_update(SbClient *client, double now);

SB_API SbState sb_state(const SbClient *client);

/* A descriptor that is readable when sb_update has something to receive, or -1 if there is none.
 * It changes on reconnecting. */
SB_API int sb_socket(const SbClient *client);

/* Starts to leave. Keep updating until the state is CLOSED, which takes at most two seconds. */
SB_API void sb_leave(SbClient *client);

/* Releases the client, telling the server if it is still connected. Accepts NULL. */
SB_API void sb_free(SbClient *client);

typedef struct SbStats {
    int64_t frame;         /* the session's frame in the newest snapshot */
    int64_t commands_made; /* one a frame while playing */
    int64_t commands_run;  /* how many of those the server is known to be done with */
    int64_t snapshots, events;
    int64_t bytes_received, bytes_sent; /* payload, without ENet's and UDP's headers */
    int64_t snapshot_bytes;             /* the part of bytes_received that was snapshots */
    float round_trip;                   /* in seconds */
    float loss;            /* the share of recent snapshots that never came, from 0 to 1 */
    int64_t corrections;   /* how often the server put the player elsewhere than predicted */
    float last_correction; /* how far, in world units */
    double clock;          /* the server's frame as this client hears it now, with its fraction */
} SbStats;

SB_API const SbStats *sb_stats(const SbClient *client);

/* ---- Playing ---- */

enum { SB_BUTTON_JUMP = 1 << 0, SB_BUTTON_INTERACT = 1 << 1, SB_BUTTON_THROW = 1 << 2 };

/* Sets what the player holds from now on. A direction longer than 1 is shortened to 1. A press
 * counts even if the button is released again before the next frame. */
SB_API void sb_set_input(SbClient *client, float x, float z, uint32_t buttons);

/* Presses buttons and releases them after exactly `frames` frames. */
SB_API void sb_press(SbClient *client, uint32_t buttons, int32_t frames);

/* Whether a press is still to be turned into commands. */
SB_API bool sb_is_pressing(const SbClient *client);

typedef enum SbWalk {
    SB_WALK_NONE,
    SB_WALK_UNDER_WAY,
    SB_WALK_ARRIVED, /* as the server has confirmed */
    SB_WALK_SPRING,  /* this and the rest say what took over */
    SB_WALK_DOOR,
    SB_WALK_DIALOGUE,
    SB_WALK_HAZARD, /* or a fall out of the map; the player has respawned */
} SbWalk;

/* Steers in a straight line to a point, starting once the player is free to move. Any direction
 * given to sb_set_input cancels it. */
SB_API void sb_walk_to(SbClient *client, float x, float z);
SB_API SbWalk sb_walk_state(const SbClient *client);

/* Answer the open text box. Each returns false, and sends nothing, if that answer does not fit. */
SB_API bool sb_confirm(SbClient *client);
SB_API bool sb_choose(SbClient *client, int32_t choice);
SB_API bool sb_cancel(SbClient *client);

/* Opens or closes the player's menu. They cannot move while it is open; the world goes on. */
SB_API void sb_pause(SbClient *client, bool on);

typedef enum SbStrike { SB_STRIKE_HORN = 1, SB_STRIKE_DASH, SB_STRIKE_ICE } SbStrike;

/* Asks for a blow in front of the player. If the server allows it, a `strike` cue follows. */
SB_API void sb_strike(SbClient *client, SbStrike kind);

/* Asks for the message of the nearest actor. A dialogue follows, or a DECLINED event. */
SB_API void sb_scan(SbClient *client);

enum { SB_MAX_CHAT_BYTES = 256 };

/* Says a line to the party. It comes back as a CHAT event, or a DECLINED one says why not. Returns
 * false, and sends nothing, unless the player is playing and `text` is UTF-8 within the limit. */
SB_API bool sb_chat(SbClient *client, const char *text);

/* Points out a spot of this map to the party. It comes back as a PING event, or a DECLINED one says
 * why not. Returns false, and sends nothing, unless the player is playing and it is in the world.
 */
SB_API bool sb_ping(SbClient *client, SbVec spot);

/* For the session's creator. An ACCESS event answers each once it is saved, or a DECLINED one says
 * why not. They return false, and send nothing, unless the player is playing and the text is valid.
 * A lock keeps out new names and kicked players. NULL or "" removes the password; otherwise the
 * client also uses it when it reconnects. */
SB_API bool sb_kick(SbClient *client, const char *player);
SB_API bool sb_lock_session(SbClient *client, bool on);
SB_API bool sb_change_session_password(SbClient *client, const char *password);

/* Asks for a SYNCED event that carries `value`. It follows every event caused by earlier answers
 * and by the commands that the server has already run. */
SB_API void sb_sync(SbClient *client, int32_t value);

/* ---- Events ---- */

/* The comments name the members of SbEvent that each type fills in. */
typedef enum SbEventType {
    SB_EVENT_OTHER,         /* has only its name and its JSON */
    SB_EVENT_ERROR,         /* code, text: the connection failed, and is closed */
    SB_EVENT_REFUSED,       /* code, text */
    SB_EVENT_GOODBYE,       /* code, text */
    SB_EVENT_JOINED,        /* player, entity */
    SB_EVENT_READY,         /* the state has become PLAYING */
    SB_EVENT_NOTICE,        /* code, text */
    SB_EVENT_CATALOGUE,     /* see sb_item_at */
    SB_EVENT_SAVE,          /* see sb_money and its neighbours */
    SB_EVENT_MAP,           /* code (its id), text (its name) */
    SB_EVENT_ENTITIES,      /* see sb_entity_at */
    SB_EVENT_VANISHED,      /* entity */
    SB_EVENT_PLAYER_JOINED, /* player, entity */
    SB_EVENT_PLAYER_LEFT,   /* player, entity */
    SB_EVENT_COLLECTED,     /* player, entity, code (the item), text (its name), value (money) */
    SB_EVENT_SPRING,        /* player if any, entity (what it launched), value (the spring) */
    SB_EVENT_DIALOGUE,      /* entity (the speaker), text, value (the box) */
    SB_EVENT_DIALOGUE_END,
    SB_EVENT_CUE,          /* code (the cue), entity, value, text, position */
    SB_EVENT_SYNCED,       /* value */
    SB_EVENT_RECONNECTING, /* code, text: why. READY follows, after JOINED if the seat was lost */
    /* The player's own moves as predicted, a round trip before the server could tell of them. They
     * come only to an application that asks for sb_self or the player's entity as it goes. */
    SB_EVENT_OWN_JUMP,    /* player, entity */
    SB_EVENT_OWN_LANDING, /* player, entity */
    SB_EVENT_OWN_SPRING,  /* player, entity, value (the spring); a SPRING event confirms it */
    SB_EVENT_CHAT,        /* player, text */
    SB_EVENT_DECLINED,    /* code (the reason), text: a request did nothing */
    SB_EVENT_OPENED,      /* entity, code (the container); see sb_opened */
    SB_EVENT_CLOSED,
    SB_EVENT_DESK,     /* entity, code (its item); see sb_opened */
    SB_EVENT_FUEL,     /* entity, code ("added", "consumed" or "depleted"), value (units left) */
    SB_EVENT_CRAFTING, /* entity, code (the recipe), value (the frames that it takes) */
    SB_EVENT_CRAFTED,  /* entity, code (the recipe), text (the product), value (how many) */
    SB_EVENT_CRAFT_INTERRUPTED, /* entity, code (the reason), text */
    SB_EVENT_QUEST, /* code (its id), text (its title), value (SbQuestState), count (1 if news) */
    SB_EVENT_PARTNERS, /* see sb_member_at */
    SB_EVENT_PING,     /* player, code (the map), text (its name), position */
    SB_EVENT_ART,      /* see sb_art_at; what was made from the last list may be out of date */
    SB_EVENT_TILES,    /* code (the map); see sb_tiles */
    SB_EVENT_ACCESS,   /* player (the creator, or ""), value (locked), count (has a password) */
} SbEventType;

typedef struct SbEvent {
    SbEventType type;
    const char *name; /* of the type, as in docs/client/protocol.md */
    int64_t frame;
    const char *player;
    bool own; /* `player` is this client's */
    int32_t entity;
    const char *code;
    const char *text;
    int32_t value;
    int32_t count; /* how many were COLLECTED */
    SbVec position;
} SbEvent;

/* The next event of the last sb_update, or NULL. The world already shows all of them. */
SB_API const SbEvent *sb_next_event(SbClient *client);

/* All of an event's fields, except a token, as a one-line JSON object that starts with "type". */
SB_API const char *sb_event_json(SbClient *client, const SbEvent *event);

/* ---- The world ----
 *
 * A function that takes an index returns NULL past the end, and so does a failed search. */

typedef struct SbSession {
    const char *world, *session, *player;
    const char *token; /* as given to sb_connect */
    int32_t entity;    /* the player's own */
} SbSession;

/* NULL before the JOINED event. */
SB_API const SbSession *sb_session(const SbClient *client);

typedef struct SbMember {
    const char *player;
    int32_t entity; /* which exists only while they are on this player's map */
    bool own;
    /* After sb_ask_for "partners": where they were lately, if that is another map; or else "". */
    const char *map, *map_name;
    SbVec position;
} SbMember;

/* The players in the session, on any map and this one included, in rising order of entity. */
SB_API const SbMember *sb_member_at(const SbClient *client, size_t index);

typedef struct SbSelf {
    SbVec position;        /* where to draw the player: predicted, and smooth at any frame rate */
    SbVec server_position; /* exactly where the server last had them */
    float facing;          /* in turns: 0 is +z and 0.25 is +x */
    int32_t inside;        /* an interior's index, or -1 outdoors */
    bool grounded;
    bool free_to_move; /* not held by a dialogue, a door, a flight or the like */
    bool paused;       /* the server has taken sb_pause */
} SbSelf;

/* NULL while the player's place on the current map is not known. */
SB_API const SbSelf *sb_self(SbClient *client);

typedef struct SbMap {
    const char *id, *name;
    int32_t area;
} SbMap;

typedef enum SbColliderKind {
    SB_COLLIDER_SENSOR,
    SB_COLLIDER_SOLID,
    SB_COLLIDER_SPRING,
} SbColliderKind;

typedef struct SbCollider {
    SbColliderKind kind;
    SbVec min, max;
    int32_t inside; /* an interior's index, -1 outdoors, or -2 everywhere */
    int32_t entity; /* it counts only while this entity exists; 0 is always */
    const char *look, *color;
} SbCollider;

/* NULL before the first MAP event. */
SB_API const SbMap *sb_map(const SbClient *client);
SB_API const SbCollider *sb_collider_at(const SbClient *client, size_t index);

/* A ramp is a run of low solid steps, listed from its foot. They share this number, which is 0 for
 * any other collider, so that they can be drawn as one slope. */
SB_API int32_t sb_collider_ramp(const SbClient *client, size_t index);

/* A platform is a GATE entity that moves. Its collider moves with it. */
SB_API bool sb_is_platform(const SbClient *client, int32_t entity);

typedef enum SbEntityKind {
    SB_ENTITY_OTHER,
    SB_ENTITY_PLAYER,
    SB_ENTITY_ITEM,
    SB_ENTITY_SPRING,
    SB_ENTITY_NPC,
    SB_ENTITY_DOOR,
    SB_ENTITY_EXIT,
    SB_ENTITY_HAZARD,
    SB_ENTITY_GATE,
    SB_ENTITY_COIL,
    SB_ENTITY_BEEMERANG,
    SB_ENTITY_ZONE,
    SB_ENTITY_ACTOR,
    SB_ENTITY_COMPANION,
    SB_ENTITY_WATER,
    SB_ENTITY_OBJECT,
    SB_ENTITY_ARROW,
    SB_ENTITY_PLATE,
    SB_ENTITY_SWITCH,
    SB_ENTITY_CRATE,
} SbEntityKind;

typedef enum SbPose {
    SB_POSE_IDLE,
    SB_POSE_WALK,
    SB_POSE_RISE,
    SB_POSE_FALL,
    SB_POSE_ITEM_GET,
} SbPose;

enum {
    SB_MARK_HIDDEN = 1 << 0,
    SB_MARK_HELD = 1 << 1,
    SB_MARK_BLINKING = 1 << 2,
    SB_MARK_TRAPPED = 1 << 3,
    SB_MARK_PAUSED = 1 << 4,
    SB_MARK_INERT = 1 << 5,
    SB_MARK_SWIMMING = 1 << 6,
    SB_MARK_TALKS = 1 << 7, /* an actor that can be talked to */
    SB_MARK_ON = 1 << 8,    /* a plate that is pressed, or a switch that is on */
};

typedef struct SbEntity {
    int32_t id;
    SbEntityKind kind;
    const char *name;
    const char *item; /* an item's catalogue id */
    const char *look, *color;
    SbVec position, size;
    float facing;
    SbPose pose;
    uint32_t marks;
    int32_t inside;
    float pitch, roll;          /* an actor's tilt forwards and to its right, in turns */
    int32_t health, max_health; /* of an actor; both 0 if it cannot be hurt */
    SbVec offset;               /* the box of `size` stands centred on `position` plus this */
} SbEntity;

/* The entities of the current map, in rising order of id. Those that move are shown smoothly, as
 * they were about 100 ms ago. The player's own is where sb_self has it. */
SB_API const SbEntity *sb_entity_at(const SbClient *client, size_t index);
SB_API const SbEntity *sb_find_entity(const SbClient *client, int32_t id);

typedef struct SbWorn {
    const char *slot;  /* "weapon", "torso", "leggings", "shoes" or "off_hand" */
    const char *item;  /* its catalogue id */
    const char *color; /* of its material, or "" */
} SbWorn;

/* What a player's entity wears in a slot, or NULL. */
SB_API const SbWorn *sb_worn(const SbClient *client, int32_t entity, const char *slot);

enum { SB_PIXELS_PER_UNIT = 64 };

/* What to draw of a companion. Its entity's position includes any hovering or hopping.
 * Lengths are in pixels of the sheet, from the top left. */
typedef struct SbSprite {
    const char *companion; /* its id in the world */
    int32_t owner;         /* the player's entity */
    const char *clip;      /* the key, such as "Idle.2"; "" for the directional frames */
    int32_t frame;         /* the cell of the sheet */
    int32_t direction;     /* the direction index; negative is mirrored, which flip_x includes */
    bool hidden;
    bool flip_x, flip_y;
    bool extra;        /* the frame is on the extra sheet */
    const char *sheet; /* the asset that it is on */
    int32_t x, y, width, height;
    float origin_x, origin_y; /* the point of that rectangle that goes at the entity's position */
    float scale;              /* world pixels to one of the sheet's */
} SbSprite;

/* A companion's sprite at the moment that its entity is shown at. NULL for any other entity. */
SB_API const SbSprite *sb_sprite(const SbClient *client, int32_t entity);

typedef enum SbItemType { SB_ITEM_STANDARD, SB_ITEM_KEY, SB_ITEM_MEDAL, SB_ITEM_BERRY } SbItemType;

/* The name of a sprite, sound, particle effect or prefab. */
typedef struct SbAsset {
    const char *role; /* such as "icon" or "pickup_sound"; a list repeats it */
    const char *name;
} SbAsset;

typedef struct SbStat {
    const char *name; /* such as "armor", "damage" or "durability" */
    int32_t value;
} SbStat;

typedef struct SbItem {
    const char *id, *name, *description, *color;
    SbItemType type;
    int32_t money;          /* what picking it up is worth; 0 if it is not money */
    const char *item_class; /* such as "food", "weapon" or "crafting_desk" */
    int32_t max_stack;
    const char *worn; /* the container that holds it while it is worn, or "" */
    const SbAsset *assets;
    size_t asset_count;
    const SbStat *stats; /* those that are not 0 */
    size_t stat_count;
} SbItem;

SB_API const SbItem *sb_item_at(const SbClient *client, size_t index);
SB_API const SbItem *sb_find_item(const SbClient *client, const char *id);

/* The item's first asset for a role, or ""; and a stat of it, or 0. Both accept a NULL item. */
SB_API const char *sb_item_asset(const SbItem *item, const char *role);
SB_API int32_t sb_item_stat(const SbItem *item, const char *name);

typedef enum SbWait { SB_WAIT_NONE, SB_WAIT_CONFIRM, SB_WAIT_CHOICE } SbWait;

typedef struct SbDialogue {
    int32_t box;     /* differs from one box to the next */
    int32_t speaker; /* an entity, or 0 */
    const char *text;
    SbWait wait; /* NONE once it has been answered */
    const char *const *choices;
    int32_t choice_count;
    bool cancellable;
    int32_t spans_shown; /* how many spans the previous box has already shown */
} SbDialogue;

/* A run of text in one colour, or a presentation cue at that point of the text. */
typedef struct SbSpan {
    const char *text;
    int32_t color; /* a palette index */
    const char *cue;
    int32_t entity, value;
} SbSpan;

/* The open text box, or NULL. */
SB_API const SbDialogue *sb_dialogue(const SbClient *client);
SB_API const SbSpan *sb_span_at(const SbClient *client, size_t index);

/* ---- Art ----
 *
 * After sb_ask_for "art", the server lists the pictures, sounds and font of its world, the built-in
 * ones included. docs/make/art.md says which to use for what. */

typedef enum SbArtKind {
    SB_ART_OTHER,
    SB_ART_LOOK,
    SB_ART_TERRAIN,
    SB_ART_ICON,
    SB_ART_SKY,
    SB_ART_SOUND,
    SB_ART_MUSIC,
    SB_ART_FONT,
} SbArtKind;

typedef enum SbStance { SB_STANCE_UPRIGHT, SB_STANCE_FLAT, SB_STANCE_BOX, SB_STANCE_POOL } SbStance;
typedef enum SbFaces { SB_FACES_NONE, SB_FACES_RIGHT, SB_FACES_LEFT } SbFaces;

typedef struct SbArtPose {
    const char *name; /* such as "walk" or "walk.up" */
    const int32_t *frames;
    size_t frame_count; /* at least 1 */
    int32_t ms;         /* that each frame lasts; at least 1 */
} SbArtPose;

typedef struct SbArt {
    SbArtKind kind;
    const char *name;
    const char *hash; /* of its bytes, so a good key for whatever is made from them */
    const char *type; /* "png", "svg", "ogg", "wav", "ttf" or "otf" */
    size_t bytes;

    /* The rest is for pictures. Frames count from 0, row by row. */
    int32_t width, height, frame_width, frame_height; /* in pixels */
    float size_x, size_y;     /* of a frame in the world; 0 is as large as the thing's box */
    float anchor_x, anchor_y; /* the feet, as fractions of a frame from its left and top */
    SbStance stance;
    const char *color; /* for a thing that has none */
    bool tint;         /* multiply the picture by the thing's colour */
    SbFaces faces;
    const SbArtPose *poses;
    size_t pose_count;
    const char *const *words; /* an icon serves the items that have one in their id or name */
    size_t word_count;
    int32_t margin_x, margin_y, spacing; /* pixels before the first frame, and between two */
    bool mirrored;
} SbArt;

/* These last until the sb_update that brings the next ART event. A name may be in any case. */
SB_API const SbArt *sb_art_at(const SbClient *client, size_t index);
SB_API const SbArt *sb_find_art(const SbClient *client, SbArtKind kind, const char *name);

/* The name of the current map's sky and of its music, or "". */
SB_API const char *sb_sky(const SbClient *client);
SB_API const char *sb_music(const SbClient *client);

/* The file's `bytes` bytes, checked against its hash and followed by a NUL. They last until
 * sb_free. NULL means that it is not here yet: the first call fetches it, so ask again on a later
 * frame. Accepts a NULL `art`. */
SB_API const void *sb_art_file(SbClient *client, const SbArt *art);

/* How many of the files that were asked for are still on their way. */
SB_API size_t sb_art_pending(const SbClient *client);

/* Keeps fetched files and large maps between runs in `folder`, which is made if need be. With NULL
 * it is springberry/art in $XDG_CACHE_HOME or ~/.cache. */
SB_API void sb_use_art_cache(SbClient *client, const char *folder);

/* ---- Tiles ----
 *
 * After sb_ask_for "tiles", the server says what each map that was painted in Tiled looks like.
 * Lengths are in the map's pixels, with y running down the screen. "Tiles" in
 * docs/client/protocol.md says how to draw them. */

/* A cell names a tile, and these bits turn it. The diagonal swaps x and y, before the others. */
enum { SB_CELL_FLIP_DIAGONAL = 1, SB_CELL_FLIP_Y = 2, SB_CELL_FLIP_X = 4 };

typedef struct SbTile {
    const SbArt *image;          /* for sb_art_file */
    const char *transparent;     /* the "#rrggbb" that is not drawn, or "" */
    int32_t x, y, width, height; /* its part of the image */
    int32_t offset_x, offset_y;  /* it is drawn moved by this in a grid */
    bool fit;                    /* and stretched to its cell */
} SbTile;

typedef struct SbStamp {
    uint32_t cell;
    int32_t x, y; /* its bottom left corner, from its layer's x and y */
    int32_t width, height;
    float rotation; /* in degrees, clockwise about that corner */
} SbStamp;

typedef struct SbTileLayer {
    const char *name;
    int32_t x, y;
    float opacity;
    const char *tint; /* a "#rrggbb" to multiply by, or "" */
    bool above, flat; /* all of it covers characters; none of it does */
    bool repeat_x, repeat_y;
    int32_t columns, rows; /* of its grid; see sb_tile_cells */
    const SbStamp *stamps;
    size_t stamp_count;
} SbTileLayer;

typedef struct SbTiles {
    float tile_size; /* a cell's side in the world */
    int32_t tile_width, tile_height;
    int32_t x, y, width, height; /* the map's edges */
    const char *background;      /* "#rrggbb", or "" */
    const SbTile *tiles;         /* all that the map uses */
    size_t tile_count;
    const SbTileLayer *layers; /* from the bottom up */
    size_t layer_count;
} SbTiles;

/* NULL if the current map has none. All this lasts until the sb_update that brings the next MAP or
 * TILES event. */
SB_API const SbTiles *sb_tiles(const SbClient *client);

/* A layer's `columns` times `rows` cells, row by row. NULL if it has no grid, or a damaged one, or
 * if that is not here yet: the first call fetches it, so ask again on a later frame. */
SB_API const uint32_t *sb_tile_cells(SbClient *client, size_t layer);

/* What a cell shows at that time of any clock, which matters if it is animated. NULL if nothing. */
SB_API const SbTile *sb_tile(const SbClient *client, uint32_t cell, double seconds);

/* ---- The save, as far as it is safely on the server's disk ---- */

SB_API int32_t sb_money(const SbClient *client);
SB_API int32_t sb_health(const SbClient *client);
SB_API int32_t sb_max_health(const SbClient *client);
SB_API int32_t sb_stamina(const SbClient *client); /* as of now: it comes back by itself */
SB_API int32_t sb_max_stamina(const SbClient *client);
SB_API bool sb_blackout(const SbClient *client);
SB_API bool sb_flag(const SbClient *client, int32_t slot);
SB_API bool sb_regional_flag(const SbClient *client, int32_t area, int32_t slot);
SB_API bool sb_berry_flag(const SbClient *client, int32_t slot);
SB_API int32_t sb_flagvar(const SbClient *client, int32_t slot);
SB_API const char *sb_flagstring(const SbClient *client, int32_t slot);

/* A countdown that the party shares. */
typedef struct SbTimer {
    const char *name;
    int32_t frames; /* its whole length */
    int32_t frames_left;
} SbTimer;

/* Gives one of the timers that are running now, in order of name. False past the last. */
SB_API bool sb_timer_at(const SbClient *client, size_t index, SbTimer *timer);

/* Progress by name, spelled as the world declares it. */
SB_API bool sb_named_flag(const SbClient *client, const char *name);
SB_API int32_t sb_named_variable(const SbClient *client, const char *name);

typedef struct SbNamed {
    const char *kind; /* "flag", "regionalflag", "berry" or "variable" */
    const char *name;
    int32_t area;  /* of a regional flag */
    int32_t value; /* 0 if it has been cleared since joining */
    bool numbered; /* it has a slot too, so sb_flag and its neighbours also show it */
} SbNamed;

/* Gives one of the named values that the server has told of. False past the last. */
SB_API bool sb_named_at(const SbClient *client, size_t index, SbNamed *named);

typedef struct SbStack {
    const char *item;
    int32_t count;
    const char *material; /* the id of what it is made of */
    int32_t durability;   /* what is left; 0 if it never wears out */
    const char *contents; /* for a bag that has been opened, the name of its container */
} SbStack;

/* The contents of the player's own "bag", or of a shared container such as "key" or "medal". */
SB_API const SbStack *sb_stack_at(const SbClient *client, const char *container, size_t index);

/* How many of an item a container holds. */
SB_API int64_t sb_count(const SbClient *client, const char *container, const char *item);

typedef enum SbQuestState { SB_QUEST_HIDDEN, SB_QUEST_OPEN, SB_QUEST_DONE } SbQuestState;

typedef struct SbQuest {
    const char *id, *title, *text;
    SbQuestState state;
} SbQuest;

/* The quest log, in the order in which its entries came. It has no hidden ones. */
SB_API const SbQuest *sb_quest_at(const SbClient *client, size_t index);

/* ---- Items ----
 *
 * A stack is a container and an index, as for sb_stack_at. The player can reach "bag", the open
 * container, and what they wear: "weapon", "torso", "leggings", "shoes" and "off_hand". A `count`
 * of 0 is the whole stack.
 *
 * Each call returns false, and sends nothing, unless the player is playing and the stack exists.
 * Otherwise the save changes, or a DECLINED event says why not. The request describes the stack as
 * it is shown now, so it is declined if that has changed in the meantime. */

/* Moves it to the container `to`; within one container, to the index `onto`. */
SB_API bool sb_move(SbClient *client, const char *from, size_t index, int32_t count, const char *to,
                    size_t onto);
SB_API bool sb_split(SbClient *client, const char *from, size_t index, int32_t count);

/* Tops up the stack at `onto` of `to` from it. */
SB_API bool sb_merge(SbClient *client, const char *from, size_t index, const char *to, size_t onto);
SB_API bool sb_drop(SbClient *client, const char *from, size_t index, int32_t count);

/* Eats, wears or opens it. */
SB_API bool sb_use(SbClient *client, const char *from, size_t index);

/* Closes the open chest, bag or desk. The interact button opens what is in reach. */
SB_API bool sb_close(SbClient *client);

/* Locks or unlocks the chest in reach. */
SB_API bool sb_lock(SbClient *client, bool locked);

/* Swings or shoots the weapon in hand. */
SB_API bool sb_attack(SbClient *client);

/* At the open desk. CRAFTING follows, and then CRAFTED or CRAFT_INTERRUPTED. */
SB_API bool sb_craft(SbClient *client, const char *recipe);
SB_API bool sb_add_fuel(SbClient *client, const char *from, size_t index, int32_t count);

typedef struct SbAmount {
    const char *item;
    int32_t count;
} SbAmount;

typedef struct SbRecipe {
    const char *id;
    SbAmount product;
    const SbAmount *ingredients;
    size_t ingredient_count;
    int32_t frames; /* that it takes */
} SbRecipe;

typedef enum SbOpenedKind { SB_OPENED_CONTAINER, SB_OPENED_DESK } SbOpenedKind;

typedef struct SbOpened {
    SbOpenedKind kind;
    int32_t entity;   /* the chest or desk, or the chest that a bag lies in; or 0 */
    const char *item; /* the catalogue id of the chest, bag or desk */

    const char *container; /* its name for sb_stack_at and sb_move */
    int32_t capacity;      /* in stacks */

    const char *tool; /* the type that the desk needs, worn or in the bag, if any */
    int32_t stamina;  /* that each product costs */
    bool needs_fuel;
    const char *fuel; /* the item that it burns; "" is any fuel */
    int32_t fuel_units;
    float fuel_seconds; /* until the fire goes out */
    size_t recipe_count;
    const char *crafting; /* the recipe under way */
    float progress;       /* of that, from 0 to 1 */
} SbOpened;

/* What the player has open, or NULL; and the recipes of an open desk. */
SB_API const SbOpened *sb_opened(const SbClient *client);
SB_API const SbRecipe *sb_recipe_at(const SbClient *client, size_t index);

#ifdef __cplusplus
}
#endif
