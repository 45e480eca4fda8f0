#include <string.h>

#include "server/net/enet/link.h"
#include "tests/unit/net/rig.h"

static void expect_open_error(const char *listen, int max_players, const char *words)
{
    Log log = {0};
    Error error;
    assert_null(enet_link_open(listen, max_players, 0, &log, &error));
    assert_non_null(strstr(error.message, words));
}

TEST(a_bad_address_or_busy_port_is_explained)
{
    Rig *rig = rig_open(4);
    expect_open_error(rig->enet->link.address.text, 4, "already in use");
    expect_open_error("7777", 4, "HOST:PORT");
    expect_open_error("127.0.0.1:65536", 4, "the port must be");
    expect_open_error("127.0.0.1:", 4, "the port must be");
    expect_open_error("[::1]:0", 4, "IPv4");
    expect_open_error("127.0.0.1:0", 0, "player limit");
    expect_open_error("127.0.0.1:0", 5000, "player limit");
    rig_close(rig);
}

TEST(a_host_name_resolves)
{
    Log log = {0};
    Error error;
    Link *link = enet_link_open("localhost:0", 1, 0, &log, &error);
    assert_non_null(link);
    assert_memory_equal(link->address.text, "127.", 4);
    assert_true(link->functions->is_idle(link));
    link->functions->close(link);
}

TEST(bad_joins_are_refused_with_advice)
{
    static const struct {
        JoinRequest join;
        Reason reason;
        const char *words;
    } cases[] = {
        {{0, "glade", "ada", .token = NULL}, REASON_VERSION, "update the client"},
        {{PROTOCOL_VERSION + 1, NULL, NULL, .token = NULL}, REASON_VERSION, "update the server"},
        {{PROTOCOL_VERSION, NULL, "ada", .token = NULL}, REASON_BAD_NAME, "session name"},
        {{PROTOCOL_VERSION, "glade", NULL, .token = NULL}, REASON_BAD_NAME, "player name"},
        {{PROTOCOL_VERSION, "glade", "a\nb", .token = NULL}, REASON_BAD_NAME, "player name"},
        {{PROTOCOL_VERSION, "glade", "ada", .token = "short"}, REASON_MALFORMED, "token"},
    };
    Rig *rig = rig_open(4);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Client *client = rig_connect(rig, CHANNEL_COUNT);
        client_request(client, (Request){REQUEST_JOIN, .join = cases[i].join});
        rig_expect_parting(rig, client, EVENT_REFUSED, cases[i].reason);
        assert_non_null(strstr(client->last_event.parting.text, cases[i].words));
    }
    assert_int_equal(rig->joins, 0);
    PUMP_UNTIL(rig, transport_is_idle(rig->transport));
    rig_close(rig);
}

TEST(one_channel_is_refused)
{
    Rig *rig = rig_open(4);
    rig_expect_parting(rig, rig_connect(rig, 1), EVENT_REFUSED, REASON_MALFORMED);
    rig_close(rig);
}

TEST(a_full_server_says_so_but_lets_a_player_replace_themselves)
{
    Rig *rig = rig_open(1);
    rig_join(rig, "ada");
    Client *late = rig_connect(rig, CHANNEL_COUNT);
    client_request(
        late, (Request){REQUEST_JOIN, .join = {PROTOCOL_VERSION, "glade", "bo", .token = NULL}});
    rig_expect_parting(rig, late, EVENT_REFUSED, REASON_SERVER_FULL);
    rig_join(rig, "ada");
    assert_int_equal(rig->joins, 2);
    rig_close(rig);
}

TEST(only_strangers_meet_the_join_deadline)
{
    Rig *rig = rig_open(4);
    Client *stranger = rig_connect(rig, CHANNEL_COUNT);
    Client *player = rig_join(rig, "ada");
    rig->now_ms += JOIN_DEADLINE_MS;
    rig_expect_parting(rig, stranger, EVENT_REFUSED, REASON_JOIN_TIMEOUT);
    rig_settle(rig, player);
    rig_close(rig);
}

TEST(early_messages_and_a_second_join_do_nothing)
{
    Rig *rig = rig_open(4);
    Client *client = rig->joining = rig_connect(rig, CHANNEL_COUNT);
    client_input(client, (InputPacket){.snapshot = 9, .first = 1, .count = 2});
    client_request(client, (Request){.type = REQUEST_CONFIRM});
    Request join = {REQUEST_JOIN, .join = {PROTOCOL_VERSION, "glade", "ada", .token = ""}};
    client_request(client, join);
    client_request(client, join);
    PUMP_UNTIL(rig, client->connection);
    rig_settle(rig, client);

    Command commands[MAX_COMMANDS_PER_TICK];
    assert_int_equal(connection_take_commands(client->connection, commands), 0);
    assert_int_equal(client->requests, 1);
    assert_int_equal(rig->joins, 1);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_address_or_busy_port_is_explained),
        cmocka_unit_test(a_host_name_resolves),
        cmocka_unit_test(bad_joins_are_refused_with_advice),
        cmocka_unit_test(one_channel_is_refused),
        cmocka_unit_test(a_full_server_says_so_but_lets_a_player_replace_themselves),
        cmocka_unit_test(only_strangers_meet_the_join_deadline),
        cmocka_unit_test(early_messages_and_a_second_join_do_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
