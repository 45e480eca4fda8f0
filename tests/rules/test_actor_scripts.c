/* CodeName and appear_point, as scripts use them. */
#include <string.h>

#include "server/sim/core/entity.h"
#include "tests/rules/haunt.h"

#define TWINS "name,CodeName,pos_z,room_no\nvase,Twin,9,1\nvase,twin,9,1\nvase,twin,9,1\n"
#define POINTS                                                                                    \
    "name,appear_point,pos_x,dir_y,appear_flag,room_no\nluige,0,1,0,7,1\nluige,0,2,0,0,1\nluige," \
    "3,9,180,0,1\n"
#define CELLAR(script)                                                        \
    {                                                                         \
        "maps/cellar.json", "{solids: [" FLOOR "], lines: {a: '" script "'}}" \
    }

static void play(Guest *guest, const char *script)
{
    run_script(guest, script);
    run(guest->game, 1);
    if (!is_free(guest))
        confirm(guest);
}

TEST(code_name_is_the_first_exact_match_that_exists)
{
    Game *game = game_of(HAUNT_FILES(TWINS));
    Guest *ana = join(game, "Ana");
    play(ana, "|actor,twin,move,1,2,3|Done.");
    assert_near(actor_at(ana, 0)->position, 0, 0, 9);
    assert_near(actor_at(ana, 1)->position, 1, 2, 3);
    play(ana, "|actor,twin,remove||actor,twin,move,4,0,4|Done.");
    assert_false(entity_exists(actor_at(ana, 1)));
    assert_near(actor_at(ana, 2)->position, 4, 0, 4);
    game_free(game);
}

TEST(code_name_hides_and_shows_for_everyone)
{
    Game *game = game_of(HAUNT_FILES("name,CodeName,pos_z,room_no\nbutler,b,1,1\n"));
    Guest *ana = join(game, "Ana");
    run_script(ana, "Look.|break||actor,b,hide||actor,b,move,5,0,5||break||actor,b,show|");
    confirm(ana);
    Guest *ben = join(game, "Ben");
    assert_null(seen_placed(ana, 0));
    assert_null(seen_placed(ben, 0));
    confirm(ana);
    assert_near(seen_placed(ana, 0)->position, 5, 0, 5);
    assert_near(seen_placed(ben, 0)->position, 5, 0, 5);
    game_free(game);
}

TEST(code_name_sets_a_path)
{
    Game *game = game_of(HAUNT_FILES("name,CodeName,room_no,attack_type\nbutler,b,1,3\n"),
                         PATH_FILE("away", "5,0,5\n"));
    Guest *ana = join(game, "Ana");
    play(ana, "|actor,b,path,away|Go.");
    run(game, 90);
    assert_near(seen_placed(ana, 0)->position, 5, 0, 5);
    game_free(game);
}

TEST(appear_point_0_is_where_a_warp_ends_if_it_is_open)
{
    Game *game = game_of(HAUNT_FILES(POINTS));
    Guest *ana = join(game, "Ana");
    play(ana, "|warp,field|");
    assert_near(position_of(ana), 2, 0, 0);
    run_script(ana, "Wait.|break||flag,7,true||warp,field|");
    confirm(ana);
    assert_near(position_of(ana), 1, 0, 0);
    game_free(game);
}

TEST(appear_point_is_chosen_for_one_warp)
{
    Game *game = game_of(HAUNT_FILES(POINTS));
    Guest *ana = join(game, "Ana");
    play(ana, "|appearpoint,3||warp,field|");
    assert_near(position_of(ana), 9, 0, 0);
    assert_int_equal(player_of(ana)->body.facing, 16);
    play(ana, "|warp,field|");
    assert_near(position_of(ana), 2, 0, 0);
    game_free(game);
}

TEST(appear_point_is_reached_by_warpmove_without_a_new_visit)
{
    Game *game = game_of(HAUNT_FILES(POINTS));
    Guest *ana = join(game, "Ana");
    play(ana, "|warpmove,3|There.");
    assert_near(position_of(ana), 9, 0, 0);
    assert_near(player_of(ana)->respawn, 9, 0, 0);
    assert_int_equal(count_events(ana, EVENT_MAP), 1);
    game_free(game);
}

TEST(check_reports_what_a_script_names_in_vain)
{
    TextBuffer out = {0};
    const char *faults =
        faults_of(&out, HAUNT_FILES(POINTS),
                  CELLAR("|actor,nobody,path,nowhere||warpmove,3||appearpoint,8||warp,field|"));
    assert_non_null(strstr(faults, "no actor with the CodeName \"nobody\""));
    assert_non_null(strstr(faults, "no path \"nowhere\""));
    assert_non_null(strstr(faults, "|warpmove|: there is no appear point \"3\""));
    assert_non_null(strstr(faults, "|appearpoint|: there is no appear point \"8\""));
    ARRAY_FREE(out);
    game_free(game_of(HAUNT_FILES(POINTS), CELLAR("|appearpoint,3||warp,field|")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(code_name_is_the_first_exact_match_that_exists),
        cmocka_unit_test(code_name_hides_and_shows_for_everyone),
        cmocka_unit_test(code_name_sets_a_path),
        cmocka_unit_test(appear_point_0_is_where_a_warp_ends_if_it_is_open),
        cmocka_unit_test(appear_point_is_chosen_for_one_warp),
        cmocka_unit_test(appear_point_is_reached_by_warpmove_without_a_new_visit),
        cmocka_unit_test(check_reports_what_a_script_names_in_vain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
