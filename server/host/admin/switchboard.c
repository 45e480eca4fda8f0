#include "server/host/admin/switchboard.h"

#include <sodium.h>
#include <unistd.h>

#include "server/host/admin/address.h"
#include "server/host/admin/request.h"

struct Switchboard {
    uv_pipe_t pipe;
    char *path;
    SwitchboardHandler *handle;
    void *context;
    ARRAY(Caller *) callers; /* those still connected, oldest first */
};

struct Caller {
    Switchboard *switchboard; /* NULL once it is being disconnected */
    uv_pipe_t pipe;
    uv_timer_t deadline;
    uv_write_t write;
    int holds; /* its two handles, and the handler until it answers */
    bool has_asked;
    TextBuffer answer;
    size_t size;
    char request[MAX_ADMIN_REQUEST_BYTES + 1]; /* the last byte shows that it is too long */
};

static void release(Caller *caller)
{
    if (--caller->holds > 0)
        return;
    sodium_memzero(caller->request, sizeof caller->request);
    ARRAY_FREE(caller->answer);
    free(caller);
}

static void on_closed(uv_handle_t *handle)
{
    release(handle->data);
}

static void disconnect(Caller *caller)
{
    Switchboard *switchboard = caller->switchboard;
    if (!switchboard)
        return;
    size_t index = 0;
    while (switchboard->callers.items[index] != caller)
        index++;
    ARRAY_REMOVE(switchboard->callers, index);
    caller->switchboard = NULL;
    uv_close((uv_handle_t *)&caller->pipe, on_closed);
    uv_close((uv_handle_t *)&caller->deadline, on_closed);
}

static void on_overdue(uv_timer_t *deadline)
{
    disconnect(deadline->data);
}

static void on_written(uv_write_t *write, int status)
{
    (void)status;
    disconnect(write->handle->data);
}

void caller_answer(Caller *caller, AdminStatus status, const char *text)
{
    if (caller->switchboard) {
        text_append_format(&caller->answer, "%c%s", status, text);
        text_of(&caller->answer);
        uv_buf_t bytes = {.base = caller->answer.items, .len = caller->answer.count + 1};
        uv_timer_start(&caller->deadline, on_overdue, ADMIN_TRANSFER_MS, 0);
        if (uv_write(&caller->write, (uv_stream_t *)&caller->pipe, &bytes, 1, on_written) != 0)
            disconnect(caller);
    }
    release(caller);
}

static void offer_room(uv_handle_t *pipe, size_t suggested, uv_buf_t *room)
{
    (void)suggested;
    Caller *caller = pipe->data;
    *room = (uv_buf_t){.base = caller->request + caller->size,
                       .len = sizeof caller->request - caller->size};
}

static void on_read(uv_stream_t *pipe, ssize_t count, const uv_buf_t *room)
{
    (void)room;
    Caller *caller = pipe->data;
    if (count > 0)
        caller->size += (size_t)count;
    if (count == UV_EOF || caller->size == sizeof caller->request) {
        uv_read_stop(pipe);
        uv_timer_start(&caller->deadline, on_overdue, ADMIN_ANSWER_MS, 0);
        caller->has_asked = true;
        caller->holds++;
        caller->switchboard->handle(caller->switchboard->context, caller, caller->request,
                                    caller->size);
    } else if (count < 0) {
        disconnect(caller);
    }
}

/* Drops the oldest caller who has not asked anything, which at worst is the newest of all. */
static void make_room(Switchboard *switchboard)
{
    size_t index = 0;
    while (switchboard->callers.items[index]->has_asked)
        index++;
    disconnect(switchboard->callers.items[index]);
}

static void on_connection(uv_stream_t *server, int status)
{
    if (status != 0)
        return;
    Switchboard *switchboard = server->data;
    Caller *caller = NEW(Caller);
    caller->switchboard = switchboard;
    caller->holds = 2;
    uv_pipe_init(server->loop, &caller->pipe, 0);
    uv_timer_init(server->loop, &caller->deadline);
    caller->pipe.data = caller->deadline.data = caller;
    ARRAY_PUSH(switchboard->callers, caller);
    uv_timer_start(&caller->deadline, on_overdue, ADMIN_TRANSFER_MS, 0);

    uv_stream_t *pipe = (uv_stream_t *)&caller->pipe;
    int socket;
    if (uv_accept(server, pipe) != 0 || uv_fileno((uv_handle_t *)pipe, &socket) != 0 ||
        !admin_peer_is_owner(socket) || uv_read_start(pipe, offer_room, on_read) != 0)
        disconnect(caller);
    else if (switchboard->callers.count > MAX_ADMIN_CONNECTIONS)
        make_room(switchboard);
}

Switchboard *switchboard_open(uv_loop_t *loop, const char *database, SwitchboardHandler *handle,
                              void *context, Error *error)
{
    char *path = admin_socket_path(database, error);
    int socket = path ? admin_socket_bind(path, error) : -1;
    if (socket < 0) {
        free(path);
        return NULL;
    }
    Switchboard *switchboard = NEW(Switchboard);
    *switchboard = (Switchboard){.path = path, .handle = handle, .context = context};
    uv_pipe_init(loop, &switchboard->pipe, 0);
    switchboard->pipe.data = switchboard;
    int status = uv_pipe_open(&switchboard->pipe, socket);
    if (status == 0)
        status = uv_listen((uv_stream_t *)&switchboard->pipe, SOMAXCONN, on_connection);
    else
        close(socket);
    if (status == 0)
        return switchboard;
    error_set(error, "cannot listen on %s: %s", path, uv_strerror(status));
    switchboard_close(switchboard);
    return NULL;
}

void switchboard_withdraw(Switchboard *switchboard)
{
    if (!switchboard || !switchboard->path)
        return;
    unlink(switchboard->path);
    free(switchboard->path);
    switchboard->path = NULL;
}

static void on_switchboard_closed(uv_handle_t *pipe)
{
    free(pipe->data);
}

void switchboard_close(Switchboard *switchboard)
{
    if (!switchboard)
        return;
    switchboard_withdraw(switchboard);
    while (switchboard->callers.count > 0)
        disconnect(switchboard->callers.items[0]);
    ARRAY_FREE(switchboard->callers);
    uv_close((uv_handle_t *)&switchboard->pipe, on_switchboard_closed);
}
