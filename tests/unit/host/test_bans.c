/* Whom a ban covers and for how long, and how its range and its time are typed. */
#include "server/host/access/bans.h"
#include "server/host/admin/duration.h"
#include "tests/test.h"

static const Ban *find_address(const Bans *bans, const char *text)
{
    Visitor visitor = {0};
    assert_true(address_parse(text, &visitor.address));
    return bans_find(bans, &visitor, false, 0);
}

TEST(a_range_has_one_spelling)
{
    static const char *const SPELLINGS[][2] = {
        {"203.0.113.7", "203.0.113.7"},
        {"203.0.113.7/32", "203.0.113.7"},
        {"203.0.113.200/25", "203.0.113.128/25"},
        {"::ffff:203.0.113.7", "203.0.113.7"},
        {"::ffff:203.0.113.7/120", "203.0.113.0/24"},
        {"2001:0DB8:0:1::9", "2001:db8:0:1::/64"},
        {"2001:db8:ffff::/35", "2001:db8:e000::/35"},
        {"2001:db8::9/128", "2001:db8::9/128"},
    };
    Network network;
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        assert_true(network_parse_households(SPELLINGS[i][0], &network));
        assert_string_equal(network_text(&network).text, SPELLINGS[i][1]);
    }
    static const char *const BAD[] = {"",           "/8",     "10.0.0.0/",   "10.0.0.0/33", "10/8",
                                      "10.0.0.1:7", "::/129", "10.0.0.0/-1", "10.0.0.0/8/8"};
    for (size_t i = 0; i < COUNT_OF(BAD); i++)
        assert_false(network_parse_households(BAD[i], &network));
}

TEST(a_range_covers_its_ends_and_only_its_family)
{
    Bans bans = {0};
    bans_add(&bans, &(Ban){.address = "203.0.113.64/26"});
    bans_add(&bans, &(Ban){.address = "2001:db8:e000::/35"});
    bans_add(&bans, &(Ban){.address = "::/16"});
    bans_add(&bans, &(Ban){.address = "typed by hand"});
    assert_null(find_address(&bans, "203.0.113.63"));
    assert_non_null(find_address(&bans, "203.0.113.64"));
    assert_non_null(find_address(&bans, "203.0.113.127"));
    assert_null(find_address(&bans, "203.0.113.128"));
    assert_null(find_address(&bans, "2001:db8:dfff:ffff::1"));
    assert_non_null(find_address(&bans, "2001:db8:ffff:ffff::1"));
    assert_null(find_address(&bans, "2001:db9::"));
    bans_free(&bans);
}

TEST(the_ban_that_ends_last_counts_until_it_ends)
{
    Bans bans = {0};
    Visitor ada = {"glade", .player = "ADA"};
    assert_true(address_parse("192.0.2.1", &ada.address));
    bans_add(&bans, &(Ban){"glade", "ada", .until = 100});
    bans_add(&bans, &(Ban){.address = "192.0.2.0/24", .until = 200});
    bans_add(&bans, &(Ban){"glade", "ada", .mute = true});
    assert_int_equal(bans_find(&bans, &ada, false, 0)->until, 200);
    assert_non_null(bans_find(&bans, &ada, false, 199));
    assert_null(bans_find(&bans, &ada, false, 200));
    assert_true(bans_find(&bans, &ada, true, 200)->mute);

    bans_remove_expired(&bans, 100);
    assert_int_equal(bans.count, 2);
    bans_remove(&bans, &(Ban){"glade", .player = "ada"});
    assert_int_equal(bans.count, 2);
    bans_remove(&bans, &(Ban){"glade", "Ada", .mute = true});
    assert_int_equal(bans.count, 1);
    bans_free(&bans);
}

TEST(a_ban_that_is_made_longer_is_new)
{
    Bans before = {0}, after = {0};
    Ban saved[] = {{"glade", "ada", .until = 100}, {.address = "192.0.2.1"}};
    BanList list = {saved, COUNT_OF(saved)};
    bans_add_all(&before, list);
    assert_true(bans_equal(&before, list));
    saved[0].until = 0;
    assert_false(bans_equal(&before, list));
    bans_add_all(&after, list);
    Arena arena = {0};
    BanList added = bans_since(&after, &before, &arena);
    assert_int_equal(added.count, 1);
    assert_string_equal(added.items[0].player, "ada");
    arena_free(&arena);
    bans_free(&before);
    bans_free(&after);
}

TEST(a_time_needs_its_unit)
{
    static const struct {
        const char *text;
        int32_t seconds;
    } TIMES[] = {{"90s", 90},        {"30m", 1800},   {"12H", 43200},       {"1h30m", 5400},
                 {"3 days", 259200}, {"2w", 1209600}, {"3650d", 315360000}, {"5min", 300}};
    int32_t seconds = 0;
    Error error;
    for (size_t i = 0; i < COUNT_OF(TIMES); i++) {
        assert_true(duration_parse(TIMES[i].text, &seconds, &error));
        assert_int_equal(seconds, TIMES[i].seconds);
    }
    static const char *const BAD[] = {"",
                                      "30",
                                      "0m",
                                      "-1h",
                                      "h",
                                      "1.5h",
                                      "1h30",
                                      "3651d",
                                      "1mo",
                                      "10ms",
                                      "99999999999999999999w"};
    for (size_t i = 0; i < COUNT_OF(BAD); i++)
        assert_false(duration_parse(BAD[i], &seconds, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_has_one_spelling),
        cmocka_unit_test(a_range_covers_its_ends_and_only_its_family),
        cmocka_unit_test(the_ban_that_ends_last_counts_until_it_ends),
        cmocka_unit_test(a_ban_that_is_made_longer_is_new),
        cmocka_unit_test(a_time_needs_its_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
