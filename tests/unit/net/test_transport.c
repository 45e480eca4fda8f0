#include <string.h>

#include "server/net/connection.h"
#include "tests/unit/net/rig.h"

TEST(commands_go_up_and_snapshots_come_down)
{
    Rig *rig = rig_open(4);
    Client *client = rig_join(rig, "ada");
    client_input(client, (InputPacket){.first = 1, .count = 2, .commands = {{.x = 70}, {.x = 9}}});
    rig_settle(rig, client);
    Command commands[MAX_COMMANDS_PER_TICK];
    assert_int_equal(connection_take_commands(client->connection, commands), 1);
    assert_int_equal(commands[0].x, 70);

    EntityRow rows[2000];
    for (int32_t i = 0; i < (int32_t)COUNT_OF(rows); i++)
        rows[i] = (EntityRow){.id = i + 1, .x = i * 100};
    View view = {.frame = 3, .rows = rows, .row_count = COUNT_OF(rows)};
    connections_send_views(&client->connection, &view, 1);
    PUMP_UNTIL(rig, client->view);
    assert_int_equal(client->view->self.command, 1);
    assert_int_equal(client->view->rows[0].id, 1);
    assert_in_range(client->view->row_count, 50, COUNT_OF(rows) - 1);
    rig_close(rig);
}

TEST(a_client_cannot_throttle_its_snapshots)
{
    Rig *rig = rig_open(4);
    Client *client = rig_join(rig, "ada");
    enet_peer_throttle_configure(client->peer, 1, 0, ENET_PEER_PACKET_THROTTLE_SCALE);
    rig_settle(rig, client);
    ENetPeer *peer = slot_of(client);
    for (int i = 1; i <= 50; i++) {
        send_notices(client, i % 2, 10); /* behind an event, it goes through ENet's queue */
        peer->packetThrottle = 0;        /* as a rising round-trip time would leave it */
        connections_send_views(&client->connection, &(View){.frame = i}, 1);
        transport_flush(rig->transport);
        PUMP_UNTIL(rig, client->snapshots == i);
    }
    assert_int_equal(peer->packetThrottleDeceleration, 0);
    rig_close(rig);
}

/* ENet's count of unreliable packets has 16 bits. */
TEST(snapshots_keep_coming_past_the_end_of_enets_count)
{
    Rig *rig = rig_open(4);
    Client *client = rig_join(rig, "ada");
    PUMP_UNTIL(rig, client->connection->peer.unacknowledged_bytes == 0);
    ENetChannel *channel = &slot_of(client)->channels[CHANNEL_LATEST];
    channel->outgoingUnreliableSequenceNumber = UINT16_MAX - 3;
    for (int i = 1; i <= 8; i++) {
        connections_send_views(&client->connection, &(View){.frame = i}, 1);
        PUMP_UNTIL(rig, client->snapshots == i);
    }
    assert_int_equal(channel->outgoingReliableSequenceNumber, 1);
    assert_int_equal(channel->outgoingUnreliableSequenceNumber, 4);
    rig_close(rig);
}

static size_t read_datagram(const Client *client, uint8_t bytes[MAX_DATAGRAM])
{
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    assert_int_equal(enet_socket_wait(client->host->socket, &condition, 60 * 1000), 0);
    ENetBuffer buffer = {.data = bytes, .dataLength = MAX_DATAGRAM};
    int size = enet_socket_receive(client->host->socket, NULL, &buffer, 1);
    assert_true(size > 0);
    return (size_t)size;
}

TEST(an_express_datagram_is_the_one_that_enet_would_send)
{
    static const uint8_t payload[] = {1, 2, 3, 4, 5};
    Rig *rig = rig_open(4);
    rig_join(rig, "bo");
    Client *client = rig_join(rig, "ada");
    rig_settle(rig, client);
    ENetPeer *peer = slot_of(client);
    PUMP_UNTIL(rig, enet_list_empty(&peer->sentReliableCommands));
    enet_peer_ping_interval(peer, UINT32_MAX);
    transport_flush(rig->transport);
    lose_what_was_sent(client);
    ENetChannel *channel = &peer->channels[CHANNEL_LATEST];
    channel->outgoingReliableSequenceNumber = 0x0102;
    uint8_t ours[MAX_DATAGRAM];
    uint8_t enets[MAX_DATAGRAM];

    channel->outgoingUnreliableSequenceNumber = 0x0304;
    memcpy(express_queue(&rig->enet->batch, peer, sizeof payload), payload, sizeof payload);
    transport_flush(rig->transport);
    size_t size = read_datagram(client, ours);

    channel->outgoingUnreliableSequenceNumber = 0x0304;
    enet_peer_send(peer, CHANNEL_LATEST, enet_packet_create(payload, sizeof payload, 0));
    enet_host_flush(rig->enet->host);
    assert_int_equal(read_datagram(client, enets), size);
    assert_memory_equal(ours, enets, size);
    rig_close(rig);
}

/* Without these the server would work, only slower, and so no other test would notice. */
TEST(enet_sends_and_receives_through_the_batch)
{
    Rig *rig = rig_open(4);
    Client *client = rig_join(rig, "ada");
    Batch *batch = &rig->enet->batch;
    batch_begin(batch);
    enet_peer_ping(slot_of(client));
    enet_host_flush(rig->enet->host);
    assert_int_equal(batch->out.count, 1);
    batch_end(batch);

    ENetBuffer buffer = {.data = (uint8_t[1]){0}, .dataLength = 1};
    for (int i = 0; i < 10; i++)
        enet_socket_send(client->host->socket, &client->peer->address, &buffer, 1);
    uint32_t before = rig->enet->host->totalReceivedPackets;
    PUMP_UNTIL(rig, rig->enet->host->totalReceivedPackets >= before + 10);
    assert_int_not_equal(batch->in.headers[0].msg_len, 0);
    rig_close(rig);
}

TEST(lone_inputs_and_snapshots_skip_enets_queues_and_empty_slots_are_not_walked)
{
    Rig *rig = rig_open(100);
    Client *client = rig_join(rig, "ada");
    rig_settle(rig, client);
    assert_int_equal(rig->enet->host->peerCount, 1);

    enet_host_flush(client->host);
    client_input(client, (InputPacket){.first = 1, .count = 1});
    enet_host_flush(client->host);
    PUMP_UNTIL(rig, client->connection->pacer.newest == 1);
    assert_int_equal(slot_of(client)->channels[CHANNEL_LATEST].incomingUnreliableSequenceNumber, 0);

    connections_send_views(&client->connection, &(View){.frame = 1}, 1);
    assert_int_equal(rig->enet->batch.out.count, 1);
    rig_close(rig);
}

TEST(bad_messages_drop_only_their_sender)
{
    static const uint8_t junk[100000] = {0xc1};
    static const struct {
        size_t size;
        Reason reason;
    } cases[] = {
        {0, REASON_MALFORMED},
        {MAX_CLIENT_MESSAGE, REASON_MALFORMED},
        {MAX_CLIENT_MESSAGE + 1, REASON_OVERSIZED},
        {sizeof(junk), REASON_OVERSIZED},
    };
    Rig *rig = rig_open(4);
    Client *bystander = rig_join(rig, "bo");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
            Client *client = rig_join(rig, "ada");
            client_send(client, (uint8_t)channel, junk, cases[i].size);
            rig_expect_parting(rig, client, EVENT_GOODBYE, cases[i].reason);
            assert_string_equal(client->lost, REASON_NAMES[cases[i].reason]);
        }
    }
    rig_settle(rig, bystander);
    rig_close(rig);
}

TEST(empty_and_overlong_datagrams_never_reach_enet)
{
    static uint8_t zeroes[5000];
    static const size_t sizes[] = {0, DATAGRAM_ROOM + 1, sizeof zeroes, 1, DATAGRAM_ROOM};
    Rig *rig = rig_open(4);
    ENetHost *host = rig->enet->host;
    ENetSocket sender = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        ENetBuffer buffer = {.data = zeroes, .dataLength = sizes[i]};
        assert_int_equal(enet_socket_send(sender, &host->address, &buffer, 1), sizes[i]);
    }
    enet_socket_destroy(sender);
    PUMP_UNTIL(rig, host->totalReceivedData > DATAGRAM_ROOM);
    assert_int_equal(host->totalReceivedPackets, 2);
    rig_close(rig);
}

TEST(a_newcomer_costs_the_others_no_datagram)
{
    Rig *rig = rig_open(4);
    Client *client = rig_join(rig, "ada");
    ENetPeer *peer = slot_of(client);
    enet_peer_ping_interval(peer, UINT32_MAX);
    uint16_t commands = peer->outgoingReliableSequenceNumber;
    rig_join(rig, "bo");
    peer->host->bandwidthThrottleEpoch -= ENET_HOST_BANDWIDTH_THROTTLE_INTERVAL;
    rig_settle(rig, client);
    assert_int_equal(peer->outgoingReliableSequenceNumber, commands);
    rig_close(rig);
}

TEST(setting_the_wall_clock_does_not_reach_enet)
{
    enum { HOUR_MS = 3600 * 1000 };
    Rig *rig = rig_open(4);
    Client *client = rig_join(rig, "ada");
    for (int step = -HOUR_MS; step <= HOUR_MS; step += 2 * HOUR_MS) {
        send_notices(client, 1, 10);
        transport_flush(rig->transport);
        uint32_t before = rig->enet->host->serviceTime;
        enet_time_set(enet_time_get() + (uint32_t)step);
        transport_receive(rig->transport, rig->now_ms);
        assert_true(abs((int32_t)(rig->enet->host->serviceTime - before)) < HOUR_MS / 2);
        rig_settle(rig, client);
    }
    rig_close(rig);
}

TEST(a_leaver_is_reported_and_the_dismissed_are_not)
{
    Rig *rig = rig_open(4);
    Client *leaver = rig_join(rig, "ada");
    enet_peer_disconnect(leaver->peer, 0);
    PUMP_UNTIL(rig, !leaver->connection);
    assert_string_equal(leaver->lost, "disconnected");

    Client *stayer = rig_join(rig, "bo");
    send_notices(stayer, 1, 5000);
    transport_dismiss_all(rig->transport, REASON_SHUTDOWN, "closing time");
    rig_expect_parting(rig, stayer, EVENT_GOODBYE, REASON_SHUTDOWN);
    PUMP_UNTIL(rig, transport_is_idle(rig->transport));
    assert_int_equal(stayer->events, 2);
    assert_string_equal(stayer->lost, "");
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_go_up_and_snapshots_come_down),
        cmocka_unit_test(a_client_cannot_throttle_its_snapshots),
        cmocka_unit_test(snapshots_keep_coming_past_the_end_of_enets_count),
        cmocka_unit_test(an_express_datagram_is_the_one_that_enet_would_send),
        cmocka_unit_test(enet_sends_and_receives_through_the_batch),
        cmocka_unit_test(
            lone_inputs_and_snapshots_skip_enets_queues_and_empty_slots_are_not_walked),
        cmocka_unit_test(bad_messages_drop_only_their_sender),
        cmocka_unit_test(empty_and_overlong_datagrams_never_reach_enet),
        cmocka_unit_test(a_newcomer_costs_the_others_no_datagram),
        cmocka_unit_test(setting_the_wall_clock_does_not_reach_enet),
        cmocka_unit_test(a_leaver_is_reported_and_the_dismissed_are_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
