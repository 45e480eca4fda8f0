/* Everything that a client asks reliably. Requests carry intent, never state. */
#pragma once

#include <stdint.h>

#include "base/shape.h"

typedef enum RequestType {
    REQUEST_UNKNOWN,
    REQUEST_JOIN,
    REQUEST_CONFIRM,
    REQUEST_CHOOSE,
    REQUEST_CANCEL,
    REQUEST_SYNC,
} RequestType;

typedef struct JoinRequest {
    int32_t protocol;
    const char *session, *player;
    /* Proves a claimed name. A first login may bring a token of its own making, which no lost
     * reply can take from it; without one, the server makes one. */
    const char *token;
} JoinRequest;

enum { MIN_TOKEN_BYTES = 32, MAX_TOKEN_BYTES = 128 };

typedef struct Request {
    RequestType type;
    union {
        JoinRequest join;
        struct {
            int32_t box;    /* the text box answered; 0 is whichever is open */
            int32_t choice; /* for choose, counting from 0 */
        } answer;           /* confirm, choose, cancel */
        int32_t sync; /* comes back in a `synced` event, after everything that happened before */
    };
} Request;

extern const Shape REQUEST_SHAPE;
