/* Everything that a client asks reliably. Requests carry intent, never state. */
#pragma once

#include <stdint.h>

#include "base/shape.h"
#include "base/vec.h"

typedef enum RequestType {
    REQUEST_UNKNOWN,
    REQUEST_JOIN,
    REQUEST_CONFIRM,
    REQUEST_CHOOSE,
    REQUEST_CANCEL,
    REQUEST_SYNC,
    REQUEST_PAUSE,
    REQUEST_STRIKE,
    REQUEST_CHAT,
    REQUEST_SCAN,
    REQUEST_MOVE,
    REQUEST_SPLIT,
    REQUEST_MERGE,
    REQUEST_DROP,
    REQUEST_USE,
    REQUEST_CLOSE,
    REQUEST_LOCK,
    REQUEST_ATTACK,
    REQUEST_CRAFT,
    REQUEST_ADD_FUEL,
    REQUEST_PING,
    REQUEST_FETCH,
    REQUEST_COLOR,
    REQUEST_AUTHOR,
    REQUEST_SET_FLAG,
    REQUEST_GO_TO,
    REQUEST_PLAY,
    REQUEST_SEEK,
    REQUEST_FOLLOW,
    REQUEST_KICK,
    REQUEST_LOCK_SESSION,
    REQUEST_SET_PASSWORD,
} RequestType;

typedef enum StrikeKind {
    STRIKE_UNKNOWN,
    STRIKE_HORN,
    STRIKE_DASH,
    STRIKE_ICE,
    /* The rest are dealt by things: they have no name and cannot be asked for. */
    STRIKE_BEEMERANG,
    STRIKE_WEAPON,
    STRIKE_ARROW,
} StrikeKind;
extern const char *const STRIKE_KIND_NAMES[];

typedef struct JoinRequest {
    int32_t protocol;
    const char *session, *player;
    /* Proves a claimed name. A first login may bring a token of its own making, which no lost
     * reply can take from it; without one, the server makes one. */
    const char *token;
    /* Prove it without giving the token away. See protocol/secure/login.h. */
    const char *login_key, *signature, *hash_signature;
    /* The server's and the session's. If only one is given, it is tried for both. */
    const char *password, *session_password;
    LIST(const char *) features; /* what it asks for beyond the first release's traffic */
    const char *language;        /* those that the player reads, best first: "es-MX,en" */
} JoinRequest;

/* What a join can ask for by name. Each is a bit. */
typedef enum JoinFeature {
    JOIN_PARTNERS = 1 << 0,
    JOIN_ART = 1 << 1,
    JOIN_PIECES = 1 << 2,
    JOIN_TILES = 1 << 3,
    JOIN_PLAYBACK = 1 << 4,
    JOIN_REDIRECT = 1 << 5,
    JOIN_ACCESS = 1 << 6,
    JOIN_LEAN = 1 << 7,
    JOIN_BLUEPRINTS = 1 << 8,
} JoinFeature;

/* The JoinFeatures that it names. An unknown name is for a later server, and is ignored. */
unsigned join_features(const JoinRequest *join);

enum { MIN_TOKEN_BYTES = 32, MAX_TOKEN_BYTES = 128 };

/* Starts the saved hash of a login's key. Any host can work that hash out, so it must never pass
 * for the token's hash that the first release saved, from which a secret key follows. */
#define LOGIN_KEY_MARK "ed25519:"

/* One shape for every request about items. Each type uses some of its members. */
typedef struct ItemRequest {
    int32_t serial; /* if not 0, it must be above the last one's: a repeat is declined */
    /* The stack. It is declined as stale unless `item`, and `held` if given, still fit. */
    const char *from;
    int32_t index;
    const char *item;
    int32_t held;
    int32_t count; /* how many of it; 0 is all */
    const char *to;
    int32_t onto; /* the stack of `to` to merge with; or for a move within `from`, its new index */
    const char *recipe;
    bool locked;
} ItemRequest;

typedef struct Request {
    RequestType type;
    union {
        JoinRequest join;
        ItemRequest item;
        struct {
            int32_t box;    /* the text box answered; 0 is whichever is open */
            int32_t choice; /* for choose, counting from 0 */
        } answer;           /* confirm, choose, cancel */
        int32_t sync; /* comes back in a `synced` event, after everything that happened before */
        StrikeKind strike;
        const char *chat;
        Vec3 ping;
        const char *fetch;  /* an art file's hash */
        const char *color;  /* #rrggbb */
        bool pause;         /* whether the player's menu is open from now on */
        const char *secret; /* from the author's link */
        struct {
            const char *name; /* in place of `slot`, or NULL */
            int32_t slot;
            bool on;
        } flag;
        struct {
            const char *map; /* its start; or NULL for `position` on the player's own */
            Vec3 position;
        } go_to;
        int32_t speed;      /* at which to play a recording, in percent */
        int64_t seek;       /* a frame of it */
        const char *follow; /* a player in it */
        const char *kick;   /* a player */
        bool lock_session;
        const char *password; /* the session's from now on; none removes it */
    };
} Request;

extern const Shape REQUEST_SHAPE;
