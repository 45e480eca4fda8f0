/* Having a companion, how it moves, and when its abilities fire. */
#include <string.h>

#include "server/sim/core/player.h"
#include "server/sim/core/teleport.h"
#include "server/sim/features/actors/actor.h"
#include "server/sim/features/companions/companion.h"
#include "server/sim/features/health/vitals.h"
#include "tests/rules/haunt.h"
#include "tests/rules/pets.h"

#define MOTION(class, args) "Motion: {MotionClass: '" class "', Args: {" args "}"
#define SOUNDING(abilities) "Motion: {}, Abilities: [[" abilities "]]"
#define NPC(name, x) "{type: 'npc', name: '" name "', position: [" #x ", 0, 0], says: 'Hello'},"

static Vec3 pet_at(const Guest *guest)
{
    return seen_pet(guest, guest)->position;
}

static Vec3 pet_after(Guest *guest, int frames)
{
    run(guest->game, frames);
    return pet_at(guest);
}

static const char *saved_companion(const Game *game)
{
    return saved(game, (SaveRecord){RECORD_PLAYER, .player.name = "Ana"})->player.companion;
}

static int sounds(const Guest *guest)
{
    return count_cues(guest, "companion_sound");
}

TEST(a_script_chooses_and_dismisses_a_companion_which_is_saved)
{
    Game *game =
        game_of({"companions/pet.json", "{pet: {Motion: {}}}"},
                {"maps/field.json",
                 "{solids: [" FLOOR "], entities: ["
                 "{type: 'trigger', position: [4, 0, 0], says: '|companion,pet||end|'},"
                 "{type: 'trigger', position: [9, 0, 0], says: '|companion,none||end|'}]}"});
    Guest *ana = join(game, "Ana");
    assert_null(seen_pet(ana, ana));
    put(ana, 4, 0, 0);
    run_until(game, seen_pet(ana, ana));
    assert_string_equal(saved_companion(game), "pet");
    restart(game);
    assert_string_equal(seen_pet(join(game, "Ana"), ana)->companion, "pet");
    run_until(game, is_free(ana));
    put(ana, 9, 0, 0);
    run_until(game, !seen_pet(ana, ana));
    assert_null(saved_companion(game));
    game_free(game);
}

TEST(check_reports_a_script_that_names_no_companion)
{
    TextBuffer out = {0};
    assert_non_null(
        strstr(faults_of(&out, {"maps/field.json",
                                "{solids: [" FLOOR "], entities: [{type: "
                                "'npc', position: [4, 0, 0], says: '|companion,yak|'}]}"}),
               "there is no companion \"yak\""));
    ARRAY_FREE(out);
}

TEST(a_saved_companion_that_the_world_lacks_is_kept_and_reported)
{
    Game *game = game_with("");
    restart_with(game, (SaveRecord){RECORD_PLAYER, .player = {"Ana", "lost", .companion = "yak"}});
    Guest *ana = join(game, "Ana");
    assert_null(seen_pet(ana, ana));
    assert_non_null(strstr(text_of(&game->warnings), "'Ana' has the companion \"yak\""));
    leave(ana);
    assert_string_equal(saved_companion(game), "yak");
    game_free(game);
}

TEST(it_follows_between_maps_and_insides_and_leaves_with_its_owner)
{
    Guest *ana = with_pet(SOUNDING("{Proc: 'Warped', ProcSound: 'pop'}"));
    Game *game = ana->game;
    Guest *bo = join(game, "Bo");
    assert_non_null(seen_pet(bo, ana));
    player_warp(player_of(ana), world_map(game->world, "yard"), &(Vec3){3 * UNIT, 0, 0});
    assert_near(pet_after(ana, 1), 3, 0, 0);
    assert_null(seen_pet(bo, ana));
    assert_int_equal(sounds(ana), 1);
    player_warp(player_of(ana), world_map(game->world, "field"), NULL);
    run(game, 1);
    player_of(ana)->body.inside = 2;
    run(game, 1);
    assert_int_equal(seen_pet(bo, ana)->inside, 2);
    leave(ana);
    assert_int_equal(bo->entities.count, 1);
    game_free(game);
}

TEST(lerp_rests_within_min_glides_in_rate_and_teleports_beyond_max)
{
    Guest *ana = with_pet("Motion: {}");
    put(ana, 1.4, 0, 0);
    assert_near(pet_after(ana, 30), 0, 0, 0);
    put(ana, 4, 0, 0);
    assert_near(pet_after(ana, 12), 2, 0, 0);
    put(ana, 4, 0, 1);
    assert_near(pet_after(ana, 12), 4, 0, 0);
    put(ana, 30, 0, 0);
    assert_near(pet_after(ana, 1), 30, 0, 0);
    game_free(ana->game);
}

TEST(lerp_obeys_pause_velocity_and_move_sync)
{
    Guest *ana = with_pet(MOTION("Lerp", "Pause: 500, Velocity: 8") "}");
    put(ana, 4, 0, 0);
    assert_near(pet_after(ana, 29), 0, 0, 0);
    assert_near(pet_after(ana, 16), 2, 0, 0);
    game_free(ana->game);
    ana = with_pet(MOTION("Lerp", "MoveSync: true") "}");
    put(ana, 6, 0, 0);
    assert_near(pet_after(ana, 60), 0.25, 0, 0);
    game_free(ana->game);
}

TEST(hover_bobs_and_perches_until_the_owner_moves)
{
    Guest *ana = with_pet(MOTION(
        "Hover", "PerchingTimeout: 1000, PerchingOffset: '0,32'") ", AnimClips: {Perching: {}}}");
    assert_near(pet_after(ana, 23), 0, 1.25, 0);
    assert_near(pet_after(ana, 24), 0, 1.5, 0);
    run(ana->game, 30);
    assert_string_equal(key_of(ana), "");
    assert_near(pet_after(ana, 10), 0, 1.5, -0.5);
    assert_string_equal(key_of(ana), "Perching");
    put(ana, 5, 0, 0);
    run(ana->game, 1);
    assert_string_equal(key_of(ana), "");
    game_free(ana->game);
}

TEST(bounce_jumps_until_it_has_landed)
{
    Guest *ana = with_pet(MOTION("Bounce", "Rate: 100") ", AnimClips: {Jump: {}}}");
    put(ana, 4, 0, 0);
    assert_near(pet_after(ana, 12), 4, 1.5, 0);
    assert_string_equal(key_of(ana), "Jump");
    assert_near(pet_after(ana, 20), 4, 0, 0);
    assert_string_equal(key_of(ana), "");
    game_free(ana->game);
}

TEST(hop_makes_one_arc_a_step)
{
    Guest *ana = with_pet(MOTION("Hop", "") "}");
    put(ana, 4, 0, 0);
    assert_near(pet_after(ana, 12), 2, 2, 0);
    assert_near(pet_after(ana, 12), 4, 0, 0);
    game_free(ana->game);
}

TEST(static_and_relative_sit_on_the_anchor_with_their_offsets)
{
    Guest *ana = with_pet(MOTION("Relative", "OffsetR: '-64,0'") ", Offset: '0,128'}");
    walk_to(ana, 3, 0);
    assert_near(pet_at(ana), 2, 0, -2);
    game_free(ana->game);
}

TEST(an_orbit_takes_two_periods)
{
    Guest *ana = with_pet(MOTION("Orbit", "") "}");
    assert_near(pet_after(ana, 29), 0, 1, -0.625);
    assert_near(pet_after(ana, 30), -1.5, 1, 0);
    assert_near(pet_after(ana, 60), 1.5, 1, 0);
    game_free(ana->game);
}

TEST(the_largest_numbers_keep_it_in_the_world)
{
    Guest *ana = with_pet(
        MOTION("Orbit", "RadiusX: 86400000") ", Interval: 86400000,"
                                             "AnimClips: {Idle: {Nop: true, FrameLength: 4096}}}");
    assert_in_range(pet_after(ana, 1).x, 1, MAX_COORDINATE);
    assert_true(company_of(player_of(ana))->companion->animator.picks[PRIORITY_IDLE].nop_ticks >
                1000000);
    game_free(ana->game);
}

TEST(each_direction_mode_has_its_indices)
{
    static const struct {
        const char *mode;
        int right, down, left, up;
    } CASES[] = {{"Single", 1, 1, 1, 1},
                 {"R", 1, 1, -1, -1},
                 {"RL", 1, 1, 2, 2},
                 {"DRU", 2, 1, -2, 3},
                 {"DRUL", 2, 1, 4, 3}};
    static const double CORNERS[][2] = {{4, 0}, {4, -4}, {0, -4}, {0, 0}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char members[64];
        snprintf(members, sizeof members, "Motion: {DirectionMode: '%s'}", CASES[i].mode);
        Guest *ana = with_pet(members);
        int expected[] = {CASES[i].right, CASES[i].down, CASES[i].left, CASES[i].up};
        for (size_t leg = 0; leg < 4; leg++) {
            put(ana, CORNERS[leg][0], 0, CORNERS[leg][1]);
            run(ana->game, 30);
            assert_int_equal(seen_pet(ana, ana)->clip.direction, expected[leg]);
        }
        game_free(ana->game);
    }
}

static void assert_settles_at(const char *anchors, const char *abilities, double x)
{
    char members[256];
    snprintf(members, sizeof members, "Motion: {Anchors: [%s]}, Abilities: [[%s]]", anchors,
             abilities);
    Guest *ana = with_pet_among(
        members, NPC("Cy", 3) NPC("Di", 6) "{type: 'item', item: 'leaf', position: [-8, 0, 0]}");
    assert_near(pet_after(ana, 60), x, 0, 0);
    game_free(ana->game);
}

TEST(the_first_anchor_with_a_target_in_range_wins)
{
    assert_settles_at("{Mode: 'NPC'}", "", 3);
    assert_settles_at("{Mode: 'NPC', Range: 128}", "", 0);
    assert_settles_at("{Mode: 'Owner'}, {Mode: 'NPC'}", "", 0);
    assert_settles_at("{Mode: 'NPC', StopRange: 256}", "", 0);
}

TEST(filters_avoid_names_or_allow_only_them)
{
    assert_settles_at("{Mode: 'NPC', Filters: ['Cy']}", "", 6);
    assert_settles_at("{Mode: 'NPC', Filters: ['!', 'Di']}", "", 6);
    assert_settles_at("{Mode: 'NPC', Filters: ['!', 'Ed']}", "", 0);
}

TEST(an_anchor_needs_its_ability)
{
    assert_settles_at("{Mode: 'Forage'}, {Mode: 'NPC'}", "", 3);
    assert_settles_at("{Mode: 'Forage'}, {Mode: 'NPC'}", "{AbilityClass: 'HarvestForage'}", -8);
}

TEST(collision_line_skips_targets_behind_walls)
{
    Guest *ana = with_pet_among("Motion: {Collision: 'Line', Anchors: [{Mode: 'NPC'}]}",
                                NPC("Cy", 4) NPC("Di", -6) "{type: 'gate', position: [2, 0, 0]}");
    assert_near(pet_after(ana, 60), -6, 0, 0);
    game_free(ana->game);
}

TEST(water_marks_a_swimmer_and_their_companion)
{
    Guest *ana = with_pet_among("Motion: {}", "{type: 'water', position: [4, 0, 0]}");
    walk_to(ana, 4, 0);
    assert_true(seen(ana, seat_entity(ana->seat))->marks & MARK_SWIMMING);
    assert_true(seen_pet(ana, ana)->marks & MARK_SWIMMING);
    walk_to(ana, 8, 0);
    assert_false(seen(ana, seat_entity(ana->seat))->marks & MARK_SWIMMING);
    game_free(ana->game);
}

TEST(always_fires_once_and_a_timer_after_each_full_period)
{
    Guest *ana = with_pet(SOUNDING("{Proc: 'Always', ProcSound: 'a'},"
                                   "{Proc: 'Timer', ProcTimer: 500, ProcSound: 'b'}"));
    run(ana->game, 28); /* it was chosen a frame ago */
    assert_int_equal(sounds(ana), 1);
    run(ana->game, 1);
    assert_int_equal(sounds(ana), 2);
    run(ana->game, 60);
    assert_int_equal(sounds(ana), 4);
    game_free(ana->game);
}

TEST(footsteps_are_the_default_and_sync_follows_its_ability)
{
    Guest *ana = with_pet(SOUNDING("{}, {Proc: 'Sync', ProcSound: 'a'},"
                                   "{Proc: 'Sync', ProcSyncIndex: 1, ProcSound: 'b'}"));
    run(ana->game, 60);
    assert_int_equal(sounds(ana), 0);
    hold(ana, FULL_STICK, 0, 0);
    run(ana->game, 40);
    assert_int_equal(sounds(ana), 4);
    game_free(ana->game);
}

TEST(a_proc_needs_its_cooldown_condition_and_threshold)
{
    Guest *ana = with_pet(SOUNDING("{Proc: 'ReceiveDamage', ProcTimer: 1000, DamageThreshold: 2,"
                                   "Condition: '!FLAG 5', ProcSound: 'a'}"));
    static const struct {
        int wait, damage, flag, sounds;
    } HITS[] = {{0, 1, 0, 0}, {0, 2, 1, 0}, {0, 2, 0, 1}, {50, 2, 0, 1}, {10, 2, 0, 2}};
    for (size_t i = 0; i < COUNT_OF(HITS); i++) {
        run(ana->game, HITS[i].wait);
        put_flag(ana->game, 5, HITS[i].flag);
        player_undergo(player_of(ana), INCIDENT_HURT, HITS[i].damage);
        run(ana->game, 1);
        assert_int_equal(sounds(ana), HITS[i].sounds);
    }
    game_free(ana->game);
}

#define MOUSER                                                                                 \
    {                                                                                          \
        "companions/pet.json",                                                                 \
            "{pet: {Motion: {Anchors: [{Mode: 'Monster', Filters: ['ghost']}]}, Abilities: [[" \
            "{AbilityClass: 'Hitscan', Proc: 'ReceiveDamage', ProcSound: 'ouch'},"             \
            "{Proc: 'DamageMonster', ProcSound: 'hit'}, {Proc: 'SlayMonster', ProcSound: "     \
            "'won'}]]}}"                                                                       \
    }
#define STILL_ACTORS "name,pos_x,pos_y,pos_z,room_no,attack_type\n"

TEST(a_monster_anchor_is_a_hostile_actor)
{
    Game *game = game_of(
        HAUNT_FILES(STILL_ACTORS "vase,0,0,3,1,3\nghost,0,0,-4,1,3\nrat,6,0,0,1,3\n"), MOUSER);
    assert_near(pet_after(adopt(game, "pet"), 40), 6, 0, 0);
    game_free(game);
}

TEST(fights_fire_the_procs_about_damage)
{
    Game *game = game_of(HAUNT_FILES(STILL_ACTORS "rat,6,0,0,1,3\n"), MOUSER);
    Guest *ana = adopt(game, "pet");
    for (int blow = 1; blow <= 2; blow++) {
        open_next_frame(game);
        actor_hurt(actor_at(ana, 0), player_of(ana), 1);
        run(game, 1);
        assert_string_equal(last_cue(ana, "companion_sound")->cue.text, blow == 1 ? "hit" : "won");
    }
    open_next_frame(game);
    vitals_hurt(player_of(ana), 1);
    run(game, 1);
    assert_string_equal(last_cue(ana, "companion_sound")->cue.text, "ouch");
    assert_int_equal(sounds(ana), 4);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_script_chooses_and_dismisses_a_companion_which_is_saved),
        cmocka_unit_test(check_reports_a_script_that_names_no_companion),
        cmocka_unit_test(a_saved_companion_that_the_world_lacks_is_kept_and_reported),
        cmocka_unit_test(it_follows_between_maps_and_insides_and_leaves_with_its_owner),
        cmocka_unit_test(lerp_rests_within_min_glides_in_rate_and_teleports_beyond_max),
        cmocka_unit_test(lerp_obeys_pause_velocity_and_move_sync),
        cmocka_unit_test(hover_bobs_and_perches_until_the_owner_moves),
        cmocka_unit_test(bounce_jumps_until_it_has_landed),
        cmocka_unit_test(hop_makes_one_arc_a_step),
        cmocka_unit_test(static_and_relative_sit_on_the_anchor_with_their_offsets),
        cmocka_unit_test(an_orbit_takes_two_periods),
        cmocka_unit_test(the_largest_numbers_keep_it_in_the_world),
        cmocka_unit_test(each_direction_mode_has_its_indices),
        cmocka_unit_test(the_first_anchor_with_a_target_in_range_wins),
        cmocka_unit_test(filters_avoid_names_or_allow_only_them),
        cmocka_unit_test(an_anchor_needs_its_ability),
        cmocka_unit_test(collision_line_skips_targets_behind_walls),
        cmocka_unit_test(water_marks_a_swimmer_and_their_companion),
        cmocka_unit_test(always_fires_once_and_a_timer_after_each_full_period),
        cmocka_unit_test(footsteps_are_the_default_and_sync_follows_its_ability),
        cmocka_unit_test(a_proc_needs_its_cooldown_condition_and_threshold),
        cmocka_unit_test(a_monster_anchor_is_a_hostile_actor),
        cmocka_unit_test(fights_fire_the_procs_about_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
