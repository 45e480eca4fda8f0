/* Which clip a companion plays, and how. */
#include "server/sim/features/companions/companion.h"
#include "server/sim/session.h"
#include "tests/rules/pets.h"

#define CLIPS(clips) "Motion: {AnimClips: {" clips "}}"
#define STATIC(members) "Motion: {MotionClass: 'Static', " members "}"
#define ONESHOT(proc, key) "{Proc: '" proc "', ProcOneshotAnim: '" key "'}"
#define ON_INTERACT(key) ", Abilities: [[" ONESHOT("Interact", key) "]]"
#define POND "{type: 'water', position: [0, 0, 0], size: [6, 1, 6]}"

static void assert_plays(const char *members, int changes, const char *frames)
{
    Guest *ana = with_pet(members);
    assert_string_equal(frames_of(ana, changes), frames);
    game_free(ana->game);
}

static int ticks_showing(Guest *guest, const char *key)
{
    int64_t start = session_frame(guest->game->session);
    run_until(guest->game, !text_equal(key_of(guest), key));
    return (int)(session_frame(guest->game->session) - start);
}

static void assert_stays_on(Guest *guest, int frame, int ticks)
{
    for (; ticks > 0; ticks--, run(guest->game, 1))
        assert_int_equal(sprite_of(guest).frame, frame);
}

TEST(standard_wraps_to_its_start)
{
    assert_plays(CLIPS("Idle: {FrameStart: 5, FrameLength: 3}"), 4, "5 6 7 5 6");
}

TEST(ping_pong_does_not_double_its_ends_wherever_it_starts)
{
    assert_plays(CLIPS("Idle: {FrameStart: 8, FrameLength: 4, LoopMode: 'PingPong'}"), 7,
                 "8 9 10 11 10 9 8 9");
    assert_plays(CLIPS("Idle: {FrameStart: 1, FrameLength: 4, LoopMode: 'PingPong'}"), 6,
                 "1 2 3 4 3 2 1");
}

TEST(ping_pong_of_one_frame_completes_after_one_interval)
{
    Guest *ana = with_pet(CLIPS("Hi: {FrameStart: 9, LoopMode: 'PingPong'}") ON_INTERACT("Hi"));
    press(ana, BUTTON_INTERACT);
    assert_int_equal(ticks_showing(ana, "Hi"), 7);
    game_free(ana->game);
}

TEST(a_clip_does_not_inherit_the_loop_mode)
{
    assert_plays("Motion: {LoopMode: 'PingPong', AnimClips: {Idle: {FrameLength: 3}}}", 3,
                 "0 1 2 0");
    assert_plays("Motion: {LoopMode: 'PingPong', AlwaysMoving: true}", 6, "0 1 2 3 2 1 0");
}

TEST(a_frame_lasts_until_the_timer_is_strictly_above_the_interval)
{
    Guest *ana = with_pet("Motion: {Interval: 50, AnimClips: {Idle: {FrameLength: 2}}}");
    assert_int_equal(ticks_to_next_frame(ana), 4);
    game_free(ana->game);
    ana = with_pet("Motion: {Interval: 50, AnimClips: {Idle: {FrameLength: 2, Interval: 90}}}");
    for (int i = 0; i < 5; i++) /* the excess is dropped each time */
        assert_int_equal(ticks_to_next_frame(ana), 6);
    game_free(ana->game);
}

TEST(changing_clip_keeps_the_timer)
{
    Guest *ana = with_pet(CLIPS("Idle: {Interval: 1000}, Hi: {FrameStart: 8, FrameLength: 2}")
                              ON_INTERACT("Hi"));
    run(ana->game, 3);
    press(ana, BUTTON_INTERACT);
    assert_int_equal(ticks_to_next_frame(ana), 7 - 4);
    ticks_showing(ana, "Hi");
    run(ana->game, 30);
    press(ana, BUTTON_INTERACT);
    assert_int_equal(ticks_to_next_frame(ana), 1);
    assert_int_equal(ticks_to_next_frame(ana), 7);
    game_free(ana->game);
}

TEST(no_frames_hide_the_sprite_and_complete_at_once)
{
    Guest *ana = with_pet(CLIPS("Gone: {FrameLength: 0}") ON_INTERACT("Gone"));
    press(ana, BUTTON_INTERACT);
    assert_true(seen_pet(ana, ana)->marks & MARK_HIDDEN);
    run(ana->game, 1);
    assert_false(seen_pet(ana, ana)->marks & MARK_HIDDEN);
    game_free(ana->game);
}

TEST(a_motion_without_frames_shows_only_its_clips)
{
    Guest *ana = with_pet("Motion: {FrameLength: 0, AnimClips: {Hi: {}}}" ON_INTERACT("Hi"));
    assert_true(seen_pet(ana, ana)->marks & MARK_HIDDEN);
    press(ana, BUTTON_INTERACT);
    assert_false(seen_pet(ana, ana)->marks & MARK_HIDDEN);
    game_free(ana->game);
}

TEST(a_negative_direction_toggles_the_flip_of_the_clip_or_motion)
{
    Guest *ana = with_pet(STATIC("DirectionMode: 'R', Flip: 'FlipVertically', AnimClips: {Idle: {},"
                                 "Hi: {Flip: 'FlipHorizontally'}}") ON_INTERACT("Hi"));
    assert_int_equal(sprite_of(ana).flip, FLIP_Y);
    press(ana, BUTTON_INTERACT);
    assert_int_equal(sprite_of(ana).flip, FLIP_X);
    walk_to(ana, -2, 0);
    assert_int_equal(sprite_of(ana).flip, FLIP_X | FLIP_Y);
    press(ana, BUTTON_INTERACT);
    assert_int_equal(sprite_of(ana).flip, 0);
    game_free(ana->game);
}

TEST(frame_overrides_replace_the_cell_the_origin_and_the_interval)
{
    Guest *ana = with_pet(CLIPS("Idle: {FrameStart: 5, FrameLength: 4, FrameOverrides: [null,"
                                "{SourceRect: {X: 3, Y: 4, Width: 20, Height: 30}, Interval: 500},"
                                "{Origin: '1,2'}]}"));
    SheetDef sheet = company_of(player_of(ana))->companion->def->sheet;
    Sprite sprite = sprite_of(ana);
    assert_int_equal(sprite.x, 5 % sheet.columns * sheet.width);
    assert_int_equal(sprite.y, 5 / sheet.columns * sheet.height);
    assert_int_equal(ticks_to_next_frame(ana), 7);
    sprite = sprite_of(ana);
    assert_true(sprite.x == 3 && sprite.y == 4 && sprite.width == 20 && sprite.height == 30);
    assert_true(sprite.origin_x == 10 && sprite.origin_y == 15);
    assert_int_equal(ticks_to_next_frame(ana), 31);
    sprite = sprite_of(ana);
    assert_true(sprite.width == sheet.width && sprite.origin_x == 1 && sprite.origin_y == 2);
    game_free(ana->game);
}

TEST(use_extra_needs_an_extra_sheet)
{
    Guest *ana = with_pet(CLIPS("Idle: {UseExtra: true}"));
    assert_false(sprite_of(ana).clip->extra);
    game_free(ana->game);
    ana =
        with_pet("Variants: [{Texture: 'a', TextureExtra: 'b'}]," CLIPS("Idle: {UseExtra: true}"));
    assert_true(sprite_of(ana).clip->extra);
    game_free(ana->game);
}

static const char *key_after_walking_to(Guest *guest, double x, double z)
{
    walk_to(guest, x, z);
    run(guest->game, 10);
    return key_of(guest);
}

TEST(a_directional_key_falls_back_unless_it_is_null)
{
    Guest *ana = with_pet(STATIC("DirectionMode: 'DRU', AnimClips: {Idle: {}, 'Idle.2': {},"
                                 "'Idle.3': null, 'idle.1': {}}"));
    assert_string_equal(key_after_walking_to(ana, 0, -2), "Idle");
    assert_string_equal(key_after_walking_to(ana, -2, -2), "Idle.2");
    assert_string_equal(key_after_walking_to(ana, -2, 0), "");
    assert_int_equal(sprite_of(ana).frame, 8);
    game_free(ana->game);
}

TEST(turning_mid_clip_makes_no_new_draw)
{
    Guest *ana = with_pet(
        STATIC("DirectionMode: 'RL', AnimClips: {"
               "'Hi.1': {Condition: 'FALSE', RandomClips: [{FrameStart: 10, FrameLength: 9}]},"
               "'Hi.2': {RandomClips: [{FrameStart: 20, FrameLength: 9, Condition: 'FALSE'}]}}")
            ON_INTERACT("Hi"));
    press(ana, BUTTON_INTERACT);
    assert_string_equal(frames_of(ana, 1), "10 11");
    hold(ana, -FULL_STICK, 0, 0);
    run_until(ana->game, text_equal(key_of(ana), "Hi.2"));
    assert_in_range(sprite_of(ana).frame, 21, 22);
    game_free(ana->game);
}

TEST(weights_one_two_three_are_drawn_in_sixths)
{
    enum { SIXTH = 1000, TOLERANCE = 120 };
    Guest *ana = with_pet("Motion: {Interval: 1, AnimClips: {Idle: {RandomClips: ["
                          "{FrameStart: 1, RandomWeight: 2}, {FrameStart: 2, RandomWeight: 3}]}}}");
    int counts[3] = {0};
    for (int draw = 0; draw < 6 * SIXTH; draw++, run(ana->game, 1))
        counts[sprite_of(ana).frame]++;
    for (unsigned i = 0; i < 3; i++)
        assert_in_range(counts[i], (i + 1) * SIXTH - TOLERANCE, (i + 1) * SIXTH + TOLERANCE);
    game_free(ana->game);
}

TEST(conditions_are_tested_only_between_cycles)
{
    Guest *ana = with_pet(CLIPS("Idle: {FrameStart: 4, FrameLength: 3, Condition: '!FLAG 5',"
                                "RandomClips: [{FrameStart: 8, FrameLength: 2,"
                                "Condition: 'FLAG 5'}]}"));
    put_flag(ana->game, 5, true);
    assert_string_equal(frames_of(ana, 5), "4 5 6 8 9 8");
    game_free(ana->game);
}

TEST(a_key_without_a_survivor_is_absent_and_a_oneshot_stays_pending)
{
    Guest *ana =
        with_pet(CLIPS("Idle: {Condition: 'FALSE'}, Hi: {Condition: 'FLAG 5'}") ON_INTERACT("Hi"));
    press(ana, BUTTON_INTERACT);
    run(ana->game, 60);
    assert_string_equal(key_of(ana), "");
    put_flag(ana->game, 5, true);
    run(ana->game, 1);
    assert_string_equal(key_of(ana), "Hi");
    game_free(ana->game);
}

TEST(a_nop_override_shows_what_is_below_for_the_motions_interval)
{
    Guest *ana = with_pet_among(
        CLIPS("Idle: {}, Swim: {Nop: true, FrameLength: 5, Interval: 9000, Condition: '!FLAG 5',"
              "RandomClips: [{Condition: 'FLAG 5'}]}"),
        POND);
    put_flag(ana->game, 5, true);
    assert_int_equal(ticks_showing(ana, "Idle"), 30);
    assert_string_equal(key_of(ana), "Swim");
    game_free(ana->game);
}

TEST(a_nop_oneshot_holds_a_still_frame)
{
    Guest *ana = with_pet("Motion: {AlwaysMoving: true, AnimClips: {Hi: {Nop: true,"
                          "FrameStart: 20, FrameLength: 5}}}" ON_INTERACT("Hi"));
    ticks_to_next_frame(ana);
    press(ana, BUTTON_INTERACT);
    assert_stays_on(ana, 1, 30);
    assert_string_equal(frames_of(ana, 1), "1 2");
    game_free(ana->game);
}

TEST(oneshot_beats_override_beats_swim_beats_moving_beats_idle)
{
    Guest *ana = with_pet_among("Motion: {MotionClass: 'Hop', AnimClips: {Idle: {}, Swim: {},"
                                "Jump: {}, Hi: {}}}" ON_INTERACT("Hi"),
                                POND);
    assert_string_equal(key_of(ana), "Swim");
    put(ana, 3, 0, 0);
    run(ana->game, 1);
    assert_string_equal(key_of(ana), "Jump");
    press(ana, BUTTON_INTERACT);
    ticks_showing(ana, "Hi");
    assert_string_equal(key_of(ana), "Jump");
    ticks_showing(ana, "Jump");
    assert_string_equal(key_of(ana), "Swim");
    put(ana, 9, 0, 0);
    run(ana->game, 1);
    ticks_showing(ana, "Jump");
    assert_string_equal(key_of(ana), "");
    ticks_showing(ana, "");
    assert_string_equal(key_of(ana), "Idle");
    game_free(ana->game);
}

TEST(an_anchors_clip_plays_only_while_moving)
{
    Guest *ana = with_pet_among(
        "Motion: {Anchors: [{Mode: 'NPC'}], AnimClips: {Idle: {}, 'Anchor.NPC': {}}}",
        "{type: 'npc', position: [5, 0, 0], says: 'Hello'}");
    assert_string_equal(key_of(ana), "Anchor.NPC");
    ticks_showing(ana, "Anchor.NPC");
    assert_near(seen_pet(ana, ana)->position, 5, 0, 0);
    assert_string_equal(key_of(ana), "Idle");
    game_free(ana->game);
}

TEST(the_frame_holds_while_only_the_owner_moves_and_100_ms_more)
{
    Guest *ana = with_pet("Motion: {Args: {Min: 1000}, AnimClips: {Idle: {FrameStart: 4,"
                          "FrameLength: 4}}}");
    ticks_to_next_frame(ana);
    hold(ana, FULL_STICK, 0, 0);
    assert_stays_on(ana, 5, 40);
    hold(ana, 0, 0, 0);
    assert_int_equal(ticks_to_next_frame(ana), 6 + 1);
    assert_string_equal(frames_of(ana, 1), "4 5");
    game_free(ana->game);
}

TEST(without_idle_it_stands_on_the_first_frame_of_its_direction)
{
    Guest *ana = with_pet(STATIC("DirectionMode: 'DRUL', FrameStart: 2, FrameLength: 3"));
    assert_string_equal(key_after_walking_to(ana, -3, 0), "");
    assert_stays_on(ana, 2 + 3 * 3, 30);
    game_free(ana->game);
}

TEST(always_moving_never_idles)
{
    assert_plays("Motion: {AlwaysMoving: true, AnimClips: {Idle: {FrameStart: 9}}}", 4,
                 "0 1 2 3 0");
}

TEST(the_same_oneshot_is_ignored_and_another_replaces_it)
{
    Guest *ana = with_pet(
        CLIPS("A: {FrameStart: 4, FrameLength: 4}, B: {FrameStart: 8, "
              "FrameLength: 2}") ", Abilities: [[" ONESHOT("Interact", "A") "," ONESHOT("Warped",
                                                                                        "B") "]]");
    press(ana, BUTTON_INTERACT);
    ticks_to_next_frame(ana);
    press(ana, BUTTON_INTERACT);
    assert_string_equal(frames_of(ana, 1), "5 6");
    Companion *pet = company_of(player_of(ana))->companion;
    procs_notice(&pet->procs, &pet->animator, player_of(ana), PROC_WARPED, 0);
    assert_string_equal(frames_of(ana, 3), "6 8 9 0");
    game_free(ana->game);
}

TEST(pause_movement_freezes_the_companion_only_in_a_oneshot)
{
    Guest *ana = with_pet(CLIPS("Idle: {PauseMovement: true}, Nap: {Interval: 1000,"
                                "PauseMovement: true}") ON_INTERACT("Nap"));
    put(ana, 4, 0, 0);
    run(ana->game, 40);
    assert_near(seen_pet(ana, ana)->position, 4, 0, 0);
    press(ana, BUTTON_INTERACT);
    put(ana, 8, 0, 0);
    run(ana->game, 40);
    assert_near(seen_pet(ana, ana)->position, 4, 0, 0);
    run(ana->game, 60);
    assert_near(seen_pet(ana, ana)->position, 8, 0, 0);
    game_free(ana->game);
}

TEST(a_looping_clip_changes_nothing_on_the_wire)
{
    Guest *ana = with_pet(CLIPS("Idle: {FrameLength: 3}"));
    ClipState first = seen_pet(ana, ana)->clip;
    assert_string_equal(frames_of(ana, 7), "0 1 2 0 1 2 0 1");
    assert_memory_equal(&first, &seen_pet(ana, ana)->clip, sizeof first);
    game_free(ana->game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(standard_wraps_to_its_start),
        cmocka_unit_test(ping_pong_does_not_double_its_ends_wherever_it_starts),
        cmocka_unit_test(ping_pong_of_one_frame_completes_after_one_interval),
        cmocka_unit_test(a_clip_does_not_inherit_the_loop_mode),
        cmocka_unit_test(a_frame_lasts_until_the_timer_is_strictly_above_the_interval),
        cmocka_unit_test(changing_clip_keeps_the_timer),
        cmocka_unit_test(no_frames_hide_the_sprite_and_complete_at_once),
        cmocka_unit_test(a_motion_without_frames_shows_only_its_clips),
        cmocka_unit_test(a_negative_direction_toggles_the_flip_of_the_clip_or_motion),
        cmocka_unit_test(frame_overrides_replace_the_cell_the_origin_and_the_interval),
        cmocka_unit_test(use_extra_needs_an_extra_sheet),
        cmocka_unit_test(a_directional_key_falls_back_unless_it_is_null),
        cmocka_unit_test(turning_mid_clip_makes_no_new_draw),
        cmocka_unit_test(weights_one_two_three_are_drawn_in_sixths),
        cmocka_unit_test(conditions_are_tested_only_between_cycles),
        cmocka_unit_test(a_key_without_a_survivor_is_absent_and_a_oneshot_stays_pending),
        cmocka_unit_test(a_nop_override_shows_what_is_below_for_the_motions_interval),
        cmocka_unit_test(a_nop_oneshot_holds_a_still_frame),
        cmocka_unit_test(oneshot_beats_override_beats_swim_beats_moving_beats_idle),
        cmocka_unit_test(an_anchors_clip_plays_only_while_moving),
        cmocka_unit_test(the_frame_holds_while_only_the_owner_moves_and_100_ms_more),
        cmocka_unit_test(without_idle_it_stands_on_the_first_frame_of_its_direction),
        cmocka_unit_test(always_moving_never_idles),
        cmocka_unit_test(the_same_oneshot_is_ignored_and_another_replaces_it),
        cmocka_unit_test(pause_movement_freezes_the_companion_only_in_a_oneshot),
        cmocka_unit_test(a_looping_clip_changes_nothing_on_the_wire),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
