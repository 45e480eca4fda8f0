#include "client-sample/lib/link/lookup.h"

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
    ENetAddress address;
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
    lookup->address.port = (enet_uint16)port;
    return true;
}

static void *resolve(void *context)
{
    Lookup *lookup = context;
    bool found = enet_address_set_host(&lookup->address, lookup->host) == 0;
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
    else if (enet_address_set_host_ip(&lookup->address, lookup->host) == 0)
        lookup->result = LOOKUP_FOUND;
    else
        start_thread(lookup);
    return lookup;
}

LookupResult lookup_poll(const Lookup *lookup, ENetAddress *address, Error *error)
{
    LookupResult result = lookup->result;
    if (result == LOOKUP_FOUND)
        *address = lookup->address;
    else if (result == LOOKUP_FAILED)
        *error = lookup->error;
    return result;
}

void lookup_free(Lookup *lookup)
{
    if (lookup && --lookup->owners == 0)
        free(lookup);
}
