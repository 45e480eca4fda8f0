#include "server/net/listener.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

bool listener_is_loopback(const char *authority)
{
    if (strncmp(authority, "[::1]", strlen("[::1]")) == 0)
        return true;
    char host[NI_MAXHOST];
    snprintf(host, sizeof(host), "%.*s", (int)strcspn(authority, ":"), authority);
    struct in_addr number;
    if (inet_pton(AF_INET, host, &number) == 1)
        return ntohl(number.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    return strcasecmp(host, "localhost") == 0;
}

static struct addrinfo *resolve(const char *address, Error *error)
{
    const char *colon = strrchr(address, ':');
    int64_t port = 0;
    if (!text_to_integer(colon ? colon + 1 : address, 0, UINT16_MAX, &port)) {
        error_set(error, "expected PORT or HOST:PORT, with a port from 0 to %d", UINT16_MAX);
        return NULL;
    }
    char host[NI_MAXHOST] = "127.0.0.1";
    int length = colon ? (int)(colon - address) : 0;
    if (length >= 2 && address[0] == '[' && colon[-1] == ']')
        snprintf(host, sizeof(host), "%.*s", length - 2, address + 1);
    else if (length > 0)
        snprintf(host, sizeof(host), "%.*s", length, address);
    char service[NI_MAXSERV];
    snprintf(service, sizeof(service), "%d", (int)port);

    struct addrinfo hints = {.ai_family = strchr(host, ':') ? AF_INET6 : AF_INET,
                             .ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    int failure = getaddrinfo(host, service, &hints, &found);
    if (failure)
        error_set(error, "the host has no address (%s)", gai_strerror(failure));
    return failure ? NULL : found;
}

/* Overwrites `address` with the one that was bound. */
static bool bind_and_listen(int descriptor, struct addrinfo *address)
{
    if (address->ai_family == AF_INET6) /* so that [::] takes IPv4 too */
        setsockopt(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    return setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
           bind(descriptor, address->ai_addr, address->ai_addrlen) == 0 &&
           listen(descriptor, SOMAXCONN) == 0 &&
           getsockname(descriptor, address->ai_addr, &address->ai_addrlen) == 0;
}

static void describe(Listener *listener, const struct addrinfo *bound)
{
    char host[INET6_ADDRSTRLEN] = "";
    char port[sizeof("65535")] = "";
    getnameinfo(bound->ai_addr, bound->ai_addrlen, host, sizeof(host), port, sizeof(port),
                NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(listener->address, sizeof(listener->address),
             bound->ai_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host, port);
    listener->loopback = listener_is_loopback(listener->address);
}

bool listener_open(Listener *listener, const char *address, Error *error)
{
    struct addrinfo *found = resolve(address, error);
    if (!found)
        return false;
    listener->socket = socket(found->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    bool listening = listener->socket >= 0 && bind_and_listen(listener->socket, found);
    if (listening) {
        describe(listener, found);
    } else {
        error_set(error, "%s",
                  errno == EADDRINUSE ? "the port is already in use" : strerror(errno));
        if (listener->socket >= 0)
            close(listener->socket);
    }
    freeaddrinfo(found);
    return listening;
}
