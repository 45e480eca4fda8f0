#include "server/host/admin/listener.h"

#include <sodium.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "server/host/admin/request.h"

struct AdminListener {
    uv_pipe_t pipes[1 + ADMIN_SPARE_SOCKETS]; /* the first has the file, if there is one */
    size_t pipe_count;
    const char *database, *path;
    struct stat file;
    Arena arena;
    AdminListenerHandler *handle;
    void *context;
    ARRAY(Caller *) callers; /* those still connected, oldest first */
};

struct Caller {
    AdminListener *listener; /* NULL once it is being disconnected */
    uv_pipe_t pipe;
    uv_timer_t deadline;
    uv_write_t write;
    int holds; /* its two handles, and the handler until it answers */
    bool has_asked;
    bool waits; /* without limit, for an answer that has not come yet */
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
    AdminListener *listener = caller->listener;
    if (!listener)
        return;
    size_t index = 0;
    while (listener->callers.items[index] != caller)
        index++;
    ARRAY_REMOVE(listener->callers, index);
    caller->listener = NULL;
    uv_close((uv_handle_t *)&caller->pipe, on_closed);
    uv_close((uv_handle_t *)&caller->deadline, on_closed);
}

static void on_overdue(uv_timer_t *deadline)
{
    disconnect(deadline->data);
}

/* The write fails once the client has gone, which frees its place. */
static void on_still_working(uv_timer_t *deadline)
{
    Caller *caller = deadline->data;
    char sign = ADMIN_WORKING;
    int status =
        uv_try_write((uv_stream_t *)&caller->pipe, &(uv_buf_t){.base = &sign, .len = 1}, 1);
    if (status < 0 && status != UV_EAGAIN)
        disconnect(caller);
}

/* An older client takes the first byte for the status, so no sign comes while it still waits. */
bool caller_keep_waiting(Caller *caller)
{
    if (!caller->listener)
        return true;
    size_t waiting = 0;
    ARRAY_EACH (Caller *, other, caller->listener->callers)
        waiting += (*other)->waits;
    caller->waits = waiting < MAX_ADMIN_WAITING;
    if (caller->waits)
        uv_timer_start(&caller->deadline, on_still_working, ADMIN_ANSWER_MS, ADMIN_WORKING_MS);
    return caller->waits;
}

static void on_written(uv_write_t *write, int status)
{
    (void)status;
    disconnect(write->handle->data);
}

void caller_answer(Caller *caller, AdminStatus status, const char *text)
{
    caller->waits = false;
    if (caller->listener) {
        text_append_format(&caller->answer, "%c%s", status, text);
        text_of(&caller->answer);
        uv_buf_t bytes = {.base = caller->answer.items, .len = caller->answer.count + 1};
        uv_timer_start(&caller->deadline, on_overdue, ADMIN_TRANSFER_MS, 0);
        if (uv_write(&caller->write, (uv_stream_t *)&caller->pipe, &bytes, 1, on_written) != 0)
            disconnect(caller);
    }
    release(caller);
}

static void offer_buffer(uv_handle_t *pipe, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    Caller *caller = pipe->data;
    *buffer = (uv_buf_t){.base = caller->request + caller->size,
                         .len = sizeof caller->request - caller->size};
}

static void on_read(uv_stream_t *pipe, ssize_t count, const uv_buf_t *buffer)
{
    (void)buffer;
    Caller *caller = pipe->data;
    if (count > 0)
        caller->size += (size_t)count;
    if (count == UV_EOF || caller->size == sizeof caller->request) {
        uv_read_stop(pipe);
        uv_timer_start(&caller->deadline, on_overdue, ADMIN_ANSWER_MS, 0);
        caller->has_asked = true;
        caller->holds++;
        caller->listener->handle(caller->listener->context, caller, caller->request, caller->size);
    } else if (count < 0) {
        disconnect(caller);
    }
}

/* Drops the oldest caller who has not asked anything, which at worst is the newest of all. */
static void make_space(AdminListener *listener)
{
    size_t index = 0;
    while (listener->callers.items[index]->has_asked)
        index++;
    disconnect(listener->callers.items[index]);
}

static bool is_own_file(const AdminListener *listener, const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && status.st_dev == listener->file.st_dev &&
           status.st_ino == listener->file.st_ino;
}

/* While the file can be found, a call to a spare socket is meant for another server, such as one
 * with the same path in another container. */
static bool is_misdirected(const AdminListener *listener, const uv_stream_t *server)
{
    if (server == (const uv_stream_t *)&listener->pipes[0])
        return false;
    Arena arena = {0};
    bool findable = is_own_file(
        listener, admin_socket_path((AdminPlace){.database = listener->database}, &arena));
    arena_free(&arena);
    return findable;
}

static void on_connection(uv_stream_t *server, int status)
{
    if (status != 0)
        return;
    AdminListener *listener = server->data;
    Caller *caller = NEW(Caller);
    caller->listener = listener;
    caller->holds = 2;
    uv_pipe_init(server->loop, &caller->pipe, 0);
    uv_timer_init(server->loop, &caller->deadline);
    caller->pipe.data = caller->deadline.data = caller;
    ARRAY_PUSH(listener->callers, caller);
    uv_timer_start(&caller->deadline, on_overdue, ADMIN_TRANSFER_MS, 0);

    uv_stream_t *pipe = (uv_stream_t *)&caller->pipe;
    int socket;
    if (uv_accept(server, pipe) != 0 || uv_fileno((uv_handle_t *)pipe, &socket) != 0 ||
        !admin_peer_is_owner(socket) || is_misdirected(listener, server) ||
        uv_read_start(pipe, offer_buffer, on_read) != 0)
        disconnect(caller);
    else if (listener->callers.count > MAX_ADMIN_CONNECTIONS)
        make_space(listener);
}

/* Takes the socket, and returns libuv's status. */
static int listen_on(AdminListener *listener, uv_loop_t *loop, int socket)
{
    uv_pipe_t *pipe = &listener->pipes[listener->pipe_count++];
    uv_pipe_init(loop, pipe, 0);
    pipe->data = listener;
    int status = uv_pipe_open(pipe, socket);
    if (status == 0)
        return uv_listen((uv_stream_t *)pipe, SOMAXCONN, on_connection);
    close(socket);
    return status;
}

static int bind_first(AdminPlace place, const char *path, Error *error)
{
    /* Whoever holds a save's file has a right to the socket beside it. */
    if (path)
        return admin_socket_bind(path, !place.chosen, error);
    int socket = admin_socket_bind_spare(place.database, 0);
    if (socket < 0)
        error_set(error, "another server on this machine answers for this database; give each an "
                         "--admin-socket of its own");
    return socket;
}

AdminListener *admin_listener_open(uv_loop_t *loop, AdminPlace place, AdminListenerHandler *handle,
                                   void *context, Error *error)
{
    Arena arena = {0};
    const char *path = admin_socket_path(place, &arena);
    int socket = bind_first(place, path, error);
    if (socket < 0) {
        arena_free(&arena);
        return NULL;
    }
    AdminListener *listener = NEW(AdminListener);
    *listener = (AdminListener){.path = path, .arena = arena, .handle = handle, .context = context};
    if (path)
        lstat(path, &listener->file);
    int status = listen_on(listener, loop, socket);
    if (status != 0) {
        error_set(error, "cannot listen on %s: %s", path ? path : "its socket",
                  uv_strerror(status));
        admin_listener_close(listener);
        return NULL;
    }
    if (!path || place.chosen)
        return listener;
    listener->database = path_absolute(place.database, &listener->arena);
    for (size_t which = 0; which < ADMIN_SPARE_SOCKETS; which++) {
        int spare = admin_socket_bind_spare(place.database, which);
        if (spare >= 0)
            listen_on(listener, loop, spare);
    }
    return listener;
}

void admin_listener_withdraw(AdminListener *listener)
{
    if (listener && listener->path && is_own_file(listener, listener->path))
        unlink(listener->path);
}

static void on_listener_closed(uv_handle_t *pipe)
{
    AdminListener *listener = pipe->data;
    if (--listener->pipe_count > 0)
        return;
    arena_free(&listener->arena);
    free(listener);
}

void admin_listener_close(AdminListener *listener)
{
    if (!listener)
        return;
    admin_listener_withdraw(listener);
    while (listener->callers.count > 0)
        disconnect(listener->callers.items[0]);
    ARRAY_FREE(listener->callers);
    for (size_t i = 0; i < listener->pipe_count; i++)
        uv_close((uv_handle_t *)&listener->pipes[i], on_listener_closed);
}
