/* The TCP port, and who gets a connection on it. */
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include "server/net/listener.h"
#include "server/net/web/state.h"

enum {
    ACCEPTS_PER_TICK = 16,
    TLS_ACCEPTS_PER_TICK = 2, /* a handshake takes about a millisecond */
    SPARE_VISITORS = 512,     /* beyond the players, for those who load the page */
    BROWSER_CONNECTIONS = 8,  /* what one browser opens at once, and a little more */
    MOST_DESCRIPTORS = 65536, /* libwebsockets makes tables as large as the limit */
};

/* Visitors get at most half of the descriptors, so that saving never goes without. */
static size_t claim_descriptors(size_t wanted)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max < MOST_DESCRIPTORS ? limit.rlim_max : MOST_DESCRIPTORS;
    setrlimit(RLIMIT_NOFILE, &limit);
    return wanted < limit.rlim_cur / 2 ? wanted : limit.rlim_cur / 2;
}

bool visitors_listen(WebLink *link, int max_players, Error *error)
{
    Listener listener;
    Error cause;
    if (!listener_open(&listener, link->options.listen, &cause))
        return error_set(error, "cannot serve the web on %s: %s", link->options.listen,
                         cause.message);
    link->listener = listener.socket;
    snprintf(link->link.address.text, sizeof link->link.address.text, "%s", listener.address);
    link->max_visitors = claim_descriptors((size_t)max_players + SPARE_VISITORS);
    return true;
}

void visitor_hang_up(Visitor *visitor)
{
    if (visitor->wsi && !visitor->hung_up)
        shutdown(lws_get_socket_fd(visitor->wsi), SHUT_RDWR);
    visitor->hung_up = true;
}

/* When the port is full, whoever has been on it longest without playing makes way. */
static bool make_room(WebLink *link, Address address, bool proxied)
{
    size_t all = 0;
    size_t neighbours = 0;
    Visitor *oldest = NULL;
    ARRAY_EACH (Visitor *, each, link->visitors) {
        Visitor *visitor = *each;
        if (visitor->hung_up)
            continue;
        all++;
        neighbours += address_shares_limits(visitor->address, address);
        if (!oldest && !is_playing(visitor))
            oldest = visitor;
    }
    if (!proxied && link->max_per_address > 0 &&
        neighbours >= 2 * link->max_per_address + BROWSER_CONNECTIONS)
        return false;
    if (all >= link->max_visitors && oldest)
        visitor_hang_up(oldest);
    return all < link->max_visitors || oldest;
}

static void admit(WebLink *link, int socket, Address address)
{
    bool proxied = proxies_include(&link->proxies, address);
    if (!make_room(link, address, proxied)) {
        close(socket);
        return;
    }
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    /* Otherwise the kernel would take megabytes for someone who reads nothing. */
    setsockopt(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){2 * MAX_CHUNK_BYTES}, sizeof(int));
    struct lws *wsi = lws_adopt_socket_vhost(link->vhost, socket); /* which closes it on failure */
    if (!wsi)
        return;
    Visitor *visitor = NEW(Visitor);
    *visitor =
        (Visitor){link, wsi, address, proxied, .deadline_ms = link->now_ms + REQUEST_DEADLINE_MS};
    STAILQ_INIT(&visitor->socket.outbox);
    lws_set_opaque_user_data(wsi, visitor);
    ARRAY_PUSH(link->visitors, visitor);
}

void visitors_accept(WebLink *link)
{
    /* Linux makes a socket for each accept, before it looks whether anyone is there. */
    if (poll(&(struct pollfd){link->listener, POLLIN, 0}, 1, 0) <= 0)
        return;
    for (int left = link->certificate ? TLS_ACCEPTS_PER_TICK : ACCEPTS_PER_TICK; left > 0; left--) {
        struct sockaddr_storage from = {0};
        int socket = accept4(link->listener, (struct sockaddr *)&from, &(socklen_t){sizeof from},
                             SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (socket < 0)
            return;
        admit(link, socket, address_from_socket(&from));
    }
}
