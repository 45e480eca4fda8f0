#include "tests/unit/net/rig.h"

#include <string.h>

#include "server/net/connection.h"
#include "server/net/enet/link.h"
#include "tests/unit/net/memory_link.h"

static void on_join(void *context, Connection *connection, const JoinRequest *request)
{
    Rig *rig = context;
    assert_string_equal(request->session, "glade");
    assert_non_null(rig->joining);
    rig->joins++;
    rig->joining->connection = connection;
    connection_adopt(connection, rig->joining);
    connection_admit(connection);
    rig->joining = NULL;
}

static void on_request(void *context, void *owner, const Request *request)
{
    (void)context;
    assert_int_equal(request->type, REQUEST_CONFIRM);
    ((Client *)owner)->requests++;
}

static void on_lost(void *context, void *owner, const char *why)
{
    (void)context;
    Client *client = owner;
    assert_non_null(client->connection);
    client->connection = NULL;
    snprintf(client->lost, sizeof(client->lost), "%s", why);
}

Rig *rig_open(int max_players)
{
    Rig *rig = NEW(Rig);
    rig->now_ms = 1000;
    TransportOptions options = {.max_players = max_players,
                                .log = &rig->log,
                                .listener = {rig, on_join, on_request, on_lost}};
    Error error;
    rig->transport = transport_open(&options, &error);
    assert_non_null(rig->transport);
    rig->enet = (EnetLink *)enet_link_open("127.0.0.1:0", max_players, 0, &rig->log, &error);
    assert_non_null(rig->enet);
    transport_add_link(rig->transport, &rig->enet->link);
    rig->memory = memory_link_open();
    transport_add_link(rig->transport, rig->memory);
    return rig;
}

void rig_close(Rig *rig)
{
    transport_close(rig->transport);
    for (size_t i = 0; i < rig->client_count; i++) {
        enet_host_destroy(rig->clients[i].host);
        arena_free(&rig->clients[i].arena);
        snapshot_history_free(&rig->clients[i].history);
    }
    free(rig);
}

static void receive_payload(Client *client, uint8_t channel, Slice payload)
{
    Error error;
    if (channel == CHANNEL_LATEST) {
        assert_int_equal(snapshot_decode(payload, &client->history, &client->view, &error),
                         DECODED_OK);
        client->snapshots++;
        return;
    }
    arena_reset(&client->arena);
    assert_int_equal(
        message_decode(payload, &EVENT_SHAPE, &client->last_event, &client->arena, &error),
        DECODED_OK);
    client->events++;
}

static void service_client(Client *client)
{
    ENetEvent event;
    while (!client->frozen && enet_host_service(client->host, &event, 0) > 0) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            client->connected = true;
        } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            client->disconnected = true;
            client->disconnect_data = event.data;
        } else {
            receive_payload(client, event.channelID,
                            (Slice){event.packet->data, event.packet->dataLength});
            enet_packet_destroy(event.packet);
        }
    }
}

void rig_pump(Rig *rig)
{
    for (size_t i = 0; i < rig->client_count; i++)
        service_client(&rig->clients[i]);
    transport_receive(rig->transport, rig->now_ms);
    transport_flush(rig->transport);
}

static int ENET_CALLBACK check_datagram_size(ENetHost *host, ENetEvent *event)
{
    (void)event;
    assert_in_range(host->receivedDataLength, 1, MAX_DATAGRAM);
    return 0;
}

Client *rig_connect(Rig *rig, size_t channels)
{
    ENetAddress server = rig->enet->host->address;
    assert_true(rig->client_count < COUNT_OF(rig->clients));
    Client *client = &rig->clients[rig->client_count++];
    client->host = enet_host_create(&(ENetAddress){server.host, 0}, 1, channels, 0, 0);
    assert_non_null(client->host);
    client->host->intercept = check_datagram_size;
    client->peer = enet_host_connect(client->host, &server, channels, 0);
    PUMP_UNTIL(rig, client->connected);
    return client;
}

Client *rig_join(Rig *rig, const char *player)
{
    Client *client = rig_connect(rig, CHANNEL_COUNT);
    rig->joining = client;
    client_request(client, (Request){REQUEST_JOIN,
                                     .join = {PROTOCOL_VERSION, "glade", player, .token = NULL}});
    PUMP_UNTIL(rig, client->connection);
    return client;
}

void client_send(Client *client, uint8_t channel, const void *bytes, size_t size)
{
    uint32_t flags = channel == CHANNEL_ORDERED ? ENET_PACKET_FLAG_RELIABLE : 0;
    ENetPacket *packet = enet_packet_create(bytes, size, flags);
    assert_int_equal(enet_peer_send(client->peer, channel, packet), 0);
}

void client_request(Client *client, Request request)
{
    Bytes bytes = {0};
    message_encode(&bytes, &REQUEST_SHAPE, &request);
    client_send(client, CHANNEL_ORDERED, bytes.items, bytes.count);
    ARRAY_FREE(bytes);
}

void client_input(Client *client, InputPacket input)
{
    Bytes bytes = {0};
    input_encode(&bytes, &input);
    client_send(client, CHANNEL_LATEST, bytes.items, bytes.count);
    ARRAY_FREE(bytes);
}

void rig_settle(Rig *rig, Client *client)
{
    int before = client->requests;
    client_request(client, (Request){.type = REQUEST_CONFIRM});
    PUMP_UNTIL(rig, client->requests > before || !client->connection);
    assert_string_equal(client->lost, "");
}

void rig_expect_parting(Rig *rig, Client *client, EventType type, Reason reason)
{
    PUMP_UNTIL(rig, client->disconnected);
    assert_int_equal(client->disconnect_data, reason);
    assert_int_equal(client->last_event.type, type);
    assert_int_equal(client->last_event.parting.reason, reason);
    assert_true(strlen(client->last_event.parting.text) > 0);
}

ENetPeer *slot_of(const Client *client)
{
    return client->connection->peer.handle;
}

static Bytes notice_of(size_t length)
{
    char *text = NEW_ARRAY(char, length + 1);
    memset(text, 'a', length);
    Bytes bytes = {0};
    message_encode(&bytes, &EVENT_SHAPE, &(Event){EVENT_NOTICE, .notice = {"test", text}});
    free(text);
    return bytes;
}

void send_notices(Client *client, int count, size_t length)
{
    Bytes bytes = notice_of(length);
    for (int i = 0; i < count; i++)
        connection_send(client->connection, (Slice){bytes.items, bytes.count});
    ARRAY_FREE(bytes);
}

void lose_what_was_sent(Client *client)
{
    enum { HOUR_MS = 3600 * 1000 };
    uint8_t bytes[MAX_DATAGRAM];
    ENetBuffer buffer = {.data = bytes, .dataLength = sizeof(bytes)};
    while (enet_socket_receive(client->host->socket, NULL, &buffer, 1) > 0)
        continue;
    ENetList *sent = &slot_of(client)->sentReliableCommands;
    for (ENetListNode *node = enet_list_begin(sent); node != enet_list_end(sent); node = node->next)
        ((ENetOutgoingCommand *)node)->roundTripTimeout = HOUR_MS;
}
