#include "protocol/model/request.h"

#define F(...) FIELD(Request, __VA_ARGS__)

const char *const STRIKE_KIND_NAMES[] = {"unknown", "horn", "dash", "ice", NULL};

/* clang-format off */
static const ShapeCase REQUEST_CASES[] = {
    [REQUEST_UNKNOWN] = {"unknown", NULL},
    [REQUEST_JOIN] = {"join", FIELDS(
        F(join.protocol, "protocol", FIELD_INT),
        F(join.session, "session", FIELD_TEXT),
        F(join.player, "player", FIELD_TEXT),
        F(join.token, "token", FIELD_TEXT))},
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
};
/* clang-format on */

const Shape REQUEST_SHAPE = {
    .size = sizeof(Request), .cases = REQUEST_CASES, .case_count = COUNT_OF(REQUEST_CASES)};
