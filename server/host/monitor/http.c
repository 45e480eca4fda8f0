#include "server/host/monitor/http.h"

#include <errno.h>
#include <microhttpd.h>
#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/thread.h"
#include "server/host/metronome.h"
#include "server/net/listener.h"

enum { PATROL_MS = 250 };

typedef struct HttpClient {
    int socket;
    uint64_t deadline_ms;
} HttpClient;

struct Http {
    Listener listener;
    HttpHandler *handler;
    void *context;
    struct MHD_Daemon *daemon; /* owns the listener's socket once it exists */
    int stop;                  /* an eventfd */
    pthread_t thread;
    bool running;

    /* The thread's own. */
    ARRAY(HttpClient) clients;
    bool client_left;
};

static enum MHD_Result send_answer(struct MHD_Connection *connection, HttpAnswer *answer)
{
    struct MHD_Response *response = MHD_create_response_from_buffer(
        answer->body.count, answer->body.items, MHD_RESPMEM_MUST_COPY);
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, "Content-Type", answer->type);
    MHD_add_response_header(response, "Content-Security-Policy", answer->policy);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Cache-Control", "no-store");
    MHD_add_response_header(response, "Allow", "GET, HEAD");
    MHD_add_response_header(response, "Connection", "close");
    enum MHD_Result result = MHD_queue_response(connection, answer->status, response);
    MHD_destroy_response(response);
    return result;
}

/* NOLINTBEGIN(readability-non-const-parameter): the signature is libmicrohttpd's */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *upload, size_t *upload_size, void **state)
/* NOLINTEND(readability-non-const-parameter) */
{
    (void)version;
    (void)upload;
    (void)upload_size;
    (void)state;
    Http *http = context;
    HttpAnswer answer = {.status = MHD_HTTP_OK,
                         .type = "text/plain; charset=utf-8",
                         .policy = "default-src 'none'; frame-ancestors 'none'"};
    if (text_equal(method, "GET") || text_equal(method, "HEAD")) {
        const char *host = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host");
        HttpRequest request = {path,
                               http->listener.loopback && host && !listener_is_loopback(host)};
        http->handler(http->context, &request, &answer);
    } else {
        answer.status = MHD_HTTP_METHOD_NOT_ALLOWED;
        text_append(&answer.body, "only GET and HEAD are allowed\n");
    }
    enum MHD_Result result = send_answer(connection, &answer);
    ARRAY_FREE(answer.body);
    return result;
}

static void on_connection(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_ConnectionNotificationCode change)
{
    (void)state;
    Http *http = context;
    int socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        ARRAY_PUSH(http->clients,
                   (HttpClient){socket, monotonic_ms() + (uint64_t)HTTP_CONNECTION_SECONDS * 1000});
        return;
    }
    http->client_left = true;
    for (size_t i = http->clients.count; i-- > 0;) {
        if (http->clients.items[i].socket == socket)
            ARRAY_REMOVE(http->clients, i);
    }
}

/* The library's own timeout is for silence, which a byte now and then would put off for ever. */
static void cut_off_overdue(Http *http)
{
    uint64_t now_ms = monotonic_ms();
    ARRAY_EACH (const HttpClient, client, http->clients) {
        if (now_ms >= client->deadline_ms)
            shutdown(client->socket, SHUT_RDWR);
    }
}

/* A daemon that was full listens again only in the run after the one that made space. */
static int wait_ms(Http *http)
{
    MHD_UNSIGNED_LONG_LONG due_ms = 0;
    if (http->client_left || (MHD_get_timeout(http->daemon, &due_ms) == MHD_YES && due_ms == 0))
        return 0;
    return http->clients.count > 0 ? PATROL_MS : -1;
}

static void *run_thread(void *argument)
{
    Http *http = argument;
    int sockets = MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    struct pollfd watched[] = {{.fd = http->stop, .events = POLLIN},
                               {.fd = sockets, .events = POLLIN}};
    while (!watched[0].revents) {
        http->client_left = false;
        cut_off_overdue(http);
        MHD_run(http->daemon);
        poll(watched, 2, wait_ms(http));
    }
    return NULL;
}

Http *http_open(const char *address, HttpHandler *handler, void *context, Error *error)
{
    Listener listener;
    if (!listener_open(&listener, address, error))
        return NULL;
    Http *http = NEW(Http);
    *http = (Http){.listener = listener, .handler = handler, .context = context, .stop = -1};
    return http;
}

bool http_start(Http *http, Error *error)
{
    http->daemon = MHD_start_daemon(
        MHD_USE_EPOLL, 0, NULL, NULL, on_request, http, MHD_OPTION_LISTEN_SOCKET,
        http->listener.socket, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_HTTP_CONNECTIONS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)MAX_HTTP_REQUEST_BYTES,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, http, MHD_OPTION_END);
    if (!http->daemon)
        return error_set(error, "cannot start the monitor: libmicrohttpd failed");
    http->stop = eventfd(0, EFD_CLOEXEC);
    int failure = http->stop < 0 ? errno : thread_start(&http->thread, run_thread, http);
    http->running = failure == 0;
    return http->running || error_set(error, "cannot start the monitor: %s", strerror(failure));
}

const char *http_address(const Http *http)
{
    return http->listener.address;
}

void http_close(Http *http)
{
    if (http->running) {
        eventfd_write(http->stop, 1);
        pthread_join(http->thread, NULL);
    }
    if (http->stop >= 0)
        close(http->stop);
    if (http->daemon)
        MHD_stop_daemon(http->daemon);
    else
        close(http->listener.socket);
    ARRAY_FREE(http->clients);
    free(http);
}
