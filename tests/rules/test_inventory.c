/* Stacks in a player's bag, and on their way to the ground and back. */
#include <string.h>

#include "tests/rules/workshop.h"

#define assert_bag(guest, items) \
    assert_string_equal(saved_items((guest)->game, (guest)->name, "bag"), items)

static const char *on_stack(Guest *guest, RequestType type, int index, int count, int onto)
{
    const char *item = container_named(guest, "bag")->stacks.items[index].item;
    return attempt(guest, (Request){type, .item = {.from = "bag",
                                                   .index = index,
                                                   .item = item,
                                                   .count = count,
                                                   .to = "bag",
                                                   .onto = onto}});
}

/* Waits for the item to settle, and stands on it until its dialogue is at its first answer. */
static void fetch(Guest *guest, const char *item)
{
    Vec3 start = position_of(guest);
    put(guest, 40, 0, 40);
    run(guest->game, 240);
    const EntityInfo *lying = seen_item(guest, item);
    assert_non_null(lying);
    put(guest, (double)lying->position.x / UNIT, 0, (double)lying->position.z / UNIT);
    run_until(guest->game, !is_free(guest) && *box_text(guest));
    put(guest, (double)start.x / UNIT, 0, (double)start.z / UNIT);
    confirm(guest);
}

static const LedgerEntry *last_row(const Game *game)
{
    return &game->ledger.items[game->ledger.count - 1];
}

TEST(stacks_split_merge_and_change_places)
{
    Game *game = workshop_with("");
    Guest *ana = join(game, "Ana");
    give(ana, "stone", 7);
    give(ana, "leaf", 1);
    assert_bag(ana, "stone*5,stone*2,leaf");
    assert_string_equal(on_stack(ana, REQUEST_SPLIT, 0, 1, 0), "ok");
    assert_bag(ana, "stone*4,stone,stone*2,leaf");
    assert_string_equal(last_row(game)->reason, "split");
    assert_string_equal(on_stack(ana, REQUEST_MERGE, 0, 0, 2), "ok");
    assert_bag(ana, "stone,stone,stone*5,leaf");
    assert_string_equal(on_stack(ana, REQUEST_MERGE, 0, 0, 1), "ok");
    assert_string_equal(last_row(game)->reason, "merge");
    assert_string_equal(on_stack(ana, REQUEST_MOVE, 2, 0, 0), "ok");
    assert_bag(ana, "leaf,stone*2,stone*5");
    assert_string_equal(on_stack(ana, REQUEST_MOVE, 0, 0, 2), "ok");
    assert_bag(ana, "stone*2,stone*5,leaf");
    game_free(game);
}

TEST(a_refusal_has_a_reason_and_changes_nothing)
{
    static const struct {
        RequestType type;
        int index, count, onto;
        const char *reason;
    } CASES[] = {
        {REQUEST_SPLIT, 0, 0, 0, "bad_count"}, {REQUEST_SPLIT, 0, 5, 0, "bad_count"},
        {REQUEST_SPLIT, 0, 2, 0, "full"},      {REQUEST_DROP, 0, 6, 0, "bad_count"},
        {REQUEST_DROP, 0, -1, 0, "bad_count"}, {REQUEST_MERGE, 1, 0, 0, "full"},
        {REQUEST_MERGE, 1, 0, 1, "bad_place"}, {REQUEST_MERGE, 1, 0, -1, "bad_place"},
        {REQUEST_MERGE, 2, 0, 3, "not_alike"}, {REQUEST_MOVE, 0, 0, 6, "bad_place"},
        {REQUEST_MOVE, 0, 2, 1, "bad_count"},  {REQUEST_USE, 0, 0, 0, "not_usable"},
    };
    Game *game = workshop_with("");
    Guest *ana = join(game, "Ana");
    give(ana, "stone", 7);
    give(ana, "arrow", 1);
    give_made_of(ana, "arrow", 1, "iron");
    give(ana, "leaf", 2);
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(
            on_stack(ana, CASES[i].type, CASES[i].index, CASES[i].count, CASES[i].onto),
            CASES[i].reason);
    assert_string_equal(move_item(ana, "bag", "leaf", 0, "storage"), "not_open");
    assert_string_equal(move_item(ana, "bag", "leaf", 0, "key"), "not_open");
    assert_bag(ana, "stone*5,stone*2,arrow,arrow,leaf,leaf");
    game_free(game);
}

TEST(a_stale_or_repeated_request_does_no_harm)
{
    Game *game = workshop_with("");
    Guest *ana = join(game, "Ana");
    give(ana, "stone", 5);
    Request drop = about(ana, REQUEST_DROP, "bag", "stone");
    drop.item.count = 1;
    drop.item.held = 5;
    assert_string_equal(attempt(ana, drop), "ok");
    assert_string_equal(attempt(ana, drop), "stale");
    drop.item.held = 0;
    drop.item.serial = 1;
    assert_string_equal(attempt(ana, drop), "ok");
    assert_string_equal(attempt(ana, drop), "repeated");
    assert_bag(ana, "stone*3");
    game_free(game);
}

TEST(a_slot_takes_only_its_class_and_swaps_even_with_a_full_bag)
{
    Game *game = workshop_with("");
    Guest *ana = join(game, "Ana");
    give(ana, "axe", 1);
    give(ana, "bow", 1);
    assert_string_equal(move_item(ana, "bag", "axe", 0, "torso"), "wrong_slot");
    assert_string_equal(move_item(ana, "bag", "axe", 0, "weapon"), "ok");
    give(ana, "stone", 25);
    assert_string_equal(move_item(ana, "bag", "stone", 1, "weapon"), "wrong_slot");
    assert_string_equal(move_item(ana, "weapon", "axe", 0, "bag"), "full");
    assert_string_equal(move_item(ana, "bag", "bow", 0, "weapon"), "ok");
    assert_string_equal(saved_items(game, "Ana", "weapon"), "bow");
    assert_bag(ana, "stone*5,stone*5,stone*5,stone*5,stone*5,axe");
    game_free(game);
}

TEST(a_dropped_instance_comes_back_as_it_was)
{
    Game *game = workshop_with("");
    Guest *ana = join(game, "Ana");
    ItemStack stacks[] = {{"axe", 1, "iron", 2, NULL}, {.item = "stone", .count = 5}};
    restart_with(game, (SaveRecord){RECORD_CONTAINER, .container = {"Ana", "bag", {stacks, 2}}});
    join(game, "Ana");
    Guest *bo = join(game, "Bo");
    assert_string_equal(on_stack(ana, REQUEST_DROP, 0, 0, 0), "ok");
    assert_string_equal(seen_item(bo, "axe")->color, "#808890");
    fetch(bo, "axe");
    assert_true(shape_equal(&ITEM_STACK_SHAPE, stack_in(bo, "bag", "axe"), &stacks[0]));

    assert_string_equal(on_stack(ana, REQUEST_DROP, 0, 3, 0), "ok");
    assert_int_equal(last_row(game)->change, -3);
    assert_string_equal(last_cue(bo, "drop_sound")->cue.text, "thud");
    fetch(bo, "stone");
    assert_string_equal(last_cue(ana, "pickup_sound")->cue.text, "clack");
    assert_bag(ana, "stone*2");
    assert_bag(bo, "axe,stone*3");
    game_free(game);
}

TEST(a_full_bag_asks_nothing_of_a_pickup_that_merges)
{
    Game *game = workshop_with("{type: 'item', item: 'stone', count: 2, position: [9, 0, 0]}");
    Guest *ana = join(game, "Ana");
    give(ana, "stone", 3);
    give(ana, "leaf", 5);
    fetch(ana, "stone");
    assert_true(is_free(ana));
    assert_bag(ana, "stone*5,leaf,leaf,leaf,leaf,leaf");
    game_free(game);
}

TEST(a_toss_frees_a_whole_slot_and_keeps_both_instances)
{
    Game *game =
        workshop_with("{type: 'item', item: 'axe', material: 'iron', position: [9, 0, 0]}");
    Guest *ana = join(game, "Ana");
    give(ana, "leaf", 4);
    give(ana, "arrow", 2);
    give_made_of(ana, "arrow", 4, "iron");
    fetch(ana, "axe");
    assert_non_null(strstr(last_event(ana, EVENT_DIALOGUE)->dialogue.choices.items[5], " x4"));
    choose(ana, 5);
    assert_bag(ana, "leaf,leaf,leaf,leaf,arrow*2,axe");
    assert_int_equal(stack_in(ana, "bag", "axe")->durability, 5);
    Guest *bo = join(game, "Bo");
    fetch(bo, "arrow");
    assert_bag(bo, "arrow*4");
    assert_string_equal(stack_in(bo, "bag", "arrow")->material, "iron");
    game_free(game);
}

TEST(a_bag_that_holds_anything_is_neither_dropped_nor_tossed)
{
    Game *game = workshop_with("{type: 'item', item: 'acorn', position: [9, 0, 0]}");
    Guest *ana = join(game, "Ana");
    give(ana, "pouch", 1);
    give(ana, "stone", 1);
    attempt(ana, about(ana, REQUEST_USE, "bag", "pouch"));
    assert_string_equal(move_item(ana, "bag", "stone", 0, "bag:1"), "ok");
    assert_string_equal(on_stack(ana, REQUEST_DROP, 0, 0, 0), "not_empty");
    give(ana, "leaf", 5);
    fetch(ana, "acorn");
    assert_int_equal(last_event(ana, EVENT_DIALOGUE)->dialogue.choices.count, 5);
    choose(ana, 0);
    assert_bag(ana, "pouch,leaf,leaf,leaf,leaf,acorn");
    game_free(game);
}

TEST(scripts_make_items_into_the_bag_or_onto_the_ground)
{
    Game *game = workshop_with("{type: 'npc', position: [1, 0, 0], says:"
                               " '|makeitem,arrow,7,iron||makeitem,stone,23||end|'}");
    Guest *ana = join(game, "Ana");
    attempt_interact(ana);
    assert_bag(ana, "arrow*5,arrow*2");
    assert_string_equal(stack_in(ana, "bag", "arrow")->material, "iron");
    fetch(ana, "stone");
    assert_bag(ana, "arrow*5,arrow*2,stone*5,stone*5,stone*5,stone*5");
    Guest *bo = join(game, "Bo");
    fetch(bo, "stone");
    assert_bag(bo, "stone*3");
    game_free(game);
}

TEST(check_reports_a_faulty_makeitem)
{
    TextBuffer faults = {0};
    faults_of(&faults, {"maps/field.json", "{solids: [" FLOOR "], lines:"
                                           " ['|makeitem,leaf,1,acorn|', '|makeitem,leaf,0|']}"});
    assert_non_null(strstr(text_of(&faults), "material \"acorn\""));
    assert_non_null(strstr(text_of(&faults), "from 1 to 9999 items"));
    ARRAY_FREE(faults);
}

TEST(what_the_world_no_longer_defines_moves_whole_but_is_not_dropped)
{
    Game *game = workshop_with("{type: 'item', item: 'chest', id: 'box', position: [2, 0, 0]}");
    ItemStack stacks[] = {{.item = "relic", .count = 40}, {"axe", 1, "mithril", 9, NULL}};
    restart_with(game, (SaveRecord){RECORD_CONTAINER, .container = {"Ana", "bag", {stacks, 2}}});
    Guest *ana = join(game, "Ana");
    assert_non_null(strstr(text_of(&game->warnings), "\"relic\" (in bag), \"mithril\" (in bag)"));
    assert_string_equal(on_stack(ana, REQUEST_DROP, 0, 0, 0), "unknown_item");
    attempt_interact(ana);
    assert_string_equal(move_item(ana, "bag", "relic", 0, "field/box"), "ok");
    assert_string_equal(move_item(ana, "bag", "axe", 0, "field/box"), "ok");
    assert_string_equal(saved_items(game, NULL, "field/box"), "relic*40,axe");
    assert_string_equal(stack_in(ana, "field/box", "axe")->material, "mithril");
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stacks_split_merge_and_change_places),
        cmocka_unit_test(a_refusal_has_a_reason_and_changes_nothing),
        cmocka_unit_test(a_stale_or_repeated_request_does_no_harm),
        cmocka_unit_test(a_slot_takes_only_its_class_and_swaps_even_with_a_full_bag),
        cmocka_unit_test(a_dropped_instance_comes_back_as_it_was),
        cmocka_unit_test(a_full_bag_asks_nothing_of_a_pickup_that_merges),
        cmocka_unit_test(a_toss_frees_a_whole_slot_and_keeps_both_instances),
        cmocka_unit_test(a_bag_that_holds_anything_is_neither_dropped_nor_tossed),
        cmocka_unit_test(scripts_make_items_into_the_bag_or_onto_the_ground),
        cmocka_unit_test(check_reports_a_faulty_makeitem),
        cmocka_unit_test(what_the_world_no_longer_defines_moves_whole_but_is_not_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
