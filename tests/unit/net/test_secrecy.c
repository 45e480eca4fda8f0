#include "server/net/connection.h"
#include "tests/unit/net/rig.h"

/* The server's side of a new client that has sent nothing. */
static Connection *connect_stranger(Rig *rig)
{
    size_t before = rig->transport->connections.count;
    rig_connect(rig, CHANNEL_COUNT);
    PUMP_UNTIL(rig, rig->transport->connections.count > before);
    return rig->transport->connections.items[before];
}

static void say_hello(Connection *connection)
{
    KeyPair ephemeral;
    key_pair_generate(&ephemeral);
    Hello hello = handshake_hello(&ephemeral);
    peer_receive(&connection->peer, CHANNEL_ORDERED, (uint8_t *)&hello, sizeof hello);
}

TEST(a_plain_client_from_elsewhere_is_refused)
{
    assert_true(address_is_loopback((ENetAddress){.host = htonl(0x7F123456)}));
    assert_false(address_is_loopback((ENetAddress){.host = htonl(0xC000027F)}));
    Rig *rig = rig_open(1);
    connect_stranger(rig)->peer.may_be_plain = false;
    client_request(rig->clients, (Request){REQUEST_JOIN, .join = {.protocol = PROTOCOL_VERSION,
                                                                  .session = "glade",
                                                                  .player = "Vi"}});
    rig_expect_parting(rig, rig->clients, EVENT_REFUSED, REASON_UNENCRYPTED);
    assert_int_equal(rig->joins, 0);
    rig_close(rig);
}

TEST(a_short_or_low_order_hello_is_refused)
{
    Rig *rig = rig_open(1);
    for (size_t size = sizeof(Hello) - 1; size <= sizeof(Hello); size++) {
        Client *client = rig_connect(rig, CHANNEL_COUNT);
        client_send(client, CHANNEL_ORDERED, &(Hello){.mark = HANDSHAKE_MARK}, size);
        rig_expect_parting(rig, client, EVENT_REFUSED, REASON_MALFORMED);
    }
    rig_close(rig);
}

TEST(handshakes_wait_their_turn)
{
    Rig *rig = rig_open(1);
    Connection *connections[HANDSHAKES_PER_TICK + 1];
    for (size_t i = 0; i < COUNT_OF(connections); i++)
        connections[i] = connect_stranger(rig);
    for (size_t i = 0; i < COUNT_OF(connections); i++)
        say_hello(connections[i]);
    transport_receive(rig->transport, rig->now_ms);
    assert_int_equal(connections[HANDSHAKES_PER_TICK - 1]->secrecy, SECRECY_SEALED);
    assert_int_equal(connections[HANDSHAKES_PER_TICK]->secrecy, SECRECY_REQUESTED);
    transport_receive(rig->transport, rig->now_ms);
    assert_int_equal(connections[HANDSHAKES_PER_TICK]->secrecy, SECRECY_SEALED);
    rig_close(rig);
}

TEST(a_bad_input_is_ignored_and_a_bad_request_ends_the_connection)
{
    Rig *rig = rig_open(1);
    Connection *connection = connect_stranger(rig);
    say_hello(connection);
    transport_receive(rig->transport, rig->now_ms);
    uint8_t packet[40] = {0};
    peer_receive(&connection->peer, CHANNEL_LATEST, packet, sizeof packet);
    assert_int_equal(connection->state, CONNECTION_STRANGER);
    peer_receive(&connection->peer, CHANNEL_ORDERED, packet, sizeof packet);
    assert_int_equal(connection->parting_reason, REASON_MALFORMED);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_client_from_elsewhere_is_refused),
        cmocka_unit_test(a_short_or_low_order_hello_is_refused),
        cmocka_unit_test(handshakes_wait_their_turn),
        cmocka_unit_test(a_bad_input_is_ignored_and_a_bad_request_ends_the_connection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
