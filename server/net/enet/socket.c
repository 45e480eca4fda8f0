/* An ENet host on a socket that suits a server. */
#include <errno.h>
#include <linux/filter.h>
#include <netdb.h>
#include <netinet/udp.h>
#include <string.h>

#include "protocol/model/limits.h"
#include "protocol/secure/cipher.h"
#include "protocol/secure/invite.h"
#include "server/net/enet/internals.h"

enum {
    MAX_PLAYERS = ENET_PROTOCOL_MAXIMUM_PEER_ID - SPARE_SLOTS,
    SOCKET_BUFFER_BYTES = 4 * 1024 * 1024,
    BUFFER_BYTES_PER_PLAYER = 2048, /* two datagrams, as the kernel counts them */
    MAX_WAITING_BYTES = 64 * 1024,  /* received from one client but not yet in order */
};

static bool resolve(const char *listen, ENetAddress *address, Error *error)
{
    if (!address_check_family(listen, error))
        return false;
    const char *colon = strrchr(listen, ':');
    char name[256];
    if (!colon || colon == listen || (size_t)(colon - listen) >= sizeof(name))
        return error_set(error, "expected HOST:PORT, such as 127.0.0.1:%d or 0.0.0.0:%d",
                         DEFAULT_PORT, DEFAULT_PORT);
    snprintf(name, sizeof(name), "%.*s", (int)(colon - listen), listen);

    int64_t port = 0;
    if (!text_to_integer(colon + 1, 0, UINT16_MAX, &port))
        return error_set(error, "the port must be a number from 0 to %d", UINT16_MAX);

    struct addrinfo hints = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    int failure = getaddrinfo(name, NULL, &hints, &found);
    if (failure)
        return error_set(error, "the host has no IPv4 address (%s)", gai_strerror(failure));
    *address =
        (ENetAddress){((struct sockaddr_in *)found->ai_addr)->sin_addr.s_addr, (uint16_t)port};
    freeaddrinfo(found);
    return true;
}

static bool bind_host(ENetHost *host, ENetAddress address, Error *error)
{
    if (enet_socket_bind(host->socket, &address) == 0 &&
        enet_socket_get_address(host->socket, &host->address) == 0)
        return true;
    if (errno == EADDRINUSE)
        return error_set(error, "the port is already in use; is another server running?");
    if (errno == EADDRNOTAVAIL)
        return error_set(error,
                         "this machine does not have that address; 0.0.0.0 is all of its own");
    return error_set(error, "%s", strerror(errno));
}

static void raise_buffers(ENetHost *host, int max_players, const Log *log)
{
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
    int granted = 0;
    socklen_t size = sizeof(granted);
    if (getsockopt(host->socket, SOL_SOCKET, SO_RCVBUF, &granted, &size) == 0 &&
        granted / BUFFER_BYTES_PER_PLAYER < max_players)
        log_write(log, LOG_INFO,
                  "the receive buffer suits about %d players; for more, raise the sysctls "
                  "net.core.rmem_max and net.core.wmem_max to %d",
                  granted / BUFFER_BYTES_PER_PLAYER, SOCKET_BUFFER_BYTES);
}

/* ENet stops reading at an empty datagram, and some versions at a long one, so a trickle of either
 * could starve everyone. This has the kernel drop them. */
static void screen_sizes(ENetHost *host, const Log *log)
{
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, sizeof(struct udphdr), 0, 2),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, sizeof(struct udphdr) + DATAGRAM_ROOM, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, UINT32_MAX), /* keep */
        BPF_STMT(BPF_RET | BPF_K, 0),          /* drop */
    };
    struct sock_fprog program = {COUNT_OF(steps), steps};
    if (setsockopt(host->socket, SOL_SOCKET, SO_ATTACH_FILTER, &program, sizeof program) != 0)
        log_write(log, LOG_DEBUG, "the kernel cannot screen datagrams: %s", strerror(errno));
}

static ENetHost *create_host(const char *listen, int max_players, Error *error)
{
    ENetAddress address = {0};
    if (!resolve(listen, &address, error))
        return NULL;
    enet_initialize(); /* it can fail only on Windows */
    /* Bound separately, because enet_host_create does not say why it failed. */
    ENetHost *host = enet_host_create(NULL, (size_t)max_players + SPARE_SLOTS, CHANNEL_COUNT, 0, 0);
    if (!host)
        error_set(error, "no socket could be made (%s)", strerror(errno));
    else if (bind_host(host, address, error))
        return host;
    enet_host_destroy(host);
    enet_deinitialize();
    return NULL;
}

ENetHost *socket_open(const char *listen, int max_players, const Log *log, Error *error)
{
    if (max_players < 1 || max_players > MAX_PLAYERS) {
        error_set(error, "the player limit must be from 1 to %d, not %d", MAX_PLAYERS, max_players);
        return NULL;
    }
    Error cause;
    ENetHost *host = create_host(listen, max_players, &cause);
    if (!host) {
        error_set(error, "cannot listen on %s: %s", listen, cause.message);
        return NULL;
    }
    host->maximumPacketSize = MAX_SERVER_MESSAGE + TAG_BYTES;
    host->maximumWaitingData = MAX_WAITING_BYTES;
    raise_buffers(host, max_players, log);
    screen_sizes(host, log);
    return host;
}
