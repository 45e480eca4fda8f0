#include "server/net/web/link.h"

#include <unistd.h>

#include "server/net/web/certificate.h"
#include "server/net/web/state.h"

enum { RECORDS_PER_TICK = 16 }; /* from one socket: above the limit on messages */

static int on_visitor_event(Visitor *visitor, enum lws_callback_reasons reason, void *in,
                            size_t size)
{
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return http_answer(visitor, in);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return http_continue(visitor);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return http_confirm_upgrade(visitor, in);
    case LWS_CALLBACK_ESTABLISHED:
        websocket_open(visitor);
        return 0;
    case LWS_CALLBACK_RECEIVE:
        websocket_take(visitor, in, size);
        return 0;
    case LWS_CALLBACK_RECEIVE_PONG:
        visitor->socket.answered_ping = true;
        return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return websocket_write(visitor);
    case LWS_CALLBACK_WSI_DESTROY:
        visitor->wsi = NULL;
        return 0;
    default:
        return 0;
    }
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    if (reason == LWS_CALLBACK_OPENSSL_LOAD_EXTRA_SERVER_VERIFY_CERTS) {
        ((WebLink *)lws_get_vhost_user(in))->tls = user;
        return 0;
    }
    /* Only these are sure to come with a whole `wsi`. */
    bool is_connection = reason != LWS_CALLBACK_PROTOCOL_INIT &&
                         reason != LWS_CALLBACK_PROTOCOL_DESTROY &&
                         reason != LWS_CALLBACK_GET_THREAD_ID;
    Visitor *visitor = wsi && is_connection ? lws_get_opaque_user_data(wsi) : NULL;
    return visitor ? on_visitor_event(visitor, reason, in, size) : 0;
}

static void take_turn(WebLink *link)
{
    if (link->visitors.count > 0)
        lws_service(link->context, -1);
}

/* A turn for one socket, without asking the kernel about all the others. It may lose its `wsi`. */
static void take_turn_alone(Visitor *visitor, short events)
{
    struct lws_pollfd ready = {lws_get_socket_fd(visitor->wsi), events, events};
    lws_service_fd(visitor->link->context, &ready);
}

/* A turn takes one TLS record, and the kernel cannot tell of those that OpenSSL has read ahead. */
static void take_waiting_records(Visitor *visitor)
{
    for (int taken = 1; taken < RECORDS_PER_TICK; taken++) {
        if (!visitor->wsi || !SSL_has_pending(lws_get_ssl(visitor->wsi)))
            return;
        take_turn_alone(visitor, LWS_POLLIN);
    }
}

static void free_visitor(Visitor *visitor)
{
    websocket_clear_outbox(&visitor->socket);
    ARRAY_FREE(visitor->socket.inbox);
    free(visitor);
}

static void receive(Link *base, uint64_t now_ms)
{
    WebLink *link = (WebLink *)base;
    link->now_ms = now_ms;
    visitors_accept(link);
    take_turn(link);
    ARRAY_EACH (Visitor *, each, link->visitors) {
        Visitor *visitor = *each;
        if (visitor->upgraded && link->certificate)
            take_waiting_records(visitor);
        if (visitor->upgraded)
            websocket_report(visitor);
        else if (now_ms >= visitor->deadline_ms)
            visitor_hang_up(visitor);
    }
    size_t kept = 0;
    ARRAY_EACH (Visitor *, visitor, link->visitors) {
        if ((*visitor)->wsi)
            link->visitors.items[kept++] = *visitor;
        else
            free_visitor(*visitor);
    }
    link->visitors.count = kept;
}

static void flush(Link *base)
{
    WebLink *link = (WebLink *)base;
    size_t downloads = 0;
    bool needs_turn = false;
    ARRAY_EACH (Visitor *, each, link->visitors) {
        Visitor *visitor = *each;
        downloads += is_downloading(visitor);
        if (!visitor->wsi)
            continue;
        bool has_output = is_downloading(visitor) || websocket_has_output(&visitor->socket);
        if (has_output)
            lws_callback_on_writable(visitor->wsi);
        if (!visitor->upgraded || visitor->socket.dismissed)
            needs_turn = true;
        else if (has_output)
            take_turn_alone(visitor, LWS_POLLOUT);
    }
    size_t share = DOWNLOAD_BYTES_PER_TICK / (downloads ? downloads : 1);
    link->chunk_bytes = share < MAX_CHUNK_BYTES ? share : MAX_CHUNK_BYTES;
    if (needs_turn)
        take_turn(link);
}

static void dismiss(Peer *peer, Reason reason)
{
    WebSocket *socket = &((Visitor *)peer->handle)->socket;
    socket->dismissed = true;
    socket->reason = reason;
}

static void reset(Peer *peer, Reason reason)
{
    Visitor *visitor = peer->handle;
    dismiss(peer, reason);
    websocket_clear_outbox(&visitor->socket);
    visitor->socket.peer = NULL;
    visitor_hang_up(visitor);
}

static size_t count(const Link *base, Address address)
{
    size_t held = 0;
    ARRAY_EACH (Visitor *, visitor, ((const WebLink *)base)->visitors)
        held += (*visitor)->socket.arrived && !(*visitor)->socket.dismissed &&
                address_shares_limits((*visitor)->address, address);
    return held;
}

static bool is_idle(const Link *base)
{
    return ((const WebLink *)base)->visitors.count == 0;
}

static void close_link(Link *base)
{
    WebLink *link = (WebLink *)base;
    if (link->context)
        lws_context_destroy(link->context);
    if (link->listener >= 0)
        close(link->listener);
    ARRAY_EACH (Visitor *, visitor, link->visitors)
        free_visitor(*visitor);
    ARRAY_FREE(link->visitors);
    ARRAY_FREE(link->scratch);
    ARRAY_FREE(link->proxies);
    ARRAY_FREE(link->fleet.origins);
    page_free(&link->page);
    SSL_CTX_free(link->certificate);
    free(link);
}

static bool start_library(WebLink *link, Error *error)
{
    static const struct lws_protocols PROTOCOLS[] = {
        {.name = "springberry", .callback = on_event, .tx_packet_size = MAX_CHUNK_BYTES * 2}, {0}};
    const uint64_t tls =
        LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT | LWS_SERVER_OPTION_CREATE_VHOST_SSL_CTX;
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = PROTOCOLS,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_VALIDATE_UTF8 |
                   (link->options.certificate ? tls : 0),
        .alpn = "http/1.1", /* version 4.1's HTTP/2 sends frames that browsers refuse */
        .max_http_header_data = MAX_HEADER_BYTES,
        .keepalive_timeout = REQUEST_DEADLINE_MS / 1000,
        .uid = -1,
        .gid = -1,
        .user = link};
    lws_set_log_level(0, NULL); /* it would let any stranger write to the log */
    link->context = lws_create_context(&info);
    link->vhost = link->context ? lws_create_vhost(link->context, &info) : NULL;
    return (link->vhost && (link->tls || !link->options.certificate)) ||
           error_set(error, "libwebsockets cannot start");
}

Link *web_link_open(const WebOptions *options, WebContent content, int max_players,
                    int max_per_address, const Log *log, Error *error)
{
    static const LinkFunctions FUNCTIONS = {receive, websocket_queue, flush,   dismiss,
                                            reset,   count,           is_idle, close_link};
    WebLink *link = NEW(WebLink);
    *link = (WebLink){.link.functions = &FUNCTIONS,
                      .options = *options,
                      .content = content,
                      .log = log,
                      .listener = -1,
                      .max_per_address = (size_t)max_per_address};
    if (!proxies_parse(&link->proxies, options->proxies, error) ||
        !origins_check(options->origins, error) ||
        (options->page && !page_load(&link->page, options->page, error)) ||
        !visitors_listen(link, max_players, error) || !start_library(link, error) ||
        !web_link_reload(&link->link, error)) {
        close_link(&link->link);
        return NULL;
    }
    if (!options->page)
        log_write(log, LOG_WARNING,
                  "this build has no page for browsers, so --web serves only /ws and art; "
                  "build with npm installed, or give --web-page");
    return &link->link;
}

int web_link_socket(const Link *link)
{
    return ((const WebLink *)link)->listener;
}

WebStatistics web_link_statistics(const Link *link)
{
    const WebLink *web = (const WebLink *)link;
    WebStatistics statistics = {.connections = web->visitors.count};
    ARRAY_EACH (Visitor *, visitor, web->visitors)
        statistics.players += is_playing(*visitor);
    return statistics;
}

bool web_link_reload(Link *link, Error *error)
{
    WebLink *web = (WebLink *)link;
    return !web->options.certificate ||
           certificate_install(web->tls, &web->certificate, web->options.certificate,
                               web->options.key, error);
}
