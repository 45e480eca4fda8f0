/* Commands that move NPCs, heal, and aim, fade, shake and play for an audience. */
#include <string.h>

#include "server/sim/features/health/vitals.h"
#include "server/sim/script/background.h"
#include "tests/rules/game.h"

#define MOSS(script) "{type: 'npc', name: 'Moss', position: [1, 0, 0], says: '" script "'}"

static Guest *talk(Game *game)
{
    Guest *ana = join(game, "Ana");
    press(ana, BUTTON_INTERACT);
    return ana;
}

static void run_for_map(Guest *witness, const char *source)
{
    Game *game = witness->game;
    Script script;
    assert_true(
        script_parse(&game->world->vocabulary, source, &game->arena, &script, (ScriptFaults){0}));
    outbox_begin(&game->session->outbox);
    script_run_at_once(script, player_of(witness)->map, NULL);
    run(game, 1);
}

TEST(cues_go_to_the_player_whose_script_it_is)
{
    Game *game = game_with(MOSS("|camera,4,0,2||fade,out,1||shake,2||sound,bell||music,waltz|Hi"));
    Guest *ben = join(game, "Ben");
    Guest *ana = talk(game);
    assert_near(last_cue(ana, "camera")->cue.position, 4, 0, 2);
    assert_int_equal(last_cue(ana, "fade_out")->cue.value, 60);
    assert_int_equal(last_cue(ana, "shake")->cue.value, 120);
    assert_string_equal(last_cue(ana, "sound")->cue.text, "bell");
    assert_string_equal(last_cue(ana, "music")->cue.text, "waltz");
    assert_int_equal(count_events(ben, EVENT_CUE), 0);
    game_free(game);
}

TEST(the_camera_and_the_light_come_back_when_the_scene_is_over)
{
    Game *game = game_with(MOSS("|camera,Moss||fade,out|Hi"));
    Guest *ana = talk(game);
    assert_int_equal(last_cue(ana, "camera")->cue.entity, FIRST_PLACED_ID);
    run(game, 300);
    assert_int_equal(count_cues(ana, "camera_back") + count_cues(ana, "fade_in"), 0);
    confirm(ana);
    run(game, 10);
    assert_int_equal(count_cues(ana, "camera_back"), 1);
    assert_int_equal(count_cues(ana, "fade_in"), 1);
    game_free(game);
}

TEST(a_rule_keeps_the_camera_and_the_light_through_its_own_waits)
{
    Game *game = game_with(MOSS("Hi"));
    Guest *ana = join(game, "Ana");
    run_for_map(ana, "|wait,60|");
    run_for_map(ana, "|camera,1,0,1||fade,out||wait,3||wait,2|");
    run(game, 290);
    assert_int_equal(count_cues(ana, "camera_back") + count_cues(ana, "fade_in"), 0);
    run(game, 20);
    assert_int_equal(count_cues(ana, "camera_back"), 1);
    assert_int_equal(count_cues(ana, "fade_in"), 1);
    game_free(game);
}

TEST(what_a_script_gives_back_is_not_given_back_again)
{
    Game *game = game_with(MOSS("|camera,Moss||fade,out||camera,back||fade,in,2||music,none|"));
    Guest *ana = talk(game);
    run(game, 300);
    assert_int_equal(count_cues(ana, "camera_back"), 1);
    assert_int_equal(last_cue(ana, "fade_in")->cue.value, 120);
    assert_null(last_cue(ana, "music")->cue.text);
    game_free(game);
}

TEST(a_map_presents_to_everyone_on_it_and_its_music_to_latecomers)
{
    Game *game = game_with(MOSS("Hi"));
    Guest *both[] = {join(game, "Ana"), join(game, "Ben")};
    vitals_of(player_of(both[0]))->health = vitals_of(player_of(both[1]))->health = 2;
    run_for_map(both[0], "|camera,-1||camera,Moss,1||music,waltz||heal,3|");
    run(game, 50);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(count_cues(both[i], "camera"), 1);
        assert_int_equal(count_cues(both[i], "camera_back"), 0);
        assert_int_equal(vitals_of(player_of(both[i]))->health, 5);
    }
    leave(both[0]);
    run(game, 20);
    assert_int_equal(count_cues(both[1], "camera_back"), 1);
    assert_string_equal(last_cue(join(game, "Cy"), "music")->cue.text, "waltz");
    game_free(game);
}

TEST(healing_is_saved_and_stops_at_full_health)
{
    Game *game = game_with(MOSS("|heal|"));
    Guest *ana = join(game, "Ana");
    vitals_of(player_of(ana))->health = 1;
    press(ana, BUTTON_INTERACT);
    assert_int_equal(last_cue(ana, "healed")->cue.value, 9);
    assert_int_equal(saved(game, (SaveRecord){RECORD_PLAYER, .player.name = "Ana"})->player.health,
                     10);
    game_free(game);
}

TEST(an_npc_walks_for_all_to_see_and_is_spoken_to_where_it_stops)
{
    Game *game = game_with(MOSS("|move,caller,31,0,0,1|Follow me"));
    Guest *ana = talk(game);
    confirm(ana);
    run(game, 28);
    View view = session_view(game->session, ana->seat);
    assert_int_equal(view.rows[1].pose, POSE_WALK);
    assert_int_equal(view.rows[1].x * ROW_GRAIN, 16 * UNIT);
    run(game, 31);
    assert_near(seen_placed(ana, 0)->position, 31, 0, 0);
    assert_near(seen_placed(join(game, "Ben"), 0)->position, 31, 0, 0);
    assert_int_equal(session_view(game->session, ana->seat).row_count, 2);
    put(ana, 30, 0, 0);
    run(game, 2);
    press(ana, BUTTON_INTERACT);
    assert_string_equal(box_text(ana), "Follow me");
    game_free(game);
}

TEST(an_npc_strolls_unless_it_is_given_a_time)
{
    Game *game = game_with(MOSS("|move,Moss,1,0,6|"));
    Guest *ana = talk(game);
    run(game, 115);
    assert_int_equal(session_view(game->session, ana->seat).row_count, 2);
    run(game, 5);
    assert_near(seen_placed(ana, 0)->position, 1, 0, 6);
    run_for_map(ana, "|move,Moss,9,0,9,0|");
    assert_near(seen_placed(ana, 0)->position, 9, 0, 9);
    game_free(game);
}

TEST(check_refuses_to_move_what_is_no_npc)
{
    TextBuffer out = {0};
    const char *faults =
        faults_of(&out, {"maps/field.json",
                         "{solids: [" FLOOR "], lines: ['|move,door,0,0,0||move,-1,0,0,0|',"
                         " '|camera,Mos|'],"
                         " entities: [{type: 'gate', name: 'door', position: [5, 0, 0]}]}"});
    assert_non_null(strstr(faults, "|move|: \"door\" is not an npc"));
    assert_non_null(strstr(faults, "|move|: \"-1\" is not an npc"));
    assert_non_null(strstr(faults, "|camera|: there is no entity \"Mos\""));
    ARRAY_FREE(out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cues_go_to_the_player_whose_script_it_is),
        cmocka_unit_test(the_camera_and_the_light_come_back_when_the_scene_is_over),
        cmocka_unit_test(a_rule_keeps_the_camera_and_the_light_through_its_own_waits),
        cmocka_unit_test(what_a_script_gives_back_is_not_given_back_again),
        cmocka_unit_test(a_map_presents_to_everyone_on_it_and_its_music_to_latecomers),
        cmocka_unit_test(healing_is_saved_and_stops_at_full_health),
        cmocka_unit_test(an_npc_walks_for_all_to_see_and_is_spoken_to_where_it_stops),
        cmocka_unit_test(an_npc_strolls_unless_it_is_given_a_time),
        cmocka_unit_test(check_refuses_to_move_what_is_no_npc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
