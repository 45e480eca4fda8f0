/* Events that wait for a slow or silent peer. */
#include <string.h>

#include "server/net/connection.h"
#include "tests/unit/net/rig.h"

TEST(a_blackout_loses_nothing_but_lasting_silence_times_out)
{
    Rig *rig = rig_open(4);
    Client *client = rig_join(rig, "ada");
    client->frozen = true;
    send_notices(client, 3, 10);
    rig_pump(rig);
    lose_what_was_sent(client);
    rig->now_ms += 10000;
    rig_pump(rig);
    enet_peer_ping(client->peer);
    client->frozen = false;
    PUMP_UNTIL(rig, client->events == 3);
    rig_settle(rig, client);

    client->frozen = true;
    rig->now_ms += SILENCE_DEADLINE_MS;
    rig_pump(rig);
    assert_string_equal(client->lost, "timed out");
    assert_true(transport_is_idle(rig->transport));
    rig_close(rig);
}

TEST(a_huge_map_arrives)
{
    enum { ENTITIES = 50000, BYTES_EACH = 200, EVENTS = 100 };
    Rig *rig = rig_open(4);
    Client *client = rig_join(rig, "ada");
    send_notices(client, EVENTS, (size_t)ENTITIES / EVENTS * BYTES_EACH);
    PUMP_UNTIL(rig, client->events == EVENTS);
    PUMP_UNTIL(rig, client->connection->peer.unacknowledged_bytes == 0);
    rig_settle(rig, client);
    rig_close(rig);
}

TEST(events_keep_their_order_while_enet_holds_only_a_few)
{
    enum { EVENTS = 2000, LONGEST = 3000 };
    Rig *rig = rig_open(4);
    Client *client = rig_join(rig, "ada");
    for (int i = 1; i <= EVENTS; i++)
        send_notices(client, 1, (size_t)i);
    while (client->events < EVENTS) {
        assert_true(client->connection->peer.unacknowledged_bytes < MAX_BYTES_IN_FLIGHT + LONGEST);
        int heard = client->events;
        PUMP_UNTIL(rig, client->events > heard);
        assert_int_equal(strlen(client->last_event.notice.text), client->events);
    }
    rig_close(rig);
}

TEST(a_farewell_overtakes_a_backlog)
{
    enum { EVENTS = 1000 };
    Rig *rig = rig_open(4);
    Client *client = rig_join(rig, "ada");
    send_notices(client, EVENTS, 10000);
    connection_close(client->connection, REASON_SHUTDOWN, "closing time");
    rig_expect_parting(rig, client, EVENT_GOODBYE, REASON_SHUTDOWN);
    assert_in_range(client->events, 2, EVENTS / 10);
    rig_close(rig);
}

TEST(a_client_that_never_acknowledges_is_dropped_by_a_deadline)
{
    Rig *rig = rig_open(4);
    Client *client = rig_join(rig, "ada");
    client->frozen = true;
    send_notices(client, 40, MAX_UNACKNOWLEDGED_BYTES / 32);
    assert_string_equal(client->lost, "");
    rig_pump(rig);
    assert_string_equal(client->lost, REASON_NAMES[REASON_TOO_SLOW]);
    assert_false(transport_is_idle(rig->transport));
    rig->now_ms += FAREWELL_DEADLINE_MS;
    rig_pump(rig);
    assert_true(transport_is_idle(rig->transport));
    rig_close(rig);
}

TEST(backlogs_that_are_too_long_together_drop_those_furthest_behind)
{
    enum { EVENT_BYTES = 100 * 1000 };
    static const int events[] = {7, 4, 9, 5};
    static const char *const names[] = {"ada", "bo", "cy", "di"};
    Rig *rig = rig_open(4);
    rig->transport->max_arrears = (size_t)12 * EVENT_BYTES;
    Client *clients[COUNT_OF(events)];
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        clients[i] = rig_join(rig, names[i]);
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        send_notices(clients[i], events[i], EVENT_BYTES);

    rig_pump(rig);
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        assert_string_equal(clients[i]->lost, events[i] > 5 ? REASON_NAMES[REASON_TOO_SLOW] : "");
    PUMP_UNTIL(rig, clients[1]->events == events[1] && clients[3]->events == events[3]);
    rig_close(rig);
}

TEST(single_events_in_flight_count_towards_the_limit_and_are_freed_at_once)
{
    enum { STEP_BYTES = 200 * 1000 };
    static const char *const names[] = {"ada", "bo", "cy", "di"};
    Rig *rig = rig_open(4);
    rig->transport->max_arrears = (size_t)4 * STEP_BYTES;
    Client *clients[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        clients[i] = rig_join(rig, names[i]);
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        clients[i]->frozen = true;
        send_notices(clients[i], 1, (i + 1) * STEP_BYTES);
    }

    rig_pump(rig);
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        assert_string_equal(clients[i]->lost, i >= 2 ? REASON_NAMES[REASON_TOO_SLOW] : "");
    assert_int_equal(transport_statistics(rig->transport).connections, 2);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blackout_loses_nothing_but_lasting_silence_times_out),
        cmocka_unit_test(a_huge_map_arrives),
        cmocka_unit_test(events_keep_their_order_while_enet_holds_only_a_few),
        cmocka_unit_test(a_farewell_overtakes_a_backlog),
        cmocka_unit_test(a_client_that_never_acknowledges_is_dropped_by_a_deadline),
        cmocka_unit_test(backlogs_that_are_too_long_together_drop_those_furthest_behind),
        cmocka_unit_test(single_events_in_flight_count_towards_the_limit_and_are_freed_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
