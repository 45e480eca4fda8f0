/* The relay itself, so that the other tests meet the weather that they claim to. */
#include "tests/unit/relay/outing.h"

enum { DATAGRAMS = 2000, LONGEST = 1281 };

typedef struct Tally {
    int arrived, repeated, overtaken, least_ms, most_ms;
} Tally;

/* Sends a datagram a millisecond, which holds the time. */
static Tally send_through(Weather weather, uint64_t seed, size_t size)
{
    ENetAddress address;
    ENetSocket client = loopback_socket(&address);
    ENetSocket server = loopback_socket(&address);
    Relay relay = relay_open(address.port, seed);
    relay.weather = weather;

    Tally tally = {.least_ms = DATAGRAMS};
    bool seen[DATAGRAMS] = {0};
    int words[LONGEST] = {0};
    ENetBuffer buffer = {.data = words, .dataLength = size};
    for (int now = 0, last = 0; now < 2 * DATAGRAMS; now++) {
        words[0] = now;
        if (now < DATAGRAMS)
            enet_socket_send(client, &relay.address, &buffer, 1);
        relay_run(&relay, (uint64_t)now);
        for (; enet_socket_receive(server, &address, &buffer, 1) > 0; last = words[0]) {
            int took = now - words[0];
            tally.repeated += seen[words[0]];
            tally.arrived += !seen[words[0]];
            tally.overtaken += words[0] < last;
            tally.least_ms = took < tally.least_ms ? took : tally.least_ms;
            tally.most_ms = took > tally.most_ms ? took : tally.most_ms;
            seen[words[0]] = true;
        }
    }
    relay_close(&relay);
    enet_socket_destroy(client);
    enet_socket_destroy(server);
    return tally;
}

TEST(foul_weather_delays_loses_repeats_and_reorders)
{
    Tally tally = send_through(FOUL_WEATHER, 1, LONGEST - 1);
    assert_in_range(tally.arrived, DATAGRAMS * 87 / 100, DATAGRAMS * 93 / 100);
    assert_in_range(tally.repeated, DATAGRAMS * 3 / 100, DATAGRAMS * 7 / 100);
    assert_true(tally.overtaken > DATAGRAMS / 10);
    assert_in_range(tally.least_ms, 45, 50);
    assert_true(tally.most_ms >= 100);
}

TEST(long_datagrams_and_a_blackout_let_nothing_through)
{
    assert_int_equal(send_through(FOUL_WEATHER, 1, LONGEST).arrived, 0);
    assert_int_equal(send_through((Weather){.blackout = true}, 1, sizeof(int)).arrived, 0);
    assert_int_equal(send_through((Weather){0}, 1, LONGEST).arrived, DATAGRAMS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(foul_weather_delays_loses_repeats_and_reorders),
        cmocka_unit_test(long_datagrams_and_a_blackout_let_nothing_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
