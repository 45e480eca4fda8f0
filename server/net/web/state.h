/* The state behind link.h, for this folder only.
 *
 * libwebsockets gets one turn as a tick begins, and never waits. As the tick ends it writes to
 * each WebSocket, and gets another turn only if someone is arriving, downloading or leaving. A turn
 * does a bounded amount for each socket, which is what keeps visitors from delaying the tick. */
#pragma once

#include <libwebsockets.h>
#include <sys/queue.h>

#include "server/net/web/fleet.h"
#include "server/net/web/link.h"
#include "server/net/web/page.h"
#include "server/net/web/trust.h"

enum {
    REQUEST_DEADLINE_MS = 10 * 1000, /* for TLS and a whole request, and between requests */
    MAX_HEADER_BYTES = 8 * 1024,
    MAX_CHUNK_BYTES = 64 * 1024,          /* of one download in a tick */
    DOWNLOAD_BYTES_PER_TICK = 512 * 1024, /* shared by all of them */
};

enum { MAX_FILE_NAME_SIZE = 96 };

typedef struct Download {
    const uint8_t *bytes; /* NULL for the world's files, which a reload may move */
    WebFinder *find;
    char name[MAX_FILE_NAME_SIZE];
    size_t size, sent;
} Download;

typedef struct Outgoing Outgoing;

/* Counts what a WebSocket sends besides messages. */
typedef struct Meter {
    uint64_t explained_bytes; /* of all that has been read from the socket */
    TokenBucket spare_bytes;
} Meter;

typedef struct WebSocket {
    Peer *peer;      /* from its arrival until it leaves or is reset */
    bool arrived;    /* the transport has been told of it */
    bool has_spoken; /* its first message sets `speaks_json` */
    bool speaks_json;
    bool answered_ping, owes_ping;
    uint64_t next_ping_ms;
    bool dismissed;
    Reason reason; /* for dismissing it */
    bool oversized;
    Meter meter;
    Bytes inbox;       /* messages, each after a MessageHeader */
    size_t unfinished; /* bytes at its end, header included, of a message that is still arriving */
    STAILQ_HEAD(, Outgoing) outbox;
    Outgoing *snapshot;     /* the one in the outbox that has not been written */
    size_t unchecked_bytes; /* written since the kernel last said that it had room */
} WebSocket;

/* One TCP connection. It is freed only by `receive` and `close`, once `wsi` has gone. */
typedef struct Visitor {
    struct WebLink *link;
    struct lws *wsi;
    Address address; /* the proxy's, until a WebSocket's request says whom it forwards */
    bool proxied;
    bool upgraded;
    bool hung_up;
    uint64_t deadline_ms; /* unless upgraded */
    Download download;
    WebSocket socket;
} Visitor;

typedef struct WebLink {
    Link link;
    WebOptions options;
    WebContent content;
    const Log *log;
    uint64_t next_complaint_ms;
    Page page;
    Proxies proxies;
    WebFleet fleet;
    int listener;
    struct lws_context *context;
    struct lws_vhost *vhost;
    SSL_CTX *tls; /* the vhost's, or NULL */
    SSL_CTX *certificate;
    ARRAY(Visitor *) visitors;
    size_t max_visitors, max_per_address;
    uint64_t now_ms;
    size_t chunk_bytes; /* each download's share of this tick */
    Bytes scratch;
    KeyText key_text;
} WebLink;

/* visitors.c */
bool visitors_listen(WebLink *link, int max_players, Error *error);
void visitors_accept(WebLink *link);
void visitor_hang_up(Visitor *visitor); /* libwebsockets notices on its next turn */

static inline bool is_playing(const Visitor *visitor)
{
    return visitor->socket.peer && peer_is_playing(visitor->socket.peer);
}

/* http.c. These return what libwebsockets wants from a callback. */
int http_answer(Visitor *visitor, const char *path);
int http_continue(Visitor *visitor);
int http_confirm_upgrade(Visitor *visitor, const char *protocol);

static inline bool is_downloading(const Visitor *visitor)
{
    return visitor->download.sent < visitor->download.size;
}

/* inbox.c */
void websocket_take(Visitor *visitor, const uint8_t *bytes, size_t size);
void websocket_report(Visitor *visitor); /* tells the transport what has happened */

/* meter.c */
void meter_start(Visitor *visitor);
void meter_note_message(Visitor *visitor, size_t size);
bool meter_is_overdrawn(Visitor *visitor);

/* outbox.c */
void websocket_open(Visitor *visitor);
uint8_t *websocket_queue(Peer *peer, uint8_t channel, size_t size);
bool websocket_has_output(const WebSocket *socket);
int websocket_write(Visitor *visitor);
void websocket_clear_outbox(WebSocket *socket);
