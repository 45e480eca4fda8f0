#include "client-sample/lib/link/lookup.h"

#include <netdb.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "protocol/secure/invite.h"

enum { MAX_HOST_NAME = 253 };

struct Lookup {
    atomic_int owners;           /* the client and the thread; the last one frees it */
    _Atomic LookupResult result; /* the members below are the thread's while it is pending */
    char host[MAX_HOST_NAME + 1];
    enet_uint16 port;
    Addresses found;
    Error error;
};

static bool parse(Lookup *lookup, const char *text)
{
    if (!address_check_family(text, &lookup->error))
        return false;
    size_t length = strcspn(text, ":");
    int64_t port = DEFAULT_PORT;
    if (length == 0 || length > MAX_HOST_NAME ||
        (text[length] && !text_to_integer(text + length + 1, 1, UINT16_MAX, &port)))
        return error_set(&lookup->error, "'%s' is not HOST:PORT with a port from 1 to 65535", text);
    snprintf(lookup->host, sizeof lookup->host, "%.*s", (int)length, text);
    lookup->port = (enet_uint16)port;
    return true;
}

static void add(Lookup *lookup, enet_uint32 host)
{
    Addresses *found = &lookup->found;
    size_t at = 0;
    while (at < found->count && ntohl(found->items[at].host) < ntohl(host))
        at++;
    if (found->count == MAX_ADDRESSES || (at < found->count && found->items[at].host == host))
        return;
    memmove(&found->items[at + 1], &found->items[at], (found->count++ - at) * sizeof *found->items);
    found->items[at] = (ENetAddress){host, lookup->port};
}

static bool find_addresses(Lookup *lookup, int flags)
{
    struct addrinfo hints = {.ai_flags = flags, .ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *list;
    if (getaddrinfo(lookup->host, NULL, &hints, &list) != 0)
        return false;
    for (const struct addrinfo *each = list; each; each = each->ai_next) {
        struct sockaddr_in address;
        memcpy(&address, each->ai_addr, sizeof address);
        add(lookup, address.sin_addr.s_addr);
    }
    freeaddrinfo(list);
    return true;
}

static void *resolve(void *context)
{
    Lookup *lookup = context;
    bool found = find_addresses(lookup, 0);
    if (!found)
        error_set(&lookup->error, "cannot find an IPv4 address for '%s'", lookup->host);
    lookup->result = found ? LOOKUP_FOUND : LOOKUP_FAILED;
    lookup_free(lookup);
    return NULL;
}

/* The thread starts with every signal blocked, so that it takes none of the application's. */
static void start_thread(Lookup *lookup)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    lookup->owners++;
    int failure = pthread_create(&thread, NULL, resolve, lookup);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (failure) {
        lookup->owners--;
        error_set(&lookup->error, "cannot look up '%s': %s", lookup->host, strerror(failure));
        lookup->result = LOOKUP_FAILED;
    } else {
        pthread_detach(thread);
    }
}

Lookup *lookup_start(const char *text)
{
    Lookup *lookup = NEW(Lookup);
    lookup->owners = 1;
    if (!parse(lookup, text))
        lookup->result = LOOKUP_FAILED;
    else if (find_addresses(lookup, AI_NUMERICHOST))
        lookup->result = LOOKUP_FOUND;
    else
        start_thread(lookup);
    return lookup;
}

LookupResult lookup_poll(const Lookup *lookup, Addresses *addresses, Error *error)
{
    LookupResult result = lookup->result;
    if (result == LOOKUP_FOUND)
        *addresses = lookup->found;
    else if (result == LOOKUP_FAILED)
        *error = lookup->error;
    return result;
}

void lookup_free(Lookup *lookup)
{
    if (lookup && --lookup->owners == 0)
        free(lookup);
}
