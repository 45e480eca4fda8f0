/* A peer that sends too much is dropped, and one that is only fast is not. */
#include <string.h>

#include "server/net/connection.h"
#include "tests/unit/net/rig.h"

/* In lots that no socket buffer overflows with. */
static void send_inputs(Rig *rig, Client *client, int count)
{
    for (int i = 1; i <= count && client->connection; i++) {
        client_input(client, (InputPacket){.first = i, .count = 1});
        if (i % 100 == 0)
            rig_pump(rig);
    }
}

TEST(floods_are_dropped)
{
    Rig *rig = rig_open(4);
    Client *client = rig_join(rig, "ada");
    send_inputs(rig, client, 2 * MESSAGE_BURST);
    rig_expect_parting(rig, client, EVENT_GOODBYE, REASON_FLOODING);

    client = rig_join(rig, "bo");
    for (int i = 0; i < REQUEST_BURST + 1; i++)
        client_request(client, (Request){.type = REQUEST_CONFIRM});
    rig_expect_parting(rig, client, EVENT_GOODBYE, REASON_FLOODING);
    rig_close(rig);
}

TEST(a_flood_is_counted_when_enet_ignores_its_session)
{
    Rig *rig = rig_open(4);
    Client *client = rig_join(rig, "ada");
    slot_of(client)->outgoingPeerID = ENET_PROTOCOL_MAXIMUM_PEER_ID;
    client->peer->outgoingSessionID ^= 1;
    send_inputs(rig, client, 2 * MESSAGE_BURST);
    assert_string_equal(client->lost, REASON_NAMES[REASON_FLOODING]);
    rig_close(rig);
}

/* Shows the filter one command as if from this peer. Returns its first byte as ENet would see it,
 * or 0 if it was cut off. */
static int filter_command(const ENetPeer *peer, uint8_t command)
{
    enum { AT = sizeof(ENetProtocolHeader) };
    uint8_t bytes[AT + sizeof(ENetProtocol)] = {(uint8_t)(0x80 | peer->incomingSessionID << 4),
                                                (uint8_t)peer->incomingPeerID, [AT] = command};
    if (command == ENET_PROTOCOL_COMMAND_CONNECT)
        memcpy(bytes, (uint8_t[]){0x8F, 0xFF}, 2);
    ENetHost *host = peer->host;
    host->receivedAddress = peer->address;
    host->receivedData = bytes;
    host->receivedDataLength = AT + enet_protocol_command_size(command);
    bool passed = host->intercept(host, NULL) == 0;
    host->receivedData = NULL;
    return passed && host->receivedDataLength > AT ? bytes[AT] : 0;
}

TEST(an_acknowledgement_is_never_acknowledged)
{
    Rig *rig = rig_open(4);
    ENetPeer *peer = slot_of(rig_join(rig, "ada"));
    uint8_t asking = ENET_PROTOCOL_COMMAND_ACKNOWLEDGE | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE;
    assert_int_equal(filter_command(peer, asking), ENET_PROTOCOL_COMMAND_ACKNOWLEDGE);
    rig_close(rig);
}

static int count_passed(const ENetPeer *peer, uint8_t command)
{
    int passed = 0;
    for (int i = 0; i < 10000; i++)
        passed += filter_command(peer, command) != 0;
    return passed;
}

TEST(surplus_calls_never_reach_enet)
{
    enum { SLOTS = 4000 };
    Rig *rig = rig_open(SLOTS);
    Client *client = rig_join(rig, "ada");
    const ENetPeer *peer = slot_of(client);
    assert_int_equal(count_passed(peer, ENET_PROTOCOL_COMMAND_CONNECT), 10000);
    peer->host->peerCount = SLOTS; /* as when they are all taken */
    assert_in_range(count_passed(peer, ENET_PROTOCOL_COMMAND_CONNECT), 1,
                    SLOT_SEARCHES_PER_SECOND / SLOTS);
    rig->now_ms += 1000;
    rig_settle(rig, client);
    rig_settle(rig, rig_join(rig, "bo"));
    rig_close(rig);
}

TEST(fast_clients_and_bursts_are_not_floods)
{
    Rig *rig = rig_open(4);
    Client *client = rig_join(rig, "ada");
    for (int second = 0; second < 30; second++) {
        rig->now_ms += 1000;
        send_inputs(rig, client, 240);
    }
    send_inputs(rig, client, 10 * 240); /* held up by the network */
    rig->now_ms += 20000;               /* held up by the server */
    send_inputs(rig, client, 20 * 240);
    rig_settle(rig, client);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floods_are_dropped),
        cmocka_unit_test(a_flood_is_counted_when_enet_ignores_its_session),
        cmocka_unit_test(an_acknowledgement_is_never_acknowledged),
        cmocka_unit_test(surplus_calls_never_reach_enet),
        cmocka_unit_test(fast_clients_and_bursts_are_not_floods),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
