/* A real server's messages, damaged at random, are an error or are put up with. */
#include <string.h>

#include "tests/unit/relay/outing.h"

enum { VISITS = 300, FRAMES_PER_VISIT = 120, FRAMES_PER_TURN = 15 };

static void wander(Outing *outing, Player *player)
{
    uint64_t *dice = &outing->relay.dice;
    for (int frame = 0; frame < FRAMES_PER_VISIT && sb_state(player->client) != SB_STATE_CLOSED;
         frame += FRAMES_PER_TURN) {
        float x = (float)dice_roll(dice, 3) - 1;
        float z = (float)dice_roll(dice, 3) - 1;
        sb_set_input(player->client, x, z, (uint32_t)dice_roll(dice, 8));
        sb_confirm(player->client);
        outing_run(outing, FRAMES_PER_TURN);
    }
}

TEST(damaged_messages_never_crash_a_client)
{
    Outing *outing = outing_open((Weather){0}, 1);
    int errors = 0;
    int survivors = 0;
    for (int visit = 0; visit < VISITS; visit++) {
        outing->damage_percent = 2 + visit % 40;
        Player *player = outing_connect(outing, 0, "Ada");
        wander(outing, player);
        int endings = player->heard[SB_EVENT_ERROR] + player->heard[SB_EVENT_REFUSED] +
                      player->heard[SB_EVENT_GOODBYE];
        assert_int_equal(endings, sb_state(player->client) == SB_STATE_CLOSED);
        errors += strcmp(player->last_code, "malformed") == 0;
        survivors += is_playing(player);
    }
    assert_true(errors > VISITS / 4 && survivors > 0 && outing->damaged > errors);

    outing->damage_percent = 0;
    assert_true(is_playing(outing_join(outing, 0, "Ada")));
    outing_close(outing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(damaged_messages_never_crash_a_client)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
