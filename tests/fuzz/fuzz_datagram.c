/* The datagram filter, and ENet behind it: a player sends datagrams to a transport on loopback.
 *
 * Each follows a byte that gives its length. Its first two bytes are XORed with the player's true
 * header, so that zeroes there reach their connection. */
#include <string.h>

#include "server/net/enet/internals.h"
#include "server/net/enet/link.h"
#include "server/net/transport.h"
#include "tests/fuzz/fuzz.h"

enum { TICK_MS = 17 };

typedef struct Server {
    Transport *transport;
    Link *link;
    Connection *player; /* NULL before they join and once they are lost */
    int64_t frame;
} Server;

static void on_join(void *context, Connection *connection, const JoinRequest *request)
{
    (void)request;
    Server *server = context;
    server->player = connection;
    connection_adopt(connection, server);
    connection_admit(connection);
}

static void on_request(void *context, void *owner, const Request *request)
{
    fuzz_require(owner == context && request->type != REQUEST_JOIN);
}

static void on_lost(void *context, void *owner, const char *why)
{
    fuzz_require(owner == context && why);
    ((Server *)context)->player = NULL;
}

/* Every other tick sends an event, so that there is something to acknowledge. */
static void tick(Server *server)
{
    static const uint8_t EMPTY_MAP = 0x80;
    transport_receive(server->transport, (uint64_t)++server->frame * TICK_MS);
    if (server->player) {
        Command commands[MAX_COMMANDS_PER_TICK];
        connection_take_commands(server->player, commands);
        if (server->frame % 2)
            connection_send(server->player, (Slice){&EMPTY_MAP, 1});
        connections_send_views(&server->player, &(View){.frame = server->frame}, 1);
    }
    transport_flush(server->transport);
}

static ENetPeer *join(Server *server, ENetHost *client)
{
    Bytes request = {0};
    message_encode(
        &request, &REQUEST_SHAPE,
        &(Request){REQUEST_JOIN, .join = {PROTOCOL_VERSION, "glade", "Ana", .token = NULL}});
    ENetPeer *peer =
        enet_host_connect(client, &((EnetLink *)server->link)->host->address, CHANNEL_COUNT, 0);
    while (!server->player) {
        ENetEvent event;
        if (enet_host_service(client, &event, 0) > 0) {
            fuzz_require(event.type == ENET_EVENT_TYPE_CONNECT);
            enet_peer_send(
                peer, CHANNEL_ORDERED,
                enet_packet_create(request.items, request.count, ENET_PACKET_FLAG_RELIABLE));
        }
        tick(server);
    }
    ARRAY_FREE(request);
    return peer;
}

static void send_datagram(const ENetPeer *peer, Slice datagram)
{
    int header = peer->outgoingPeerID | peer->outgoingSessionID
                                            << ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    uint8_t bytes[UINT8_MAX] = {0};
    memcpy(bytes, datagram.bytes, datagram.size);
    bytes[0] ^= (uint8_t)(header >> 8);
    bytes[1] ^= (uint8_t)header;
    ENetBuffer buffer = {.data = bytes, .dataLength = datagram.size};
    enet_socket_send(peer->host->socket, &peer->address, &buffer, 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Server server = {0};
    Log log = {0};
    TransportOptions options = {
        .max_players = 1, .log = &log, .listener = {&server, on_join, on_request, on_lost}};
    server.transport = transport_open(&options, &(Error){0});
    server.link = enet_link_open("127.0.0.1:0", 1, 0, &log, &(Error){0});
    ENetAddress loopback = {htonl(INADDR_LOOPBACK), 0};
    ENetHost *client = enet_host_create(&loopback, 1, CHANNEL_COUNT, 0, 0);
    fuzz_require(server.transport && server.link && client);
    transport_add_link(server.transport, server.link);

    const ENetPeer *peer = join(&server, client);
    for (size_t at = 0; at < size && data[at] < size - at; at += 1U + data[at]) {
        send_datagram(peer, (Slice){data + at + 1, data[at]});
        tick(&server);
    }
    transport_close(server.transport);
    enet_host_destroy(client);
    return 0;
}
