#include "server/host/server.h"

#include <inttypes.h>
#include <signal.h>
#include <uv.h>

#include "server/host/admin/admin.h"
#include "server/host/heap.h"
#include "server/host/metronome.h"
#include "server/host/monitor/monitor.h"

enum { LAG_REPORT_INTERVAL_MS = 10000 };

struct Server {
    Host *host;
    Admin *admin;
    const Log *log;
    Metronome metronome;
    Heap heap;
    bool ticking;
    uint64_t unreported_skips;
    uint64_t next_lag_report_ms;
    Monitor *monitor; /* or NULL */

    uv_loop_t loop; /* its `data` is the server */
    uv_timer_t timer;
    uv_prepare_t before_waiting;
    uv_async_t nudged;               /* only turns the loop once */
    uv_poll_t sockets[HOST_SOCKETS]; /* watched only while not ticking: a tick reads more cheaply */
    size_t socket_count;
    uv_async_t woken, stop_asked;
    uv_signal_t interrupt, terminate, hangup;
};

static void on_timer(uv_timer_t *timer);

static void await_tick(Server *server)
{
    uv_update_time(&server->loop);
    uv_timer_start(&server->timer, on_timer, metronome_wait_ms(&server->metronome, uv_hrtime()), 0);
}

static void start_ticking(Server *server)
{
    if (server->ticking)
        return;
    server->ticking = true;
    for (size_t i = 0; i < server->socket_count; i++)
        uv_poll_stop(&server->sockets[i]);
    server->metronome = metronome_start(uv_hrtime());
    await_tick(server);
}

/* An error is a reason to wake too: the tick's read clears it. */
static void on_readable(uv_poll_t *socket, int status, int events)
{
    (void)status;
    (void)events;
    start_ticking(socket->loop->data);
}

static void report_lag(Server *server, uint64_t skipped)
{
    server->unreported_skips += skipped;
    if (server->unreported_skips == 0 || monotonic_ms() < server->next_lag_report_ms)
        return;
    log_write(server->log, LOG_WARNING, "the server fell behind and skipped %" PRIu64 " ticks",
              server->unreported_skips);
    server->unreported_skips = 0;
    server->next_lag_report_ms = monotonic_ms() + LAG_REPORT_INTERVAL_MS;
}

static void run_ticks(Server *server, DueTicks due)
{
    for (unsigned i = 0; i < due.run; i++) {
        uint64_t began = uv_hrtime();
        heap_advise(&server->heap);
        admin_tick(server->admin, began / MILLISECOND_NS);
        host_tick(server->host, began / MILLISECOND_NS);
        if (server->monitor)
            monitor_count_tick(server->monitor, began, uv_hrtime());
    }
    if (server->monitor)
        monitor_count_lag(server->monitor, due);
}

static void on_timer(uv_timer_t *timer)
{
    Server *server = timer->loop->data;
    DueTicks due = metronome_take(&server->metronome, uv_hrtime());
    run_ticks(server, due);
    report_lag(server, due.skipped);

    if (host_has_stopped(server->host)) {
        uv_stop(&server->loop);
    } else if (due.run > 0 && host_is_idle(server->host) && !admin_is_busy(server->admin)) {
        server->ticking = false;
        for (size_t i = 0; i < server->socket_count; i++)
            uv_poll_start(&server->sockets[i], UV_READABLE, on_readable);
    } else {
        await_tick(server);
    }
}

static void wake(void *context)
{
    Server *server = context;
    uv_async_send(&server->woken);
}

static void on_woken(uv_async_t *async)
{
    start_ticking(async->loop->data);
}

static void on_stop_asked(uv_async_t *async)
{
    Server *server = async->loop->data;
    log_write(server->log, LOG_INFO, "shutting down");
    host_stop(server->host, monotonic_ms());
    start_ticking(server);
}

static void on_signal(uv_signal_t *handle, int number)
{
    Server *server = handle->loop->data;
    if (number == SIGHUP)
        admin_reload(server->admin);
    else
        server_stop(server);
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

static void free_loop(Server *server)
{
    monitor_close(server->monitor);
    uv_walk(&server->loop, close_handle, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);
    free(server);
}

static bool succeeded(int status, Error *error)
{
    return status == 0 || error_set(error, "cannot set up the event loop: %s", uv_strerror(status));
}

static bool watch_sockets(Server *server, Error *error)
{
    for (size_t i = 0; i < HOST_SOCKETS && host_socket(server->host, i) >= 0; i++) {
        if (!succeeded(
                uv_poll_init(&server->loop, &server->sockets[i], host_socket(server->host, i)),
                error))
            return false;
        server->socket_count++;
    }
    return true;
}

static bool open_host(Server *server, const HostOptions *options, Error *error)
{
    server->host = host_open(options, wake, server, error);
    if (!server->host)
        return false;
    if (watch_sockets(server, error)) {
        server->admin = admin_open(&server->loop, server->host, options);
        return true;
    }
    host_close(server->host, &(Error){0});
    return false;
}

static void nudge(void *context)
{
    Server *server = context;
    uv_async_send(&server->nudged);
}

static void on_before_waiting(uv_prepare_t *prepare)
{
    Server *server = prepare->loop->data;
    monitor_publish(server->monitor, server->host, server->ticking);
}

/* This comes before the host, so that a busy port creates no database. */
static bool open_monitor(Server *server, const HostOptions *options, Error *error)
{
    if (!options->monitor || !*options->monitor)
        return true;
    if (succeeded(uv_async_init(&server->loop, &server->nudged, NULL), error) &&
        succeeded(uv_prepare_init(&server->loop, &server->before_waiting), error))
        server->monitor = monitor_open(options, nudge, server, error);
    return server->monitor != NULL;
}

static Server *start_monitor(Server *server, Error *error)
{
    if (!server->monitor)
        return server;
    uv_prepare_start(&server->before_waiting, on_before_waiting);
    if (monitor_start(server->monitor, server->host, error))
        return server;
    server_close(server, &(Error){0});
    return NULL;
}

Server *server_open(const HostOptions *options, Error *error)
{
    Server *server = NEW(Server);
    uv_loop_t *loop = &server->loop;
    if (!succeeded(uv_loop_init(loop), error)) {
        free(server);
        return NULL;
    }
    loop->data = server;
    server->log = options->log;
    if (succeeded(uv_timer_init(loop, &server->timer), error) &&
        succeeded(uv_async_init(loop, &server->woken, on_woken), error) &&
        succeeded(uv_async_init(loop, &server->stop_asked, on_stop_asked), error) &&
        succeeded(uv_signal_init(loop, &server->interrupt), error) &&
        succeeded(uv_signal_init(loop, &server->terminate), error) &&
        succeeded(uv_signal_init(loop, &server->hangup), error) &&
        open_monitor(server, options, error) && open_host(server, options, error))
        return start_monitor(server, error);
    free_loop(server);
    return NULL;
}

const PublicKey *server_key(const Server *server)
{
    return host_key(server->host);
}

const char *server_address(const Server *server)
{
    return host_address(server->host);
}

const char *server_web_address(const Server *server)
{
    return host_web_address(server->host);
}

void server_show_link(Server *server, const char *link)
{
    if (server->monitor)
        monitor_show_link(server->monitor, link);
}

const char *server_monitor_address(const Server *server)
{
    return server->monitor ? monitor_address(server->monitor) : NULL;
}

static void mask_hangups(int how)
{
    sigset_t hangup;
    sigemptyset(&hangup);
    sigaddset(&hangup, SIGHUP);
    pthread_sigmask(how, &hangup, NULL);
}

void server_hold_hangups(void)
{
    mask_hangups(SIG_BLOCK);
}

void server_heed_signals(Server *server)
{
    uv_signal_start(&server->interrupt, on_signal, SIGINT);
    uv_signal_start(&server->terminate, on_signal, SIGTERM);
    uv_signal_start(&server->hangup, on_signal, SIGHUP);
    mask_hangups(SIG_UNBLOCK);
}

void server_run(Server *server)
{
    start_ticking(server);
    uv_run(&server->loop, UV_RUN_DEFAULT);
}

void server_stop(Server *server)
{
    uv_async_send(&server->stop_asked);
}

/* Each socket's handle closes before the socket does, and the store's thread ends before the
 * handle that it wakes. */
bool server_close(Server *server, Error *error)
{
    for (size_t i = 0; i < server->socket_count; i++)
        uv_close((uv_handle_t *)&server->sockets[i], NULL);
    admin_withdraw(server->admin);
    bool saved = host_close(server->host, error);
    admin_close(server->admin);
    free_loop(server);
    return saved;
}
