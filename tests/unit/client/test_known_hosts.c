#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client-sample/lib/link/trust.h"
#include "tests/test.h"

static const PublicKey FIRST = {{0}}, SECOND = {{1}};

typedef struct Home {
    char path[32];
    Error error;
} Home;

static Home home_with(const char *text)
{
    Home home = {.path = "/tmp/known_hosts-XXXXXX"};
    int descriptor = mkstemp(home.path);
    assert_int_equal(write(descriptor, text, strlen(text)), strlen(text));
    close(descriptor);
    return home;
}

/* Judges a link that exists only in memory, as a new run of a client would. */
static bool trusts(Home *home, const char *address, const char *ip, PublicKey key, bool invited)
{
    ENetPeer peer = {0};
    assert_int_equal(enet_address_set_host_ip(&peer.address, ip), 0);
    Trust trust = {.pinned = invited, .key = key, .known_hosts = home->path};
    return trust_check(&trust, address, &(Link){.peer = &peer, .server_key = key}, &home->error);
}

TEST(a_changed_key_is_refused_until_an_invite_vouches_for_it)
{
    Home home = home_with("");
    unlink(home.path);
    assert_true(trusts(&home, "Glade.example", "192.0.2.1", FIRST, false));
    assert_true(trusts(&home, "glade.example:1", "192.0.2.1", SECOND, false));
    assert_false(trusts(&home, "glade.example:7777", "192.0.2.1", SECOND, false));
    assert_non_null(strstr(home.error.message, ":1: the server's key has changed"));
    assert_true(trusts(&home, "glade.example", "192.0.2.1", SECOND, true));
    assert_true(trusts(&home, "glade.example", "192.0.2.1", SECOND, false));
    assert_false(trusts(&home, "glade.example", "192.0.2.1", FIRST, false));
    unlink(home.path);
}

TEST(loopback_is_exempt)
{
    Home home = home_with("");
    assert_true(trusts(&home, "localhost", "127.0.0.1", FIRST, false));
    assert_true(trusts(&home, "localhost", "127.0.0.1", SECOND, false));
    unlink(home.path);
}

TEST(an_edited_file_still_counts)
{
    Home home =
        home_with("\xEF\xBB\xBF GLADE:1\tAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA # Vi\r\n"
                  "\r\nglade:2 AAAA\r\n# unfinished");
    assert_false(trusts(&home, "glade:1", "192.0.2.1", SECOND, false));
    assert_true(trusts(&home, "glade:1", "192.0.2.1", FIRST, false));
    assert_false(trusts(&home, "glade:2", "192.0.2.1", FIRST, false));
    assert_non_null(strstr(home.error.message, ":3: the server's key is damaged"));
    assert_true(trusts(&home, "glade:3", "192.0.2.1", FIRST, false));
    assert_false(trusts(&home, "glade:3", "192.0.2.1", SECOND, false));
    unlink(home.path);
}

TEST(a_file_with_a_nul_trusts_nobody)
{
    Home home = home_with("# As a power cut may leave it\n");
    assert_int_equal(truncate(home.path, 100), 0);
    assert_false(trusts(&home, "glade", "192.0.2.1", FIRST, false));
    assert_non_null(strstr(home.error.message, ":2: a NUL byte"));
    unlink(home.path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_key_is_refused_until_an_invite_vouches_for_it),
        cmocka_unit_test(loopback_is_exempt),
        cmocka_unit_test(an_edited_file_still_counts),
        cmocka_unit_test(a_file_with_a_nul_trusts_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
