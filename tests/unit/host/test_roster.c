#include "tests/test.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "server/host/roster.h"

#define TOKEN "0123456789abcdef0123456789abcdef"

static const PublicKey HERE = {{1}}, ELSEWHERE = {{2}};

static Evidence signed_with(const char *token)
{
    JoinRequest join = {0};
    SignedLogin login = login_sign(token, &HERE);
    login_put(&login, &join);
    Evidence evidence;
    assert_true(evidence_of_join(&join, &HERE, &evidence));
    return evidence;
}

static Identity identify(const Roster *roster, const char *name, Evidence evidence)
{
    return roster_identify(roster, name, &evidence);
}

static void assert_only_its_token_proves_ada(const Roster *roster)
{
    assert_int_equal(identify(roster, "ada", evidence_of_token(TOKEN)), IDENTITY_PROVEN);
    assert_int_equal(identify(roster, "ada", signed_with(TOKEN)), IDENTITY_PROVEN);
    assert_int_equal(identify(roster, "ada", evidence_of_token(TOKEN "0")), IDENTITY_WRONG);
    assert_int_equal(identify(roster, "ada", signed_with(TOKEN "0")), IDENTITY_WRONG);
    assert_int_equal(identify(roster, "ada", (Evidence){0}), IDENTITY_WRONG);
    assert_int_equal(identify(roster, "bo", signed_with(TOKEN)), IDENTITY_NEW);
}

TEST(only_its_token_proves_a_name_whether_sent_or_signed_with)
{
    Evidence claims[] = {evidence_of_token(TOKEN), signed_with(TOKEN)};
    for (size_t i = 0; i < COUNT_OF(claims); i++) {
        Roster roster = {0};
        assert_int_equal(identify(&roster, "ada", (Evidence){0}), IDENTITY_NEW);
        roster_claim(&roster, (Login){.player = "ada"}, &claims[i]);
        assert_only_its_token_proves_ada(&roster);
        assert_null(roster_renew(&roster, "ada", &claims[1 - i]));
        roster_free(&roster);
    }
}

/* The value is what `b2sum -l 256` gives. */
TEST(a_login_of_the_first_release_holds_before_and_after_it_is_renewed)
{
    Evidence old = {0};
    sodium_hex2bin(old.hash, sizeof old.hash,
                   "2788636be25cace0bd9e45bdde650b4fc0e979575d7f3d58c6248b18ab237609", 64, NULL,
                   NULL, NULL);
    Roster roster = {0};
    roster_claim(&roster, (Login){.player = "ada"}, &old);
    assert_only_its_token_proves_ada(&roster);
    Evidence evidence = signed_with(TOKEN);
    assert_non_null(roster_renew(&roster, "ada", &evidence));
    assert_only_its_token_proves_ada(&roster);
    roster_free(&roster);
}

TEST(a_name_claimed_where_signatures_were_unknown_holds_after_an_upgrade)
{
    Evidence sent = evidence_of_token(login_sign(TOKEN, &HERE).token.text);
    Evidence evidence = signed_with(TOKEN);
    assert_true(evidence_fits(&evidence, sent.old_hash));
    sent = evidence_of_token(login_sign(TOKEN, &ELSEWHERE).token.text);
    assert_false(evidence_fits(&evidence, sent.old_hash));
}

TEST(no_part_of_a_login_signed_for_another_server_counts)
{
    SignedLogin seen = login_sign(TOKEN, &ELSEWHERE), own = login_sign(TOKEN "0", &HERE);
    JoinRequest join = {0};
    Evidence evidence, owner = evidence_of_token(TOKEN);
    login_put(&seen, &join);
    assert_false(evidence_of_join(&join, &HERE, &evidence));
    join.signature = NULL;
    assert_false(evidence_of_join(&join, &HERE, &evidence));

    join.login_key = own.key.text;
    join.signature = own.signature;
    assert_true(evidence_of_join(&join, &HERE, &evidence));
    assert_false(evidence_fits(&evidence, owner.hash));
    assert_false(evidence_fits(&evidence, owner.old_hash));
}

TEST(the_hash_of_a_key_is_not_taken_for_that_of_a_token)
{
    Evidence evidence = signed_with(TOKEN "0"), owner = signed_with(TOKEN);
    memcpy(evidence.old_hash, owner.hash, sizeof owner.hash);
    assert_false(evidence_fits(&evidence, owner.hash));
}

TEST(a_full_roster_still_knows_its_own)
{
    Roster roster = {0};
    Evidence evidence = signed_with(TOKEN);
    for (int i = 0; i < MAX_NAMES_PER_SESSION; i++) {
        char name[16];
        snprintf(name, sizeof name, "p%d", i);
        assert_int_equal(identify(&roster, name, evidence), IDENTITY_NEW);
        roster_claim(&roster, (Login){.player = name}, &evidence);
    }
    assert_int_equal(identify(&roster, "late", evidence), IDENTITY_ROSTER_FULL);
    assert_int_equal(identify(&roster, "p0", evidence), IDENTITY_PROVEN);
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
        cmocka_unit_test(only_its_token_proves_a_name_whether_sent_or_signed_with),
        cmocka_unit_test(a_login_of_the_first_release_holds_before_and_after_it_is_renewed),
        cmocka_unit_test(a_name_claimed_where_signatures_were_unknown_holds_after_an_upgrade),
        cmocka_unit_test(no_part_of_a_login_signed_for_another_server_counts),
        cmocka_unit_test(the_hash_of_a_key_is_not_taken_for_that_of_a_token),
        cmocka_unit_test(a_full_roster_still_knows_its_own),
        cmocka_unit_test(made_tokens_differ_and_fit_the_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
