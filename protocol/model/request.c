#include "protocol/model/request.h"

#include "protocol/model/blueprint.h"

#define F(...) FIELD(Request, __VA_ARGS__)

const char *const STRIKE_KIND_NAMES[] = {"unknown", "horn", "dash", "ice", NULL};

/* clang-format off */
#define SERIAL F(item.serial, "serial", FIELD_INT, .optional = true)
#define STACK SERIAL, F(item.from, "from", FIELD_TEXT), F(item.index, "index", FIELD_INT), \
    F(item.item, "item", FIELD_TEXT), F(item.held, "held", FIELD_INT, .optional = true)
#define COUNT F(item.count, "count", FIELD_INT, .optional = true)
#define ONTO F(item.to, "to", FIELD_TEXT), F(item.onto, "onto", FIELD_INT, .optional = true)

static const ShapeCase REQUEST_CASES[] = {
    [REQUEST_UNKNOWN] = {"unknown", NULL},
    [REQUEST_JOIN] = {"join", FIELDS(
        F(join.protocol, "protocol", FIELD_INT),
        F(join.session, "session", FIELD_TEXT),
        F(join.player, "player", FIELD_TEXT),
        F(join.token, "token", FIELD_TEXT),
        F(join.login_key, "login_key", FIELD_TEXT, .optional = true),
        F(join.signature, "signature", FIELD_TEXT, .optional = true),
        F(join.hash_signature, "hash_signature", FIELD_TEXT, .optional = true),
        F(join.password, "password", FIELD_TEXT, .optional = true),
        F(join.session_password, "session_password", FIELD_TEXT, .optional = true),
        F(join.language, "language", FIELD_TEXT, .optional = true),
        F(join.features, "features", FIELD_TEXT, .list = true, .optional = true))},
    [REQUEST_CONFIRM] = {"confirm", FIELDS(
        F(answer.box, "box", FIELD_INT, .optional = true))},
    [REQUEST_CHOOSE] = {"choose", FIELDS(
        F(answer.box, "box", FIELD_INT, .optional = true),
        F(answer.choice, "choice", FIELD_INT))},
    [REQUEST_CANCEL] = {"cancel", FIELDS(
        F(answer.box, "box", FIELD_INT, .optional = true))},
    [REQUEST_SYNC] = {"sync", FIELDS(
        F(sync, "sync", FIELD_INT))},
    [REQUEST_PAUSE] = {"pause", FIELDS(
        F(pause, "on", FIELD_BOOL))},
    [REQUEST_STRIKE] = {"strike", FIELDS(
        F(strike, "kind", FIELD_ENUM, .names = STRIKE_KIND_NAMES))},
    [REQUEST_CHAT] = {"chat", FIELDS(
        F(chat, "text", FIELD_TEXT))},
    [REQUEST_SCAN] = {"scan", NULL},
    [REQUEST_MOVE] = {"move", FIELDS(STACK, COUNT, ONTO)},
    [REQUEST_SPLIT] = {"split", FIELDS(STACK, COUNT)},
    [REQUEST_MERGE] = {"merge", FIELDS(STACK, ONTO)},
    [REQUEST_DROP] = {"drop", FIELDS(STACK, COUNT)},
    [REQUEST_USE] = {"use", FIELDS(STACK)},
    [REQUEST_CLOSE] = {"close", FIELDS(SERIAL)},
    [REQUEST_LOCK] = {"lock", FIELDS(SERIAL, F(item.locked, "locked", FIELD_BOOL))},
    [REQUEST_ATTACK] = {"attack", FIELDS(SERIAL)},
    [REQUEST_CRAFT] = {"craft", FIELDS(SERIAL, F(item.recipe, "recipe", FIELD_TEXT))},
    [REQUEST_ADD_FUEL] = {"add_fuel", FIELDS(STACK, COUNT)},
    [REQUEST_PING] = {"ping", FIELDS(
        F(ping, "position", FIELD_VEC))},
    [REQUEST_FETCH] = {"fetch", FIELDS(
        F(fetch, "hash", FIELD_TEXT))},
    [REQUEST_COLOR] = {"color", FIELDS(
        F(color, "color", FIELD_TEXT))},
    [REQUEST_AUTHOR] = {"author", FIELDS(
        F(secret, "secret", FIELD_TEXT))},
    [REQUEST_SET_FLAG] = {"set_flag", FIELDS(
        F(flag.name, "name", FIELD_TEXT),
        F(flag.slot, "slot", FIELD_INT, .optional = true),
        F(flag.on, "on", FIELD_BOOL))},
    [REQUEST_GO_TO] = {"go_to", FIELDS(
        F(go_to.map, "map", FIELD_TEXT),
        F(go_to.position, "position", FIELD_VEC, .optional = true))},
    [REQUEST_PLAY] = {"play", FIELDS(
        F(speed, "speed", FIELD_INT))},
    [REQUEST_SEEK] = {"seek", FIELDS(
        F(seek, "frame", FIELD_LONG))},
    [REQUEST_FOLLOW] = {"follow", FIELDS(
        F(follow, "player", FIELD_TEXT))},
    [REQUEST_KICK] = {"kick", FIELDS(
        F(kick, "player", FIELD_TEXT))},
    [REQUEST_LOCK_SESSION] = {"lock_session", FIELDS(
        F(lock_session, "on", FIELD_BOOL))},
    [REQUEST_SET_PASSWORD] = {"set_password", FIELDS(
        F(password, "password", FIELD_TEXT))},
};
/* clang-format on */

const Shape REQUEST_SHAPE = {
    .size = sizeof(Request), .cases = REQUEST_CASES, .case_count = COUNT_OF(REQUEST_CASES)};

unsigned join_features(const JoinRequest *join)
{
    /* In the order of their bits. */
    static const char *const NAMES[] = {"partners", "art",      "pieces",
                                        "tiles",    "playback", "redirect",
                                        "access",   "lean",     BLUEPRINTS_FEATURE};
    unsigned features = 0;
    for (size_t i = 0; i < join->features.count; i++)
        for (size_t bit = 0; bit < COUNT_OF(NAMES); bit++)
            features |= text_equal(join->features.items[i], NAMES[bit]) ? 1U << bit : 0;
    return features;
}
