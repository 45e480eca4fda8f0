/* The rules of the JumpSpring page. A launch at speed h rises h * h / 80. */
#include <string.h>

#include "server/sim/core/player.h"
#include "server/sim/features/abilities/beemerang.h"
#include "server/sim/script/dialogue.h"
#include "tests/rules/game.h"

#define SPRING(keys) "{type: 'spring', position: [0, 0, 4], " keys "}"
#define RAW(keys) "{objecttype: 'JumpSpring', position: [0, 0, 4], size: [2, 1, 2], " keys "}"
#define FLIGHT "jump_to: [20, 0, 4], height: 8"

static int launches(const Guest *guest)
{
    return count_events(guest, EVENT_SPRING);
}

/* Ends with the frame on which the guest first touches the spring. */
static Guest *step_on(Game *game, const char *name)
{
    Guest *guest = join(game, name);
    put(guest, 0, 0, 4);
    run(game, 1);
    return guest;
}

static int launch_speed_of(const char *spring)
{
    Game *game = game_with(spring);
    int speed = player_of(step_on(game, "Ana"))->body.rise / UNIT_PER_SECOND;
    game_free(game);
    return speed;
}

static int flight_frames_of(const char *spring)
{
    Game *game = game_with(spring);
    Guest *ana = step_on(game, "Ana");
    int frames = 0;
    run_until(game, is_free(ana) || !++frames);
    assert_near(position_of(ana), 20, 0, 4);
    game_free(game);
    return frames;
}

static void assert_fault(const char *map, const char *cause)
{
    TextBuffer out = {0};
    assert_non_null(strstr(faults_of(&out, {"maps/field.json", map}), cause));
    ARRAY_FREE(out);
}

TEST(the_height_is_a_launch_speed)
{
    assert_int_equal(launch_speed_of(SPRING("height: 20")), 20);
    assert_int_equal(launch_speed_of(RAW("data: [0, 0, -1], vectordata: [[20, 0, 0]]")), 20);
}

TEST(a_height_not_above_1_means_the_default_of_10)
{
    assert_int_equal(launch_speed_of(SPRING("")), 10);
    assert_int_equal(launch_speed_of(RAW("data: [0, 0], vectordata: [[1, 0, 0]]")), 10);
    assert_int_equal(launch_speed_of(RAW("data: [0, 0], vectordata: [[2, 0, 0]]")), 2);
}

TEST(any_data_0_but_1_is_a_straight_jump)
{
    assert_int_equal(launch_speed_of(RAW("data: [2, 0], vectordata: [[15, 0, 0], [20, 0, 4]]")),
                     15);
}

TEST(a_launch_sets_both_cooldowns_and_repeats_while_in_the_box)
{
    Game *game = game_with(SPRING("height: 20"));
    Guest *ana = step_on(game, "Ana");
    const Body *body = &player_of(ana)->body;
    assert_true(body->spring_cooldown);
    assert_int_equal(body->jump_cooldown, 30);
    run(game, 3 + 30); /* three more frames in the box, to 0.98, and then 20 * 20 / 80 */
    assert_near(position_of(ana), 0, 5.98, 4);
    run(game, 1);
    assert_false(body->spring_cooldown);
    assert_int_equal(launches(ana), 1);
    game_free(game);
}

TEST(data_1_of_1_launches_only_what_falls)
{
    const char *forms[] = {SPRING("falling_only: true"), RAW("data: [0, 1]")};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        Game *game = game_with(forms[i]);
        Guest *ana = step_on(game, "Ana");
        press(ana, BUTTON_JUMP);
        run(game, 14);
        assert_int_equal(launches(ana), 0);
        run(game, 10);
        assert_int_equal(launches(ana), 1);
        game_free(game);
    }
}

TEST(an_invalid_data_1_never_launches)
{
    Game *game = game_with(RAW("data: [0, 2]"));
    Guest *ana = step_on(game, "Ana");
    press(ana, BUTTON_JUMP);
    run(game, 40);
    assert_int_equal(launches(ana), 0);
    game_free(game);
    assert_fault("{entities: [" RAW("data: [0, 2]") "]}", "never launches");
}

TEST(a_flight_starts_0_75_up_and_follows_the_bezier)
{
    Game *game = game_with(RAW("data: [1, 0, -1], vectordata: [[8, 0, 0], [20, 0, 4]]"));
    Guest *ana = join(game, "Ana");
    put(ana, 1, 0, 3);
    run(game, 1);
    assert_near(position_of(ana), 0, 0.75, 4);
    run(game, 13); /* u = 26 / 65 = 0.4, so y = 0.36 x 0.75 + 0.48 x 8.375 */
    assert_near(position_of(ana), 8, 4.29, 4);
    assert_true(last_event(ana, EVENT_SPRING)->spring.jump_to);
    game_free(game);
}

TEST(the_multiplier_divides_the_time_and_is_clamped_from_1_to_99)
{
#define TIMES(x) RAW("data: [1, 0], vectordata: [[8, 0, 0], [20, 0, 4], [" x ", 0, 0]]")
    assert_int_equal(flight_frames_of(SPRING(FLIGHT)), 55);
    assert_int_equal(flight_frames_of(TIMES("2.5")), 65 * 2 / 5 - 10);
    assert_int_equal(flight_frames_of(TIMES("0.2")), 55);
    assert_int_equal(flight_frames_of(TIMES("500")), 1);
}

TEST(a_flight_starts_once_however_many_commands_a_frame_has)
{
    Game *game = game_with(SPRING(FLIGHT) "," SPRING(FLIGHT));
    Guest *ana = join(game, "Ana");
    put(ana, 0, 0, 4);
    ARRAY_PUSH(game->inputs, (Input){.type = INPUT_COMMAND, .seat = ana->seat});
    run(game, 5);
    assert_int_equal(launches(ana), 1);
    game_free(game);
}

TEST(data_2_passes_a_door_without_its_walk_or_flags)
{
#define DOOR                                                                              \
    "{type: 'door', name: 'hut', position: [-9, 0, 0], to_inside: 3, activationflag: 5, " \
    "enter_to: [-12, 0, 0], leave_to: [-6, 0, 0]},"
    const char *forms[] = {DOOR SPRING(FLIGHT ", door: 'hut'"),
                           DOOR RAW("data: [1, 0, 0], vectordata: [[8, 0, 0], [20, 0, 4]]")};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        Game *game = game_with(forms[i]);
        Guest *ana = step_on(game, "Ana");
        run_until(game, is_free(ana));
        assert_int_equal(player_of(ana)->body.inside, 3);
        assert_near(position_of(ana), 20, 0, 4);
        assert_near(player_of(ana)->respawn, 20, 0, 4);
        assert_false(saved_flag(game, 5));
        game_free(game);
    }
}

TEST(data_2_is_ignored_by_a_straight_spring)
{
    Game *game = game_with(DOOR RAW("data: [0, 0, 0]"));
    Guest *ana = step_on(game, "Ana");
    run(game, 10);
    assert_int_equal(player_of(ana)->body.inside, INSIDE_OUTDOORS);
    game_free(game);
}

TEST(it_does_nothing_to_a_paused_player)
{
    Game *game = game_with(SPRING(""));
    Guest *ana = join(game, "Ana");
    ask(ana, (Request){REQUEST_PAUSE, .pause = true});
    put(ana, 0, 0, 4);
    run(game, 10);
    assert_int_equal(launches(ana), 0);
    ask(ana, (Request){REQUEST_PAUSE, .pause = false});
    assert_int_equal(launches(ana), 1);
    game_free(game);
}

TEST(boxcol_is_centred_on_its_centre_and_is_required)
{
    Game *game = game_with("{objecttype: 15, position: [0, 0, 4], data: [0, 0],"
                           " boxcol: {size: [1, 1, 1], center: [5, 2.4, 0]}}");
    Guest *ana = step_on(game, "Ana");
    assert_int_equal(launches(ana), 0);
    put(ana, 5, 0, 4);
    run(game, 1);
    assert_int_equal(launches(ana), 1);
    game_free(game);
    assert_fault("{entities: [{objecttype: 15, position: [0, 0, 4]}]}", "needs \"boxcol\"");
}

TEST(a_raw_flight_needs_its_target)
{
    assert_fault("{entities: [" RAW("data: [1, 0]") "]}", "vectordata[1] must give the target");
}

TEST(a_launch_plays_boing0_at_three_quarters_and_wobbles)
{
    Game *game = game_with(SPRING(""));
    Guest *ana = step_on(game, "Ana");
    assert_int_equal(last_cue(ana, "Boing0")->cue.value, 75);
    assert_int_equal(last_cue(ana, "wobble")->cue.entity, FIRST_PLACED_ID);
    game_free(game);
}

TEST(boing0_is_not_played_from_10_away)
{
    const char *springs[] = {SPRING("size: [30, 1, 1]"), SPRING("size: [30, 1, 1], " FLIGHT)};
    for (size_t i = 0; i < COUNT_OF(springs); i++) {
        Game *game = game_with(springs[i]);
        Guest *ana = join(game, "Ana");
        put(ana, 10, 0, 4);
        run(game, 1);
        assert_int_equal(launches(ana), 1);
        assert_int_equal(count_cues(ana, "Boing0"), 0);
        game_free(game);
    }
}

TEST(a_jump_cancels_the_action_but_only_a_flight_destroys_the_beemerang)
{
    const char *springs[] = {SPRING(""), SPRING(FLIGHT)};
    for (int flight = 0; flight < 2; flight++) {
        Game *game = game_with(springs[flight]);
        Guest *ana = join(game, "Ana");
        press(ana, BUTTON_THROW);
        run(game, 15);
        put(ana, 0, 0, 4);
        run(game, 1);
        assert_false(player_locks(player_of(ana)) & LOCK_ACTION);
        assert_int_equal(beemerang_of(player_of(ana)) == NULL, flight);
        game_free(game);
    }
}

TEST(horn_dash_and_ice_wobble_it_without_a_launch)
{
    Game *game = game_with(SPRING(""));
    Guest *ana = join(game, "Ana");
    put(ana, 0, 0, 2);
    for (StrikeKind kind = STRIKE_HORN; kind <= STRIKE_ICE; kind++) {
        ask(ana, (Request){REQUEST_STRIKE, .strike = kind});
        run(game, 30);
    }
    press(ana, BUTTON_THROW); /* which passes through */
    run(game, 80);
    assert_int_equal(count_cues(ana, "wobble"), 3);
    assert_int_equal(launches(ana), 0);
    game_free(game);
}

TEST(a_map_may_make_springs_work_only_from_above)
{
    Game *game = game_of({"maps/field.json", "{springs_only_from_above: true, solids: [" FLOOR "],"
                                             " entities: [" SPRING("") "]}"});
    Guest *ana = step_on(game, "Ana");
    assert_int_equal(launches(ana), 0);
    press(ana, BUTTON_JUMP);
    assert_int_equal(launches(ana), 1);
    game_free(game);
}

TEST(an_item_bounces_at_no_more_than_10_and_silently)
{
    Game *game =
        game_with(SPRING("height: 30") ", {type: 'item', item: 'leaf', position: [0, 1.1, 4]}");
    Guest *ana = join(game, "Ana");
    run_until(game, launches(ana) == 1);
    int32_t top = 0;
    for (int i = 0; i < 25; i++, run(game, 1))
        top = clamp_int(seen_placed(ana, 1)->position.y, top, INT32_MAX);
    assert_in_range(top, UNIT * 2, UNIT * 9 / 4); /* 1.25 above where it leaves the box */
    run(game, 20);
    assert_int_equal(launches(ana), 2);
    assert_int_equal(count_cues(ana, "Boing0"), 0);
    assert_int_equal(count_cues(ana, "wobble"), 2);
    game_free(game);
}

TEST(under_an_item_a_flight_spring_only_wobbles)
{
    Game *game = game_with(SPRING(FLIGHT) ", {type: 'item', item: 'leaf', position: [0, 1.1, 4]}");
    Guest *ana = join(game, "Ana");
    run(game, 120);
    assert_near(seen_placed(ana, 1)->position, 0, 0, 4);
    assert_int_equal(count_cues(ana, "wobble"), 1);
    game_free(game);
}

TEST(it_is_off_only_for_the_player_who_is_picking_up)
{
    Game *game =
        game_with(SPRING("") ", {type: 'item', item: 'leaf', fixed: true, position: [0, 4, 4]}");
    Guest *ana = join(game, "Ana");
    put(ana, 0, 3, 4);
    run_until(game, *box_text(ana));
    run(game, 30);
    assert_near(position_of(ana), 0, 0, 4);
    assert_int_equal(launches(ana), 0);
    step_on(game, "Bo");
    assert_string_equal(last_event(ana, EVENT_SPRING)->spring.player, "Bo");
    confirm(ana);
    run(game, 1);
    assert_string_equal(last_event(ana, EVENT_SPRING)->spring.player, "Ana");
    game_free(game);
}

TEST(a_dialogue_opened_on_a_spring_ends_safely)
{
    const char *springs[] = {SPRING("height: 20"), SPRING(FLIGHT)};
    for (int flight = 0; flight < 2; flight++) {
        Game *game = game_with(springs[flight]);
        Guest *ana = step_on(game, "Ana");
        dialogue_start_text(player_of(ana), "Hello", NULL);
        run(game, 120);
        assert_near(position_of(ana), flight ? 20 : 0, 0, 4);
        assert_int_equal(launches(ana), 1);
        confirm(ana);
        run(game, 1);
        assert_true(is_free(ana));
        assert_int_equal(launches(ana), flight ? 1 : 2);
        game_free(game);
    }
}

TEST(everyone_on_one_spring_in_one_tick_is_launched)
{
    const char *springs[] = {SPRING(""), SPRING(FLIGHT)};
    for (size_t i = 0; i < COUNT_OF(springs); i++) {
        Game *game = game_with(springs[i]);
        for (int seat = 0; seat < MAX_SEATS; seat++)
            join(game, (char[]){(char)('a' + seat), 0});
        for (int seat = 0; seat < MAX_SEATS; seat++)
            put(&game->guests[seat], 0, 0, 4);
        run(game, 1);
        assert_int_equal(launches(&game->guests[0]), MAX_SEATS);
        run(game, 10);
        for (int seat = 0; seat < MAX_SEATS; seat++)
            assert_true(position_of(&game->guests[seat]).y > UNIT);
        game_free(game);
    }
}

/* A pillar stands at x = 9 in one inside. The door leads to inside 2. */
static const char *faults_of_flight(TextBuffer *out, const char *spring, const char *pillar)
{
    char map[512];
    snprintf(map, sizeof map,
             "{solids: [" FLOOR ", {position: [9, 0, 0], size: [2, 2, 2], inside: %s}], entities: ["
             " {type: 'spring', position: [3, 0, 0], jump_to: [9, 0, 0], door: 1, inside: %s},"
             " {type: 'door', position: [0, 0, 9], to_inside: 2, enter_to: [0, 0, 12],"
             "  leave_to: [0, 0, 6]}]}",
             pillar, spring);
    return faults_of(out, {"maps/field.json", map});
}

TEST(check_looks_at_a_target_on_the_far_side_of_its_door)
{
    static const char BURIED[] =
        "entities[0].jump_to: warning: a player here would be inside a solid [bad-arrival]\n";
    TextBuffer out = {0};
    assert_string_equal(faults_of_flight(&out, "'outdoors'", "2"), BURIED);
    assert_string_equal(faults_of_flight(&out, "'outdoors'", "'outdoors'"), "");
    assert_string_equal(faults_of_flight(&out, "2", "'outdoors'"), BURIED);
    assert_string_equal(faults_of_flight(&out, "2", "2"), "");
    assert_string_equal(faults_of_flight(&out, "'everywhere'", "2"), BURIED);
    assert_string_equal(faults_of_flight(&out, "'everywhere'", "'outdoors'"), BURIED);
    assert_string_equal(faults_of_flight(&out, "'everywhere'", "'everywhere'"), BURIED);
    ARRAY_FREE(out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_height_is_a_launch_speed),
        cmocka_unit_test(a_height_not_above_1_means_the_default_of_10),
        cmocka_unit_test(any_data_0_but_1_is_a_straight_jump),
        cmocka_unit_test(a_launch_sets_both_cooldowns_and_repeats_while_in_the_box),
        cmocka_unit_test(data_1_of_1_launches_only_what_falls),
        cmocka_unit_test(an_invalid_data_1_never_launches),
        cmocka_unit_test(a_flight_starts_0_75_up_and_follows_the_bezier),
        cmocka_unit_test(the_multiplier_divides_the_time_and_is_clamped_from_1_to_99),
        cmocka_unit_test(a_flight_starts_once_however_many_commands_a_frame_has),
        cmocka_unit_test(data_2_passes_a_door_without_its_walk_or_flags),
        cmocka_unit_test(data_2_is_ignored_by_a_straight_spring),
        cmocka_unit_test(it_does_nothing_to_a_paused_player),
        cmocka_unit_test(boxcol_is_centred_on_its_centre_and_is_required),
        cmocka_unit_test(a_raw_flight_needs_its_target),
        cmocka_unit_test(a_launch_plays_boing0_at_three_quarters_and_wobbles),
        cmocka_unit_test(boing0_is_not_played_from_10_away),
        cmocka_unit_test(a_jump_cancels_the_action_but_only_a_flight_destroys_the_beemerang),
        cmocka_unit_test(horn_dash_and_ice_wobble_it_without_a_launch),
        cmocka_unit_test(a_map_may_make_springs_work_only_from_above),
        cmocka_unit_test(an_item_bounces_at_no_more_than_10_and_silently),
        cmocka_unit_test(under_an_item_a_flight_spring_only_wobbles),
        cmocka_unit_test(it_is_off_only_for_the_player_who_is_picking_up),
        cmocka_unit_test(a_dialogue_opened_on_a_spring_ends_safely),
        cmocka_unit_test(everyone_on_one_spring_in_one_tick_is_launched),
        cmocka_unit_test(check_looks_at_a_target_on_the_far_side_of_its_door),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
