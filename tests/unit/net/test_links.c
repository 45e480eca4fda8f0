/* What the transport does for any link, shown on one in memory beside ENet's. */
#include "server/net/connection.h"
#include "tests/unit/net/memory_link.h"
#include "tests/unit/net/rig.h"

static void request(Caller *caller, Request request)
{
    Bytes bytes = {0};
    message_encode(&bytes, &REQUEST_SHAPE, &request);
    caller_send(caller, CHANNEL_ORDERED, (Slice){bytes.items, bytes.count});
    ARRAY_FREE(bytes);
}

/* `seat` is what the rig's listener knows the caller by. */
static Caller *join(Rig *rig, Client *seat, Caller *caller)
{
    rig->joining = seat;
    request(caller,
            (Request){REQUEST_JOIN, .join = {PROTOCOL_VERSION, "glade", "vi", .token = NULL}});
    rig_pump(rig);
    return caller;
}

static Reason refusal_of(Rig *rig, const char *ip, bool local)
{
    Caller *caller = memory_link_call(rig->memory, ip);
    caller->address.local = local;
    rig_pump(rig);
    return caller->reason;
}

TEST(players_of_two_links_share_a_view_and_the_player_limit)
{
    Rig *rig = rig_open(2);
    Client *ada = rig_join(rig, "ada");
    Client vi = {0};
    Caller *caller = join(rig, &vi, memory_link_call(rig->memory, "2001:db8::1"));
    assert_string_equal(connection_address(vi.connection), "[2001:db8::1]:5000");
    connections_send_views((Connection *[]){ada->connection, vi.connection},
                           (View[]){{.frame = 3}, {.frame = 3}}, 2);
    PUMP_UNTIL(rig, ada->snapshots == 1 && caller->snapshots == 1);
    assert_int_equal(transport_statistics(rig->transport).sent_datagrams,
                     rig->enet->link.sent_datagrams + 1);

    Client *late = rig_connect(rig, CHANNEL_COUNT);
    client_request(
        late, (Request){REQUEST_JOIN, .join = {PROTOCOL_VERSION, "glade", "bo", .token = NULL}});
    rig_expect_parting(rig, late, EVENT_REFUSED, REASON_SERVER_FULL);
    rig_close(rig);
}

TEST(an_address_is_limited_over_all_links_unless_its_link_calls_it_local)
{
    Rig *rig = rig_open(4);
    rig->transport->options.max_per_address = 1;
    rig_join(rig, "ada");
    assert_int_equal(refusal_of(rig, "::ffff:127.0.0.1", false), REASON_ADDRESS_FULL);
    assert_int_equal(refusal_of(rig, "::ffff:127.0.0.1", true), REASON_UNKNOWN);
    assert_int_equal(refusal_of(rig, "::ffff:127.0.0.2", false), REASON_UNKNOWN);
    assert_int_equal(refusal_of(rig, "::1", false), REASON_UNKNOWN);
    assert_int_equal(refusal_of(rig, "2001:db8:0:1::1", false), REASON_UNKNOWN);
    assert_int_equal(refusal_of(rig, "2001:db8:0:1::2", false), REASON_ADDRESS_FULL);
    assert_int_equal(refusal_of(rig, "2001:db8:0:2::1", false), REASON_UNKNOWN);
    rig_close(rig);
}

TEST(plain_messages_need_the_word_of_the_link_or_the_operator)
{
    for (int allowed = 0; allowed <= 1; allowed++) {
        Rig *rig = rig_open(4);
        rig->transport->options.allow_plain = allowed;
        Caller *caller = memory_link_call(rig->memory, "::ffff:127.0.0.1");
        caller->may_be_plain = false;
        Client vi = {0};
        join(rig, &vi, caller);
        assert_int_equal(caller->reason, allowed ? REASON_UNKNOWN : REASON_UNENCRYPTED);
        assert_int_equal(rig->joins, allowed);
        rig_close(rig);
    }
}

TEST(a_link_may_keep_only_the_newest_snapshot)
{
    Rig *rig = rig_open(4);
    Client vi = {0};
    Caller *caller = join(rig, &vi, memory_link_call(rig->memory, "::1"));
    for (int frame = 1; frame <= 100; frame++) {
        caller->stalled = frame < 100;
        EntityRow row = {.id = 1, .x = frame};
        connections_send_views(&vi.connection, &(View){frame, .rows = &row, .row_count = 1}, 1);
        rig_pump(rig);
    }
    assert_int_equal(caller->snapshots, 1);
    Slice snapshot = {caller->last_snapshot.items, caller->last_snapshot.count};
    assert_int_equal(snapshot_decode(snapshot, &vi.history, &vi.view, &(Error){0}), DECODED_OK);
    assert_int_equal(vi.view->rows[0].x, 100);
    snapshot_history_free(&vi.history);
    rig_close(rig);
}

TEST(a_flood_is_dropped_without_the_links_help)
{
    Rig *rig = rig_open(4);
    Client vi = {0};
    Caller *caller = join(rig, &vi, memory_link_call(rig->memory, "::1"));
    Bytes input = {0};
    input_encode(&input, &(InputPacket){.first = 1, .count = 1});
    for (int i = 0; i < MESSAGE_BURST; i++)
        caller_send(caller, CHANNEL_LATEST, (Slice){input.items, input.count});
    ARRAY_FREE(input);
    assert_false(transport_is_idle(rig->transport));
    rig_pump(rig);
    rig_pump(rig);
    assert_string_equal(vi.lost, REASON_NAMES[REASON_FLOODING]);
    assert_int_equal(caller->events, 1);
    assert_true(transport_is_idle(rig->transport));
    rig_close(rig);
}

TEST(messages_keep_a_peer_alive_and_silence_ends_it)
{
    Rig *rig = rig_open(4);
    Client vi = {0};
    Caller *caller = join(rig, &vi, memory_link_call(rig->memory, "::1"));
    rig->now_ms += SILENCE_DEADLINE_MS;
    request(caller, (Request){.type = REQUEST_CONFIRM});
    rig_pump(rig);
    assert_false(caller->gone);
    rig->now_ms += SILENCE_DEADLINE_MS;
    rig_pump(rig);
    assert_true(caller->gone);
    assert_string_equal(vi.lost, "timed out");
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(players_of_two_links_share_a_view_and_the_player_limit),
        cmocka_unit_test(an_address_is_limited_over_all_links_unless_its_link_calls_it_local),
        cmocka_unit_test(plain_messages_need_the_word_of_the_link_or_the_operator),
        cmocka_unit_test(a_link_may_keep_only_the_newest_snapshot),
        cmocka_unit_test(a_flood_is_dropped_without_the_links_help),
        cmocka_unit_test(messages_keep_a_peer_alive_and_silence_ends_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
