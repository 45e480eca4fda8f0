/* Party chat. */
#include <string.h>

#include "tests/rules/game.h"

static void queue_line(Guest *guest, const char *text)
{
    queue_request(guest, (Request){REQUEST_CHAT, .chat = text});
}

static void say(Guest *guest, const char *text)
{
    queue_line(guest, text);
    run(guest->game, 1);
}

static void assert_declined(Guest *guest, const char *text, const char *reason)
{
    int before = count_events(guest, EVENT_DECLINED);
    say(guest, text);
    assert_int_equal(count_events(guest, EVENT_DECLINED), before + 1);
    assert_string_equal(last_event(guest, EVENT_DECLINED)->declined.request, "chat");
    assert_string_equal(last_event(guest, EVENT_DECLINED)->declined.reason, reason);
}

TEST(a_line_reaches_the_party_as_it_was_typed)
{
    const char *line = "|money,99| 莓 %s \"hi\"";
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    Guest *ben = join(game, "Ben");
    ask(ana, (Request){REQUEST_PAUSE, .pause = true});
    say(ana, line);
    assert_string_equal(last_event(ben, EVENT_CHAT)->chat.player, "Ana");
    assert_string_equal(last_event(ben, EVENT_CHAT)->chat.text, line);
    assert_int_equal(count_events(ana, EVENT_CHAT), 1);
    assert_int_equal(saved_money(game), 0);
    assert_int_equal(count_events(join(game, "Cy"), EVENT_CHAT), 0);
    game_free(game);
}

TEST(a_bad_line_is_declined_to_its_sender_alone)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    Guest *ben = join(game, "Ben");
    char line[258] = {0};
    memset(line, 'a', 257);
    assert_declined(ana, line, "too_long");
    assert_declined(ana, NULL, "empty");
    assert_declined(ana, "  ", "empty");
    assert_declined(ana, "two\nlines", "unprintable");
    assert_declined(ana, "\x1b[2J", "unprintable");
    assert_int_equal(count_events(ben, EVENT_CHAT) + count_events(ben, EVENT_DECLINED), 0);
    say(ana, line + 1);
    assert_int_equal(strlen(last_event(ben, EVENT_CHAT)->chat.text), 256);
    game_free(game);
}

TEST(each_player_has_a_burst_of_eight_then_a_line_a_second)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    Guest *ben = join(game, "Ben");
    run(game, 20 * FRAMES_PER_SECOND);
    for (int i = 0; i < 8; i++)
        queue_line(ana, "hi");
    assert_declined(ana, "hi", "too_fast");
    say(ben, "hush");
    run(game, FRAMES_PER_SECOND - 3);
    assert_declined(ana, "hi", "too_fast");
    say(ana, "hi");
    assert_declined(ana, "hi", "too_fast");
    assert_int_equal(count_events(ben, EVENT_CHAT), 10);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_reaches_the_party_as_it_was_typed),
        cmocka_unit_test(a_bad_line_is_declined_to_its_sender_alone),
        cmocka_unit_test(each_player_has_a_burst_of_eight_then_a_line_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
