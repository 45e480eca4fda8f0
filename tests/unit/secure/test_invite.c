#include "protocol/secure/invite.h"
#include "tests/test.h"

#define KEY "-_8AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"

TEST(an_invite_reads_back_as_written)
{
    PublicKey key = {{0xfb, 0xff}};
    TextBuffer text = {0};
    invite_write(&text, "glade.example:9", "Café #1/2%", &key);
    assert_string_equal(text_of(&text),
                        "springberry://glade.example:9/Caf%C3%A9%20%231%2F2%25#" KEY);
    Invite invite;
    assert_true(invite_parse(text_of(&text), &invite, &(Error){0}));
    assert_string_equal(invite.address, "glade.example:9");
    assert_string_equal(invite.session, "Café #1/2%");
    assert_true(invite.has_key && key_equal(&invite.key, &key));
    ARRAY_FREE(text);
}

TEST(parts_may_be_left_out)
{
    const char *const texts[] = {"glade", "springberry://glade", " SpringBerry://glade/\r\n",
                                 ("springberry://glade#" KEY)};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Invite invite;
        assert_true(invite_parse(texts[i], &invite, &(Error){0}));
        assert_string_equal(invite.address, "glade");
        assert_string_equal(invite.session, "");
        assert_int_equal(invite.has_key, i == 3);
    }
}

TEST(a_damaged_invite_is_refused)
{
    const char *const texts[] = {"springberry://glade/a#",           "springberry://glade/a#AAAA",
                                 ("springberry://glade/a#" KEY "A"), "springberry://glade/a%2",
                                 "springberry://glade/a%zz",         "springberry://glade/a%00",
                                 "springberry://glade/a%0A",         "springberry://glade/%ff",
                                 ("springberry://glade/" KEY KEY),   (KEY KEY KEY KEY KEY KEY KEY)};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_false(invite_parse(texts[i], &(Invite){0}, &(Error){0}));
}

TEST(a_key_has_only_the_64_characters_of_base64url)
{
    char text[] = KEY;
    int accepted = 0;
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        text[0] = (char)byte;
        accepted += key_parse(text, KEY_CHARACTERS, &(PublicKey){0});
    }
    assert_int_equal(accepted, 64);
}

TEST(only_ipv6_is_called_ipv6)
{
    const char *const ipv6[] = {"::",
                                "[::1]",
                                "[::1]:7777",
                                "FE80::1%eth0",
                                "::ffff:10.0.0.1",
                                "2001:db8:0:0:0:0:0:1",
                                "0:0:0:0:0:ffff:10.0.0.1"};
    for (size_t i = 0; i < COUNT_OF(ipv6); i++)
        assert_false(address_check_family(ipv6[i], &(Error){0}));
    const char *const others[] = {"", "cafe:7777", "127.0.0.1::7777", "http://glade:80", "a:1:2"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_true(address_check_family(others[i], &(Error){0}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_invite_reads_back_as_written),
        cmocka_unit_test(parts_may_be_left_out),
        cmocka_unit_test(a_damaged_invite_is_refused),
        cmocka_unit_test(a_key_has_only_the_64_characters_of_base64url),
        cmocka_unit_test(only_ipv6_is_called_ipv6),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
