#include "server/net/enet/knock.h"

#include <netdb.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/thread.h"

enum { KNOCKS = 10 }; /* a second apart */

typedef struct Errand {
    Knock knock;
    char *address;
} Errand;

/* To ENet it starts as a compressed datagram does, and no client sends those. */
Knock knock_make(uint64_t number)
{
    Knock knock = {{0xFF, 0xFF, 'S', 'B'}};
    for (size_t i = 4; i < sizeof knock.bytes; i++, number >>= 8)
        knock.bytes[i] = (uint8_t)number;
    return knock;
}

static void knock_repeatedly(const Knock *knock, const struct addrinfo *to)
{
    int sender = socket(to->ai_family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (sender < 0)
        return;
    for (int i = 0; i < KNOCKS; i++) {
        sendto(sender, knock->bytes, sizeof knock->bytes, 0, to->ai_addr, to->ai_addrlen);
        nanosleep(&(struct timespec){.tv_sec = 1}, NULL);
    }
    close(sender);
}

static void errand_free(Errand *errand)
{
    free(errand->address);
    free(errand);
}

static void *run_errand(void *argument)
{
    Errand *errand = argument;
    char *colon = strrchr(errand->address, ':');
    struct addrinfo hints = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    if (colon)
        *colon = '\0';
    if (colon && getaddrinfo(errand->address, colon + 1, &hints, &found) == 0) {
        knock_repeatedly(&errand->knock, found);
        freeaddrinfo(found);
    }
    errand_free(errand);
    return NULL;
}

void knock_at(const char *address, uint64_t number)
{
    Errand *errand = NEW(Errand);
    *errand = (Errand){knock_make(number), memory_copy_text(address)};
    pthread_t thread;
    if (thread_start(&thread, run_errand, errand) == 0)
        pthread_detach(thread);
    else
        errand_free(errand);
}
