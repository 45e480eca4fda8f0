#include "tests/test.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "server/host/roster.h"

#define TOKEN "0123456789abcdef0123456789abcdef"

TEST(only_its_token_proves_a_name)
{
    Roster roster = {0};
    assert_int_equal(roster_identify(&roster, "ada", NULL), IDENTITY_NEW);
    roster_claim(&roster, (Login){.player = "ada"}, TOKEN);
    assert_int_equal(roster_identify(&roster, "ada", TOKEN), IDENTITY_PROVEN);
    assert_int_equal(roster_identify(&roster, "ada", TOKEN "0"), IDENTITY_WRONG);
    assert_int_equal(roster_identify(&roster, "ada", NULL), IDENTITY_WRONG);
    assert_int_equal(roster_identify(&roster, "bo", TOKEN), IDENTITY_NEW);
    roster_free(&roster);
}

/* Existing saves depend on the choice of hash. The value is what `b2sum -l 256` gives. */
TEST(the_stored_hash_is_blake2b_256)
{
    Roster roster = {0};
    const Login *login = roster_claim(&roster, (Login){.player = "ada"}, TOKEN);
    char hex[2 * TOKEN_HASH_BYTES + 1];
    assert_string_equal(sodium_bin2hex(hex, sizeof hex, login->token_hash, TOKEN_HASH_BYTES),
                        "2788636be25cace0bd9e45bdde650b4fc0e979575d7f3d58c6248b18ab237609");
    roster_free(&roster);
}

TEST(a_token_outside_the_limits_claims_nothing)
{
    char token[MAX_TOKEN_BYTES + 2] = {0};
    for (size_t length = 1; length < sizeof token; length++) {
        token[length - 1] = 'x';
        bool fits = length >= MIN_TOKEN_BYTES && length <= MAX_TOKEN_BYTES;
        assert_int_equal(roster_identify(&(Roster){0}, "ada", token),
                         fits ? IDENTITY_NEW : IDENTITY_WEAK_TOKEN);
    }
}

TEST(a_full_roster_still_knows_its_own)
{
    Roster roster = {0};
    for (int i = 0; i < MAX_NAMES_PER_SESSION; i++) {
        char name[16];
        snprintf(name, sizeof name, "p%d", i);
        assert_int_equal(roster_identify(&roster, name, TOKEN), IDENTITY_NEW);
        roster_claim(&roster, (Login){.player = name}, TOKEN);
    }
    assert_int_equal(roster_identify(&roster, "late", TOKEN), IDENTITY_ROSTER_FULL);
    assert_int_equal(roster_identify(&roster, "p0", TOKEN), IDENTITY_PROVEN);
    roster_free(&roster);
}

TEST(made_tokens_differ_and_fit_the_limits)
{
    char *first = token_make();
    char *second = token_make();
    assert_in_range(strlen(first), MIN_TOKEN_BYTES, MAX_TOKEN_BYTES);
    assert_string_not_equal(first, second);
    token_free(first);
    token_free(second);
}

int main(void)
{
    if (sodium_init() < 0)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_its_token_proves_a_name),
        cmocka_unit_test(the_stored_hash_is_blake2b_256),
        cmocka_unit_test(a_token_outside_the_limits_claims_nothing),
        cmocka_unit_test(a_full_roster_still_knows_its_own),
        cmocka_unit_test(made_tokens_differ_and_fit_the_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
