/* Chests, the storage and bags. */
#include <string.h>

#include "server/sim/core/inventory.h"
#include "tests/rules/workshop.h"

#define CHEST(more) "{type: 'item', item: 'chest', id: 'box', position: [2, 0, 0]" more "}"
#define BOX "field/box"

static const char *set_lock(Guest *guest, bool locked)
{
    return attempt(guest, (Request){REQUEST_LOCK, .item = {.locked = locked}});
}

static bool saved_as_locked(const Game *game)
{
    return saved(game, (SaveRecord){RECORD_OBJECT, .object = {"field", "box"}})->object.locked;
}

/* Opens the first pouch there, and returns the name of its container. */
static const char *open_pouch(Guest *guest, const char *from)
{
    assert_string_equal(attempt(guest, about(guest, REQUEST_USE, from, "pouch")), "ok");
    return last_event(guest, EVENT_OPENED)->opened.container;
}

TEST(a_chest_is_stocked_once_and_keeps_what_is_left_in_it)
{
    Game *game = workshop_with(CHEST(", contents: [{stone: 7}]"));
    Guest *ana = join(game, "Ana");
    assert_int_equal(seen_placed(ana, 0)->kind, ENTITY_OBJECT);
    assert_string_equal(seen_placed(ana, 0)->look, "chest");
    assert_string_equal(attempt_interact(ana), "ok");
    const Event *opened = last_event(ana, EVENT_OPENED);
    assert_int_equal(opened->opened.entity, FIRST_PLACED_ID);
    assert_string_equal(opened->opened.container, BOX);
    assert_int_equal(opened->opened.capacity, 4);
    assert_string_equal(move_item(ana, BOX, "stone", 0, "bag"), "ok");
    assert_string_equal(move_item(ana, BOX, "stone", 0, "bag"), "ok");

    restart(game);
    join(game, "Ana");
    attempt_interact(ana);
    assert_string_equal(saved_items(game, NULL, BOX), "");
    give(ana, "leaf", 4);
    for (int i = 0; i < 4; i++)
        assert_string_equal(move_item(ana, "bag", "leaf", 0, BOX), "ok");
    assert_string_equal(move_item(ana, "bag", "stone", 1, BOX), "full");
    game_free(game);
}

TEST(of_two_who_race_for_a_stack_one_gets_it)
{
    Game *game = workshop_with(CHEST(", contents: ['axe']"));
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    attempt_interact(ana);
    attempt_interact(bo);
    assert_int_equal(count_cues(ana, "open_sound"), 1);
    Request take = about(ana, REQUEST_MOVE, BOX, "axe");
    take.item.to = "bag";
    int saves = count_events(bo, EVENT_SAVE);
    queue_request(ana, take);
    ask(bo, take);
    assert_string_equal(last_event(bo, EVENT_DECLINED)->declined.reason, "stale");
    assert_int_equal(count_events(bo, EVENT_SAVE), saves + 1);
    assert_string_equal(saved_items(game, "Ana", "bag"), "axe");
    assert_string_equal(saved_items(game, "Bo", "bag"), "");

    assert_string_equal(attempt(ana, (Request){.type = REQUEST_CLOSE}), "ok");
    assert_string_equal(attempt(ana, (Request){.type = REQUEST_CLOSE}), "not_open");
    assert_int_equal(count_cues(ana, "close_sound"), 0);
    leave(bo);
    assert_int_equal(count_cues(ana, "close_sound"), 1);
    game_free(game);
}

TEST(a_chest_closes_when_it_is_out_of_reach_or_gone)
{
    Game *game =
        workshop_with(CHEST(", limit: [7], contents: ['leaf']") ","
                                                                "{type: 'trigger', position: [2, "
                                                                "0, 2], says: '|warp,yard|'},"
                                                                "{type: 'npc', position: [20, 0, "
                                                                "0], says: '|flag,7,true||end|'}");
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    attempt_interact(ana);
    walk_to(ana, -3, 0);
    assert_int_equal(count_events(ana, EVENT_CLOSED), 1);
    put(ana, 0, 0, 0);
    assert_string_equal(move_item(ana, BOX, "leaf", 0, "bag"), "not_open");

    attempt_interact(ana);
    player_of(ana)->body.inside = 0;
    assert_string_equal(move_item(ana, BOX, "leaf", 0, "bag"), "not_open");
    assert_int_equal(count_events(ana, EVENT_CLOSED), 2);
    player_of(ana)->body.inside = INSIDE_OUTDOORS;

    attempt_interact(ana);
    put(ana, 2, 0, 2);
    run_until(game, count_events(ana, EVENT_MAP) == 2);
    assert_int_equal(count_events(ana, EVENT_CLOSED), 3);

    Guest *cy = join(game, "Cy");
    attempt_interact(bo);
    put(cy, 19, 0, 0);
    attempt_interact(cy);
    assert_int_equal(count_events(bo, EVENT_CLOSED), 1);
    game_free(game);
}

TEST(a_lock_needs_its_key_and_shuts_everyone_out)
{
    Game *game = workshop_with(CHEST(", locked: true, key: 'brass_key', contents: ['leaf']"));
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    assert_string_equal(attempt_interact(bo), "locked");
    assert_string_equal(set_lock(bo, false), "no_key");
    give(ana, "brass_key", 1);
    assert_string_equal(attempt_interact(ana), "ok");
    assert_false(saved_as_locked(game));
    assert_string_equal(last_cue(bo, "unlock_sound")->cue.text, "clunk");
    assert_string_equal(attempt_interact(bo), "ok");

    assert_string_equal(set_lock(ana, true), "ok");
    assert_string_equal(last_cue(bo, "lock_sound")->cue.text, "click");
    assert_int_equal(count_events(bo, EVENT_CLOSED), 1);
    assert_string_equal(move_item(bo, BOX, "leaf", 0, "bag"), "not_open");
    assert_string_equal(set_lock(ana, true), "stale");
    restart(game);
    put(join(game, "Ana"), -5, 0, 0);
    assert_string_equal(attempt_interact(join(game, "Bo")), "locked");
    assert_string_equal(set_lock(ana, false), "too_far");
    put(ana, 0, 0, 0);
    assert_string_equal(set_lock(ana, false), "ok");
    assert_string_equal(saved_items(game, NULL, BOX), "leaf");
    assert_string_equal(saved_items(game, "Ana", "bag"), "brass_key");
    game_free(game);
}

TEST(a_chest_is_saved_and_shows_its_lock_before_anyone_uses_it)
{
    Game *game = workshop_with(CHEST(", locked: true, contents: ['leaf']"));
    for (int visit = 0; visit < 2; visit++) {
        assert_true(seen_placed(join(game, "Ana"), 0)->marks & MARK_INERT);
        assert_true(saved_as_locked(game));
        assert_string_equal(saved_items(game, NULL, BOX), "leaf");
        restart(game);
    }
    game_free(game);
}

TEST(a_locked_bag_opens_only_with_its_key)
{
    Game *game = workshop_with("");
    Guest *ana = join(game, "Ana");
    give(ana, "casket", 1);
    assert_string_equal(attempt(ana, about(ana, REQUEST_USE, "bag", "casket")), "locked");
    give(ana, "brass_key", 1);
    assert_string_equal(attempt(ana, about(ana, REQUEST_USE, "bag", "casket")), "ok");
    game_free(game);
}

TEST(money_key_items_and_medals_in_a_chest_go_to_the_party)
{
    Game *game = workshop_with(CHEST(", key: 'key', contents: ['key', 'charm', 'MoneyMedium']"));
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    attempt_interact(ana);
    move_item(ana, BOX, "key", 0, "bag");
    move_item(ana, BOX, "charm", 0, "bag");
    move_item(ana, BOX, "MoneyMedium", 0, "bag");
    assert_string_equal(saved_items(game, NULL, "key"), "key");
    assert_string_equal(saved_items(game, NULL, "medal"), "charm");
    assert_int_equal(saved_money(game), 5);
    assert_string_equal(set_lock(bo, true), "ok");
    game_free(game);
}

TEST(every_storage_chest_opens_the_same_storage)
{
    Game *game = workshop_with(CHEST(", storage: true") ",{type: 'item', item: 'chest', id: 'far',"
                                                        " position: [22, 0, 0], storage: true}");
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    give(ana, "leaf", 1);
    attempt_interact(ana);
    assert_int_equal(last_event(ana, EVENT_OPENED)->opened.capacity, 3);
    assert_string_equal(move_item(ana, "bag", "leaf", 0, "storage"), "ok");
    put(bo, 20, 0, 0);
    attempt_interact(bo);
    assert_string_equal(move_item(bo, "storage", "leaf", 0, "bag"), "ok");
    game_free(game);
}

TEST(a_bag_is_reachable_only_while_its_stack_is)
{
    Game *game = workshop_with(CHEST(", contents: ['pouch']"));
    Guest *ana = join(game, "Ana"), *bo = join(game, "Bo");
    give(ana, "stone", 2);
    attempt_interact(ana);
    attempt_interact(bo);
    const char *pouch = open_pouch(ana, BOX);
    assert_string_equal(move_item(ana, "bag", "stone", 0, pouch), "ok");
    assert_string_equal(move_item(bo, pouch, "stone", 1, "bag"), "not_open");
    assert_string_equal(open_pouch(bo, BOX), pouch);
    assert_string_equal(move_item(bo, pouch, "stone", 1, "bag"), "ok");

    Request take_pouch = about(bo, REQUEST_MOVE, BOX, "pouch");
    take_pouch.item.to = "bag";
    queue_request(bo, take_pouch);
    ask(ana, about(ana, REQUEST_DROP, pouch, "stone"));
    assert_string_equal(last_event(ana, EVENT_DECLINED)->declined.reason, "not_open");
    assert_int_equal(count_events(ana, EVENT_CLOSED), 1);

    restart(game);
    give(join(game, "Ana"), "pouch", 1);
    assert_string_not_equal(open_pouch(ana, "bag"), pouch);
    assert_string_equal(open_pouch(join(game, "Bo"), "bag"), pouch);
    assert_string_equal(saved_items(game, NULL, pouch), "stone");
    game_free(game);
}

TEST(a_bag_never_ends_up_inside_itself_or_too_deep)
{
    Game *game = workshop_with("");
    Guest *ana = join(game, "Ana");
    give(ana, "pouch", 1);
    const char *innermost = open_pouch(ana, "bag");
    for (int depth = 1;; depth++) {
        assert_string_equal(move_item(ana, "bag", "pouch", 0, innermost), "inside_itself");
        give(ana, "pouch", 1);
        Request nest = {REQUEST_MOVE,
                        .item = {.from = "bag", .index = 1, .item = "pouch", .to = innermost}};
        assert_string_equal(attempt(ana, nest), "ok");
        if (depth == MAX_BAG_DEPTH)
            break;
        innermost = open_pouch(ana, innermost);
    }
    assert_string_equal(attempt(ana, about(ana, REQUEST_USE, innermost, "pouch")), "too_deep");
    give(ana, "pouch", 1);
    attempt(ana, (Request){REQUEST_USE, .item = {.from = "bag", .index = 1, .item = "pouch"}});
    const char *outer = last_event(ana, EVENT_OPENED)->opened.container;
    assert_string_equal(move_item(ana, "bag", "pouch", 0, outer), "too_deep");
    game_free(game);
}

TEST(a_bag_that_a_script_removes_leaves_its_contents_even_in_a_full_bag)
{
    Game *game = workshop_with("{type: 'npc', position: [1, 0, 0], says: '|removeitem,0,pouch|'}");
    Guest *ana = join(game, "Ana");
    give(ana, "pouch", 1);
    give(ana, "acorn", 2);
    const char *pouch = open_pouch(ana, "bag");
    move_item(ana, "bag", "acorn", 0, pouch);
    move_item(ana, "bag", "acorn", 0, pouch);
    give(ana, "leaf", 5);
    attempt_interact(ana);
    assert_string_equal(saved_items(game, "Ana", "bag"), "leaf,leaf,leaf,leaf,leaf,acorn,acorn");
    assert_int_equal(count_events(ana, EVENT_CLOSED), 1);
    game_free(game);
}

TEST(a_chest_that_the_world_no_longer_places_is_kept_and_reported)
{
    Game *game = workshop_with(CHEST(""));
    ItemStack stone = {.item = "stone", .count = 2};
    save_record(game,
                &(SaveRecord){RECORD_CONTAINER, .container = {NULL, "field/old", {&stone, 1}}});
    save_record(game, &(SaveRecord){RECORD_OBJECT, .object = {"field", "box", "chest"}});
    restart_with(game, (SaveRecord){RECORD_OBJECT, .object = {"field", "old", "chest"}});
    join(game, "Ana");
    assert_non_null(strstr(text_of(&game->warnings), "(\"field/old\")"));
    assert_string_equal(saved_items(game, NULL, "field/old"), "stone*2");
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chest_is_stocked_once_and_keeps_what_is_left_in_it),
        cmocka_unit_test(of_two_who_race_for_a_stack_one_gets_it),
        cmocka_unit_test(a_chest_closes_when_it_is_out_of_reach_or_gone),
        cmocka_unit_test(a_lock_needs_its_key_and_shuts_everyone_out),
        cmocka_unit_test(a_chest_is_saved_and_shows_its_lock_before_anyone_uses_it),
        cmocka_unit_test(a_locked_bag_opens_only_with_its_key),
        cmocka_unit_test(money_key_items_and_medals_in_a_chest_go_to_the_party),
        cmocka_unit_test(every_storage_chest_opens_the_same_storage),
        cmocka_unit_test(a_bag_is_reachable_only_while_its_stack_is),
        cmocka_unit_test(a_bag_never_ends_up_inside_itself_or_too_deep),
        cmocka_unit_test(a_bag_that_a_script_removes_leaves_its_contents_even_in_a_full_bag),
        cmocka_unit_test(a_chest_that_the_world_no_longer_places_is_kept_and_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
