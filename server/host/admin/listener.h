/* The server's end of the admin socket. A client sends one request and shuts down its sending
 * side. It gets any number of ADMIN_WORKING, then a status digit, the answer and a NUL, and the
 * connection closes. */
#pragma once

#include <uv.h>

#include "base/error.h"
#include "server/host/admin/address.h"

enum {
    MAX_ADMIN_CONNECTIONS = 32,
    MAX_ADMIN_WAITING = 16,   /* of those; the rest stay free for `status` and `drain` */
    ADMIN_TRANSFER_MS = 5000, /* to send a request, or to take an answer */
    ADMIN_ANSWER_MS = 30000,
    ADMIN_WORKING_MS = 5000,
    ADMIN_WORKING = '.',
};

typedef enum AdminStatus { ADMIN_SUCCEEDED = '0', ADMIN_FAILED = '1' } AdminStatus;

typedef struct AdminListener AdminListener;
typedef struct Caller Caller;

/* It must see that caller_answer is called once, sooner or later. `request` lasts until then. */
typedef void AdminListenerHandler(void *context, Caller *caller, const char *request, size_t size);

AdminListener *admin_listener_open(uv_loop_t *loop, AdminPlace place, AdminListenerHandler *handle,
                                   void *context, Error *error);

/* Removes the socket's file. Call it before letting go of the database, which another server may
 * then take. Accepts NULL. */
void admin_listener_withdraw(AdminListener *listener);

/* Every caller must have been answered. The loop must run again to free it. Accepts NULL. */
void admin_listener_close(AdminListener *listener);

/* Lifts the limit on the answer's time, and tells the caller now and then that work goes on.
 * False if MAX_ADMIN_WAITING others wait like that already. */
bool caller_keep_waiting(Caller *caller);

/* Safe even if the client has gone. The caller is invalid afterwards. */
void caller_answer(Caller *caller, AdminStatus status, const char *text);
