/* The columns of characterinfo that say what an actor does once it exists. */
#include "server/sim/core/entity.h"
#include "server/sim/session.h"
#include "tests/rules/haunt.h"

#define WALKER "name,path_name,room_no,stay,attack_type,invisible,CodeName\n"
#define RAILS(rows)                                                \
    {                                                              \
        "maps/field/railinfo.csv", "name,type,next,do_type\n" rows \
    }
#define LINE RAILS("a,Linear,(null),0\n"), PATH_FILE("a", "0,0,0\n6,0,0\n")

static bool is_at(const Guest *guest, int row, double x, double z)
{
    return vec_closer_than(actor_at(guest, row)->position, units(x, 0, z), UNIT / 16);
}

TEST(name_position_and_direction_reach_clients)
{
    Game *game = game_of(HAUNT_FILES(
        "name,pos_x,pos_y,pos_z,dir_x,dir_y,dir_z,room_no\ncrate,4,1,5,30,180,-15,1\n"));
    const EntityInfo *crate = seen_placed(join(game, "Ana"), 0);
    assert_int_equal(crate->kind, ENTITY_ACTOR);
    assert_string_equal(crate->look, "crate");
    assert_near(crate->position, 4, 1, 5);
    assert_int_equal(crate->facing, 16);
    assert_int_equal(crate->pitch, 30);
    assert_int_equal(crate->roll, -15);
    assert_int_equal(crate->health, 3);
    assert_int_equal(crate->max_health, 3);
    game_free(game);
}

TEST(path_name_walks_an_open_path_back_and_forth_at_its_speed)
{
    Game *game = game_of(HAUNT_FILES(WALKER "butler,a,1,0,0,0,b\n"), LINE);
    Guest *ana = join(game, "Ana");
    run_until(game, is_at(ana, 0, 1, 0));
    run(game, 30);
    assert_near(seen_placed(ana, 0)->position, 4, 0, 0);
    assert_int_equal(seen_placed(ana, 0)->facing, 8);
    assert_int_equal(seen_placed(ana, 0)->pose, POSE_WALK);
    run(game, 60);
    assert_near(seen_placed(ana, 0)->position, 2, 0, 0);
    assert_int_equal(seen_placed(ana, 0)->facing, 24);
    run(game, 30);
    assert_near(seen_placed(ana, 0)->position, 1, 0, 0);
    game_free(game);
}

/* The walker is at each (x, z) in turn, a second apart. */
static void assert_rounds(Game *game, const int (*stops)[2], size_t count)
{
    Guest *ana = join(game, "Ana");
    run_until(game, is_at(ana, 0, stops[0][0], stops[0][1]));
    for (size_t i = 1; i < count; i++) {
        run(game, FRAMES_PER_SECOND);
        assert_near(actor_at(ana, 0)->position, stops[i][0], 0, stops[i][1]);
    }
    game_free(game);
}

static const int ROUND_THE_SQUARE[][2] = {{6, 0}, {6, 6}, {0, 6}, {0, 0}, {6, 0}, {6, 6}};

TEST(path_name_loops_a_path_that_ends_where_it_began)
{
    assert_rounds(game_of(HAUNT_FILES(WALKER "butler,a,1,0,0,0,b\n"), RAILS("a,Linear,(null),0\n"),
                          PATH_FILE("a", "0,0,0\n6,0,0\n6,0,6\n0,0,6\n0,0,0\n")),
                  ROUND_THE_SQUARE, COUNT_OF(ROUND_THE_SQUARE));
}

TEST(path_name_loops_a_ring_of_paths)
{
    assert_rounds(game_of(HAUNT_FILES(WALKER "butler,a,1,0,0,0,b\n"),
                          RAILS("a,Linear,b,4\nb,Linear,a,6\n"), PATH_FILE("a", "0,0,0\n6,0,0\n"),
                          PATH_FILE("b", "6,0,6\n0,0,6\n")),
                  ROUND_THE_SQUARE, COUNT_OF(ROUND_THE_SQUARE));
}

TEST(path_name_retraces_an_open_chain)
{
    static const int STOPS[][2] = {{6, 0}, {6, 6}, {0, 6}, {6, 6}, {6, 0}, {0, 0}, {6, 0}};
    assert_rounds(game_of(HAUNT_FILES(WALKER "butler,a,1,0,0,0,b\n"),
                          RAILS("a,Linear,b,4\nb,Linear,(null),6\n"),
                          PATH_FILE("a", "0,0,0\n6,0,0\n"), PATH_FILE("b", "6,0,6\n0,0,6\n")),
                  STOPS, COUNT_OF(STOPS));
}

TEST(paths_that_lead_nowhere_end_in_a_standstill)
{
    Game *game = game_of(
        HAUNT_FILES(WALKER "butler,one,1,0,0,0,a\nbutler,none,1,0,0,0,b\nbutler,same,1,0,0,0,c\n"),
        RAILS("one,Linear,(null),0\nnone,Linear,none,5\nsame,Linear,same,5\n"),
        PATH_FILE("one", "2,0,0\n"), PATH_FILE("none", ""), PATH_FILE("same", "0,0,2\n0,0,2\n"));
    Guest *ana = join(game, "Ana");
    run(game, 60);
    assert_near(seen_placed(ana, 0)->position, 2, 0, 0);
    assert_false(actor_at(ana, 0)->awake);
    assert_near(seen_placed(ana, 1)->position, 0, 0, 0);
    assert_near(seen_placed(ana, 2)->position, 0, 0, 2);
    game_free(game);
}

TEST(room_no_keeps_an_actor_asleep_until_a_player_is_in_its_room)
{
    Game *game = game_of(HAUNT_FILES(WALKER "butler,a,2,0,0,0,b\n"), LINE);
    Guest *ana = join(game, "Ana");
    run(game, 30);
    assert_false(actor_at(ana, 0)->awake);
    assert_true(is_at(ana, 0, 0, 0));
    put(ana, 30, 0, 0);
    run_until(game, is_at(ana, 0, 3, 0));
    put(ana, 0, 0, 0);
    run_until(game, !actor_at(ana, 0)->awake);
    assert_int_equal(seen_placed(ana, 0)->pose, POSE_IDLE);
    game_free(game);
}

TEST(stay_keeps_to_the_path_in_an_empty_room)
{
    Game *game = game_of(HAUNT_FILES(WALKER "butler,a,2,1,0,0,b\n"), LINE);
    Guest *ana = join(game, "Ana");
    run_until(game, is_at(ana, 0, 6, 0));
    game_free(game);
}

TEST(attack_type_3_neither_walks_nor_hurts)
{
    Game *game = game_of(HAUNT_FILES(WALKER "rat,a,1,0,3,0,b\n"), LINE);
    Guest *ana = join(game, "Ana");
    run(game, 60);
    assert_true(is_at(ana, 0, 0, 0));
    assert_int_equal(count_cues(ana, "hurt"), 0);
    game_free(game);
}

TEST(invisible_is_never_sent_and_cannot_be_met)
{
    Game *game = game_of(HAUNT_FILES(WALKER "rat,a,1,0,0,1,b\n"), LINE);
    Guest *ana = join(game, "Ana");
    strike(ana);
    run_until(game, is_at(ana, 0, 5, 0));
    assert_null(seen_placed(ana, 0));
    assert_int_equal(session_view(game->session, ana->seat).row_count, 1);
    assert_int_equal(count_cues(ana, "hurt"), 0);
    run_script(ana, "|actor,b,remove||end|");
    run(game, 2);
    assert_false(entity_exists(actor_at(ana, 0)));
    assert_int_equal(count_events(ana, EVENT_VANISHED), 0);
    game_free(game);
}

TEST(move_type_and_appear_type_change_nothing)
{
    Game *game = game_of(
        HAUNT_FILES(
            "name,path_name,room_no,move_type,appear_type\nbutler,a,1,0,0\nbutler,a,1,5,3\n"),
        LINE);
    Guest *ana = join(game, "Ana");
    run_until(game, is_at(ana, 0, 4, 0));
    assert_true(is_at(ana, 1, 4, 0));
    game_free(game);
}

TEST(msg_no_is_the_line_that_a_scan_of_the_nearest_shows)
{
    Game *game =
        game_of(HAUNT_FILES("name,pos_z,msg_no,room_no\nvase,4,5,1\nvase,3,4,1\nvase,1,0,1\n"));
    Guest *ana = join(game, "Ana");
    ask(ana, (Request){.type = REQUEST_SCAN});
    assert_string_equal(box_text(ana), "Heart 4.");
    ask(ana, (Request){.type = REQUEST_SCAN});
    assert_string_equal(last_event(ana, EVENT_DECLINED)->declined.reason, "busy");
    confirm(ana);
    put(ana, 0, 0, 10);
    ask(ana, (Request){.type = REQUEST_SCAN});
    assert_string_equal(last_event(ana, EVENT_DECLINED)->declined.reason, "no_target");
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(name_position_and_direction_reach_clients),
        cmocka_unit_test(path_name_walks_an_open_path_back_and_forth_at_its_speed),
        cmocka_unit_test(path_name_loops_a_path_that_ends_where_it_began),
        cmocka_unit_test(path_name_loops_a_ring_of_paths),
        cmocka_unit_test(path_name_retraces_an_open_chain),
        cmocka_unit_test(paths_that_lead_nowhere_end_in_a_standstill),
        cmocka_unit_test(room_no_keeps_an_actor_asleep_until_a_player_is_in_its_room),
        cmocka_unit_test(stay_keeps_to_the_path_in_an_empty_room),
        cmocka_unit_test(attack_type_3_neither_walks_nor_hurts),
        cmocka_unit_test(invisible_is_never_sent_and_cannot_be_met),
        cmocka_unit_test(move_type_and_appear_type_change_nothing),
        cmocka_unit_test(msg_no_is_the_line_that_a_scan_of_the_nearest_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
