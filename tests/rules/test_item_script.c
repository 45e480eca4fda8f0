/* The dialogue of a pickup: names, cues, tutorials, events, a full bag, and leaving half way. */
#include <string.h>

#include "server/sim/core/variables.h"
#include "server/sim/script/dialogue.h"
#include "tests/rules/game.h"

#define AT_4 "position: [4, 0, 0]}"
#define ACORN "{type: 'item', item: 'acorn', activationflag: 9, regionalflag: 2, event: 1, " AT_4
#define KEY "{type: 'item', item: 'key', activationflag: 9, event: 1, " AT_4
#define CHARM "{type: 'item', item: 'charm', activationflag: 9, event: 1, " AT_4
#define BERRY "{type: 'crystal_berry', slot: 4, activationflag: 9, regionalflag: 2, event: 1, " AT_4

/* Event 1 counts its runs in flagvar 20. */
static Game *game_with_event(const char *entities)
{
    TextBuffer map = {0};
    text_append_format(&map, "{solids: [" FLOOR "], entities: [%s]}", entities);
    Game *game = game_of({"maps/field.json", text_of(&map)},
                         {"world.json", "{start: {map: 'field'}, events: {'1': '|addvar,20,1|'}}"});
    ARRAY_FREE(map);
    return game;
}

static void fill_bag(Game *game, size_t count, const char *first, const char *second)
{
    ItemStack stacks[16];
    for (size_t i = 0; i < count; i++)
        stacks[i] = (ItemStack){i == 0 ? first : i == 1 ? second : "leaf", .count = 1};
    restart_with(game,
                 (SaveRecord){RECORD_CONTAINER, .container = {"Ana", "bag", {stacks, count}}});
}

static Guest *touch(Game *game)
{
    Guest *ana = join(game, "Ana");
    put(ana, 4, 0, 0);
    run(game, 1);
    return ana;
}

static const DialogueBox *box_of(const Guest *guest)
{
    return &last_event(guest, EVENT_DIALOGUE)->dialogue;
}

#define LEAVES_8 "leaf,leaf,leaf,leaf,leaf,leaf,leaf,leaf"

TEST(each_type_has_its_name_backing_sound_and_description)
{
    static const struct {
        const char *entity, *text, *backing, *sound;
        int descriptions;
    } CASES[] = {
        {ACORN, "You found an Acorn!", "#00b2b2", "ItemGet0", 1},
        {KEY, "You found a Key!", "#ff4c66", "ItemGet1", 1},
        {CHARM, "You found a Charm Medal!", "#ff7f00", "ItemGet2", 1},
        {BERRY, "You found a Crystal Berry!", "#00ffff", "ItemGet3", 0},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Game *game = game_with_event(CASES[i].entity);
        Guest *ana = touch(game);
        assert_string_equal(box_text(ana), CASES[i].text);
        assert_string_equal(last_cue(ana, "backing")->cue.text, CASES[i].backing);
        assert_int_equal(count_cues(ana, CASES[i].sound), 1);
        assert_int_equal(count_cues(ana, "description"), CASES[i].descriptions);
        confirm(ana);
        assert_int_equal(count_cues(ana, "destroydescbox"), CASES[i].descriptions);
        game_free(game);
    }
}

TEST(the_item_is_held_2_25_up_with_its_id_name_and_article_in_scratch)
{
    Game *game = game_with_event(ACORN);
    Guest *ana = touch(game);
    assert_near(seen_placed(ana, 0)->position, 4, 2.25, 0);
    assert_int_equal(variable_number(player_of(ana), 0), 1);
    assert_string_equal(variable_text(player_of(ana), 0), "Acorn");
    assert_string_equal(variable_text(player_of(ana), 1), "an");
    game_free(game);
}

TEST(a_player_who_does_not_land_in_300_frames_is_put_on_lastpos)
{
    Game *game = game_of({"maps/field.json",
                          "{y_limit: -1000, solids: [" FLOOR "], entities: ["
                          "{type: 'item', item: 'leaf', fixed: true, position: [70, 5, 0]}]}"});
    Guest *ana = join(game, "Ana");
    put(ana, 70, 5, 0);
    run(game, 300);
    assert_string_equal(box_text(ana), "");
    run(game, 1);
    assert_string_equal(box_text(ana), "You found a Leaf!");
    assert_near(position_of(ana), 0, 0, 0);
    assert_int_equal(count_cues(ana, "DeathSmoke"), 1);
    game_free(game);
}

TEST(the_first_medal_and_berry_set_flags_31_and_108_and_show_a_tutorial_before_the_event)
{
    for (int berry = 0; berry <= 1; berry++) {
        Game *game = game_with_event(berry ? BERRY : CHARM);
        Guest *ana = touch(game);
        confirm(ana);
        assert_true(saved_flag(game, berry ? 108 : 31) && !saved_flag(game, berry ? 31 : 108));
        assert_true(*box_text(ana) && !strstr(box_text(ana), "You found a"));
        assert_int_equal(saved_flagvar(game, 20), 0);
        confirm(ana);
        run(game, 1);
        assert_int_equal(saved_flagvar(game, 20), 1);
        assert_true(is_free(ana));
        game_free(game);
    }
}

TEST(a_tutorial_is_skipped_once_its_flag_is_set)
{
    for (int berry = 0; berry <= 1; berry++) {
        Game *game = game_with_event(berry ? BERRY : CHARM);
        restart_with(game, (SaveRecord){RECORD_FLAG, .flag = {0, berry ? 108 : 31, true}});
        Guest *ana = touch(game);
        confirm(ana);
        run(game, 1);
        assert_true(is_free(ana));
        assert_int_equal(saved_flagvar(game, 20), 1);
        game_free(game);
    }
}

TEST(a_berry_never_sets_its_activation_flag_but_its_end_sets_the_regional_one)
{
    Game *game = game_with_event(BERRY);
    leave(touch(game));
    assert_false(saved_flag(game, 9));
    assert_true(saved_regional_flag(game, 0, 2));
    game_free(game);
}

TEST(data_1_is_an_event_unless_it_is_negative_or_absent)
{
    Game *game = game_with_event("{objecttype: 6, animid: 0, data: [0], " AT_4 ","
                                 "{objecttype: 6, animid: 1, data: [0, -5], " AT_4 ","
                                 "{objecttype: 6, animid: 27, data: [1, 1], " AT_4);
    Guest *ana = touch(game);
    for (int i = 0; i < 3; i++) {
        run_until(game, *box_text(ana));
        confirm(ana);
    }
    run(game, 1);
    assert_int_equal(count_events(ana, EVENT_COLLECTED), 3);
    assert_int_equal(saved_flagvar(game, 20), 1);
    game_free(game);
}

TEST(a_full_bag_swaps_the_chosen_item_for_the_new_one)
{
    Game *game = game_with_event(ACORN);
    fill_bag(game, 10, "leaf", "key");
    Guest *ana = touch(game);
    confirm(ana);
    assert_true(box_of(ana)->wait == WAIT_CHOICE && box_of(ana)->cancellable);
    assert_int_equal(box_of(ana)->choices.count, 10);
    assert_string_equal(box_of(ana)->choices.items[1], "Key");
    choose(ana, 1);
    run(game, 1);
    assert_string_equal(saved_items(game, "Ana", "bag"), "leaf," LEAVES_8 ",acorn");
    assert_int_equal(variable_number(player_of(ana), 1), 27);
    assert_true(seen_item(ana, "key") && !seen_item(ana, "acorn") && is_free(ana));
    assert_true(saved_flag(game, 9) && saved_regional_flag(game, 0, 2));
    assert_int_equal(saved_flagvar(game, 20), 1);
    game_free(game);
}

TEST(a_refused_item_is_thrown_at_3_units_a_second_and_lasts_600_frames)
{
    Game *game = game_with("{type: 'item', item: 'acorn', " AT_4);
    fill_bag(game, 10, "leaf", "leaf");
    Guest *ana = touch(game);
    confirm(ana);
    cancel(ana);
    run(game, 14);
    Vec3 at = seen_item(ana, "acorn")->position;
    int32_t drift = (int32_t)vec_length_squared(vec_sub((Vec3){at.x, 0, at.z}, units(4, 0, 0)));
    assert_in_range(drift, UNIT * UNIT / 100 * 54, UNIT * UNIT / 100 * 58); /* 0.75 squared */
    assert_near(((Vec3){0, at.y, 0}), 0, 2.25 + 1.25, 0);
    run(game, 585);
    assert_non_null(seen_item(ana, "acorn"));
    run(game, 1);
    assert_null(seen_item(ana, "acorn"));
    assert_string_equal(saved_items(game, "Ana", "bag"), "leaf,leaf," LEAVES_8);
    game_free(game);
}

TEST(anyone_may_take_a_tossed_item_after_70_frames_and_its_event_does_not_repeat)
{
    Game *game = game_with_event(ACORN);
    fill_bag(game, 10, "leaf", "leaf");
    Guest *bo = join(game, "Bo");
    Guest *ana = touch(game);
    confirm(ana);
    cancel(ana);
    int frames = 1;
    for (; is_free(bo) && frames < 100; frames++) {
        Vec3 at = seen_item(bo, "acorn")->position;
        put(bo, (double)at.x / UNIT, (double)at.y / UNIT, (double)at.z / UNIT);
        run(game, 1);
    }
    assert_int_equal(frames, 70);
    leave(bo);
    assert_string_equal(saved_items(game, "Bo", "bag"), "acorn");
    assert_int_equal(saved_flagvar(game, 20), 1);
    game_free(game);
}

TEST(an_undefined_item_in_an_overfull_bag_is_kept_and_not_offered)
{
    Game *game = game_with_event(ACORN);
    fill_bag(game, 11, "relic", "key");
    Guest *ana = touch(game);
    confirm(ana);
    assert_int_equal(box_of(ana)->choices.count, 10);
    choose(ana, 0);
    assert_string_equal(saved_items(game, "Ana", "bag"), "relic,leaf," LEAVES_8 ",acorn");
    game_free(game);
}

TEST(a_full_bag_does_not_stop_a_key_item)
{
    Game *game = game_with_event(KEY);
    fill_bag(game, 10, "leaf", "leaf");
    confirm(touch(game));
    assert_string_equal(saved_items(game, NULL, "key"), "key");
    game_free(game);
}

TEST(additemtoss_without_a_pickup_throws_the_refused_item)
{
    Game *game = game_with("");
    fill_bag(game, 10, "leaf", "leaf");
    Guest *ana = join(game, "Ana");
    dialogue_start_text(player_of(ana), "Take this.|break||additemtoss,0,acorn|", NULL);
    confirm(ana);
    cancel(ana);
    assert_true(seen_item(ana, "acorn") && is_free(ana));
    game_free(game);
}

/* Every kind of pickup, and how many steps it has: the fall, then each box. */
static const struct {
    const char *entity, *item;
    size_t bag;
    int steps;
} KINDS[] = {
    {ACORN, "acorn", 0, 2}, {ACORN, "acorn", 10, 3},       {KEY, "key", 0, 2},
    {CHARM, "charm", 0, 3}, {BERRY, "CrystalBerry", 0, 3},
};

static Game *play_up_to(size_t kind, int step, Guest **ana)
{
    Game *game = game_with_event(KINDS[kind].entity);
    fill_bag(game, KINDS[kind].bag, "leaf", "leaf");
    join(game, "Bo");
    *ana = join(game, "Ana");
    put(*ana, 4, 0.8, 0);
    run(game, 1);
    run_until(game, step == 0 || *box_text(*ana));
    for (int i = 1; i < step; i++)
        confirm(*ana);
    assert_false(is_free(*ana));
    return game;
}

/* How many of the item are owned or lie on the map. */
static int copies(Game *game, const char *item)
{
    int count = seen_item(&game->guests[0], item) != NULL;
    ARRAY_EACH (const LedgerEntry, entry, game->ledger)
        count += text_equal(entry->item, item) ? entry->change : 0;
    return count;
}

TEST(leaving_at_any_step_of_any_pickup_finishes_it_once)
{
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
        for (int step = 0; step < KINDS[kind].steps; step++) {
            Guest *ana;
            Game *game = play_up_to(kind, step, &ana);
            leave(ana);
            assert_int_equal(copies(game, KINDS[kind].item), 1);
            bool decided = KINDS[kind].bag == 0;
            assert_int_equal(seen_placed(&game->guests[0], 0) == NULL, decided);
            assert_int_equal(saved_flag(game, 9) || saved_berry(game, 4), decided);
            assert_int_equal(saved_flagvar(game, 20), decided);
            assert_true(!decided || is_free(join(game, "Ana")));
            assert_string_equal(text_of(&game->warnings), "");
            game_free(game);
        }
    }
}

TEST(a_crash_at_any_step_of_any_pickup_neither_loses_nor_copies_the_item)
{
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
        for (int step = 0; step < KINDS[kind].steps; step++) {
            Guest *ana;
            Game *game = play_up_to(kind, step, &ana);
            restart(game);
            join(game, "Bo");
            assert_int_equal(copies(game, KINDS[kind].item), 1);
            game_free(game);
        }
    }
}

TEST(after_a_crash_at_any_step_of_any_pickup_its_event_runs_once)
{
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
        for (int step = 0; step < KINDS[kind].steps; step++) {
            Guest *ana;
            Game *game = play_up_to(kind, step, &ana);
            for (int crashes = 0; crashes < 2; crashes++) {
                restart(game);
                touch(game);
                leave(ana);
                assert_int_equal(saved_flagvar(game, 20), KINDS[kind].bag == 0);
            }
            game_free(game);
        }
    }
}

TEST(a_berry_and_its_regional_flag_are_saved_together)
{
    Game *game = game_with_event(BERRY);
    touch(game);
    assert_true(saved_berry(game, 4));
    assert_true(saved_regional_flag(game, 0, 2));
    game_free(game);
}

TEST(an_owed_event_that_the_world_has_lost_is_reported)
{
    Game *game = game_with_event("");
    restart_with(game, (SaveRecord){RECORD_PLAYER, .player = {"Ana", "field", .owed_event = "7"}});
    assert_true(is_free(join(game, "Ana")));
    assert_non_null(strstr(text_of(&game->warnings), "'Ana' was owed the event 7"));
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_has_its_name_backing_sound_and_description),
        cmocka_unit_test(the_item_is_held_2_25_up_with_its_id_name_and_article_in_scratch),
        cmocka_unit_test(a_player_who_does_not_land_in_300_frames_is_put_on_lastpos),
        cmocka_unit_test(
            the_first_medal_and_berry_set_flags_31_and_108_and_show_a_tutorial_before_the_event),
        cmocka_unit_test(a_tutorial_is_skipped_once_its_flag_is_set),
        cmocka_unit_test(a_berry_never_sets_its_activation_flag_but_its_end_sets_the_regional_one),
        cmocka_unit_test(data_1_is_an_event_unless_it_is_negative_or_absent),
        cmocka_unit_test(a_full_bag_swaps_the_chosen_item_for_the_new_one),
        cmocka_unit_test(a_refused_item_is_thrown_at_3_units_a_second_and_lasts_600_frames),
        cmocka_unit_test(
            anyone_may_take_a_tossed_item_after_70_frames_and_its_event_does_not_repeat),
        cmocka_unit_test(an_undefined_item_in_an_overfull_bag_is_kept_and_not_offered),
        cmocka_unit_test(a_full_bag_does_not_stop_a_key_item),
        cmocka_unit_test(additemtoss_without_a_pickup_throws_the_refused_item),
        cmocka_unit_test(leaving_at_any_step_of_any_pickup_finishes_it_once),
        cmocka_unit_test(a_crash_at_any_step_of_any_pickup_neither_loses_nor_copies_the_item),
        cmocka_unit_test(after_a_crash_at_any_step_of_any_pickup_its_event_runs_once),
        cmocka_unit_test(a_berry_and_its_regional_flag_are_saved_together),
        cmocka_unit_test(an_owed_event_that_the_world_has_lost_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
