#include "client-sample/lib/link/spelling.h"

#include <stdio.h>
#include <unistd.h>

#include "client-sample/lib/client.h"
#include "tests/test.h"

static bool offer(SbClient *client, const char *session, const char *player)
{
    return spelling_adopt(client,
                          &(Event){.parting = {REASON_NAME_TAKEN, "", session, .player = player}});
}

static SbClient *connect_as_wren(const char *token, const char *identity)
{
    SbClient *client = sb_connect("127.0.0.1:1", "moon", "wren", token); /* never updated */
    sb_use_known_hosts(client, identity);
    return client;
}

TEST(the_claimed_names_are_tried_once)
{
    char folder[] = "/tmp/springberry-spelling-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char path[64], typed[SB_TOKEN_SIZE], claimed[SB_TOKEN_SIZE], error[SB_ERROR_SIZE];
    snprintf(path, sizeof path, "%s/identity", folder);
    assert_true(sb_identity_token(path, "moon", "wren", typed, error));
    assert_true(sb_identity_token(path, "Moon", "Wren", claimed, error));
    SbClient *client = connect_as_wren(typed, path);
    assert_false(offer(client, NULL, NULL));
    assert_string_equal(client->session.token, typed);
    assert_true(offer(client, "Moon", "Wren"));
    assert_false(offer(client, "MOON", "WREN"));
    assert_string_equal(client->session.token, claimed);

    sb_free(client);
    unlink(path);
    rmdir(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_claimed_names_are_tried_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
