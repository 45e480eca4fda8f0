/* The colours that players pick. */
#include "tests/rules/game.h"

enum { ANA = 1 };

static void pick(Guest *guest, const char *color)
{
    ask(guest, (Request){REQUEST_COLOR, .color = color});
}

TEST(a_colour_is_seen_by_partners_and_by_those_who_come_later)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    Guest *ben = join(game, "Ben");
    assert_null(seen(ben, ANA)->color);
    pick(ana, "#00A8fF");
    assert_string_equal(seen(ben, ANA)->color, "#00a8ff");
    assert_string_equal(seen(join(game, "Cy"), ANA)->color, "#00a8ff");
    game_free(game);
}

TEST(what_is_no_colour_or_comes_too_fast_is_declined)
{
    static const char *const BAD[] = {NULL, "", "red", "#12345", "#1234567", "#12345g", "#123456 "};
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    for (size_t i = 0; i < COUNT_OF(BAD); i++)
        pick(ana, BAD[i]);
    assert_null(seen(ana, ANA)->color);
    assert_string_equal(last_event(ana, EVENT_DECLINED)->declined.reason, "bad_color");
    for (int i = 0; i < 3; i++)
        pick(ana, "#000000");
    pick(ana, "#ffffff");
    assert_string_equal(last_event(ana, EVENT_DECLINED)->declined.reason, "too_fast");
    assert_string_equal(seen(ana, ANA)->color, "#000000");
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_colour_is_seen_by_partners_and_by_those_who_come_later),
        cmocka_unit_test(what_is_no_colour_or_comes_too_fast_is_declined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
