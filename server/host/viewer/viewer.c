#include "server/host/viewer/viewer.h"

#include <poll.h>
#include <signal.h>
#include <sodium.h>
#include <string.h>
#include <uv.h>

#include "server/host/metronome.h"
#include "server/host/viewer/watcher.h"
#include "server/host/web_content.h"

enum { MAX_WATCHERS = 16, SECRET_BYTES = 12, IDLE_WAIT_MS = 250 };

struct Viewer {
    Reel *reel;
    Transport *transport;
    Link *web;
    char secret[2 * SECRET_BYTES + 1];
    ARRAY(Watcher *) watchers;
};

static volatile sig_atomic_t stop_asked;

static void on_signal(int number)
{
    (void)number;
    stop_asked = 1;
}

static bool is_secret(const Viewer *viewer, const char *text)
{
    return strlen(text) == strlen(viewer->secret) &&
           sodium_memcmp(text, viewer->secret, strlen(text)) == 0;
}

static void on_join(void *context, Connection *connection, const JoinRequest *request)
{
    Viewer *viewer = context;
    if (!is_secret(viewer, request->session) || !(join_features(request) & JOIN_PLAYBACK))
        connection_close(connection, REASON_NO_SUCH_SESSION,
                         "this server shows a recording: open the whole link that it printed");
    else if (viewer->watchers.count == MAX_WATCHERS)
        connection_close(connection, REASON_SERVER_FULL, "too many are watching this recording");
    else
        ARRAY_PUSH(viewer->watchers, watcher_create(viewer->reel, connection, request));
}

static void on_request(void *context, void *watcher, const Request *request)
{
    (void)context;
    watcher_request(watcher, request);
}

static void on_lost(void *context, void *watcher, const char *why)
{
    (void)why;
    Viewer *viewer = context;
    size_t index = 0;
    while (viewer->watchers.items[index] != watcher)
        index++;
    ARRAY_REMOVE(viewer->watchers, index);
    watcher_free(watcher);
}

Viewer *viewer_open(Reel *reel, const ViewerOptions *options, const Log *log, Error *error)
{
    Viewer *viewer = NEW(Viewer);
    viewer->reel = reel;
    TransportOptions transport = {.max_players = MAX_WATCHERS,
                                  .log = log,
                                  .allow_plain = options->allow_plain,
                                  .listener = {viewer, on_join, on_request, on_lost}};
    viewer->transport = transport_open(&transport, error);
    if (viewer->transport)
        viewer->web = web_link_open(&options->web,
                                    web_content_of(&reel->world, transport_key(viewer->transport)),
                                    MAX_WATCHERS, 0, log, error);
    if (!viewer->web) {
        viewer_close(viewer);
        return NULL;
    }
    transport_add_link(viewer->transport, viewer->web);
    uint8_t secret[SECRET_BYTES];
    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(viewer->secret, sizeof viewer->secret, secret, sizeof secret);

    struct sigaction stop = {.sa_handler = on_signal};
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    signal(SIGPIPE, SIG_IGN);
    return viewer;
}

ViewerAddress viewer_address(const Viewer *viewer)
{
    return (ViewerAddress){viewer->web->address.text, viewer->secret,
                           transport_key(viewer->transport)};
}

static void tick(Viewer *viewer)
{
    transport_receive(viewer->transport, monotonic_ms());
    ARRAY_EACH (Watcher *, watcher, viewer->watchers)
        watcher_tick(*watcher);
    transport_flush(viewer->transport);
}

void viewer_run(Viewer *viewer)
{
    Metronome metronome = metronome_start(uv_hrtime());
    while (!stop_asked) {
        if (transport_is_idle(viewer->transport))
            poll(&(struct pollfd){.fd = web_link_socket(viewer->web), .events = POLLIN}, 1,
                 IDLE_WAIT_MS);
        poll(NULL, 0, (int)metronome_wait_ms(&metronome, uv_hrtime()));
        for (unsigned due = metronome_take(&metronome, uv_hrtime()).run; due > 0; due--)
            tick(viewer);
    }
}

void viewer_close(Viewer *viewer)
{
    transport_close(viewer->transport);
    ARRAY_EACH (Watcher *, watcher, viewer->watchers)
        watcher_free(*watcher);
    ARRAY_FREE(viewer->watchers);
    free(viewer);
}
