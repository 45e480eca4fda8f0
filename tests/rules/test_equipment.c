#include "server/sim/features/health/vitals.h"
#include "server/sim/features/items/gear/equipment.h"
#include "tests/rules/gear.h"

static const EntityInfo *sight_of(const Guest *viewer, const Guest *wearer)
{
    return seen(viewer, seat_entity(wearer->seat));
}

/* How much of a blow gets through. */
static int blow(Guest *guest, int damage)
{
    /* Dealt as part of the next step, so that its ledger rows and cues are delivered. */
    Outbox *outbox = &guest->game->session->outbox;
    outbox_begin(outbox);
    outbox->frame--;
    vitals_end_invincibility(player_of(guest));
    vitals_heal(player_of(guest), 10);
    assert_true(vitals_hurt(player_of(guest), damage));
    int lost = 10 - vitals_of(player_of(guest))->health;
    run(guest->game, 1);
    return lost;
}

TEST(each_class_has_its_slot_and_partners_see_them_all)
{
    static const char *const PIECES[] = {"axe", "shirt", "pants", "boots", "shield"};
    Game *game = gear_game("", "");
    Guest *ana = join(game, "Ana"), *ben = join(game, "Ben");
    for (size_t i = 0; i < COUNT_OF(PIECES); i++)
        put_on(ana, PIECES[i], i == 1 ? "iron" : NULL);
    for (int pass = 0; pass < 2; pass++) {
        const EntityInfo *info = sight_of(ben, ana);
        assert_int_equal(info->worn.count, 5);
        for (size_t i = 0; i < COUNT_OF(PIECES); i++) {
            assert_int_equal(info->worn.items[i].slot, WORN_WEAPON + i);
            assert_string_equal(info->worn.items[i].item, PIECES[i]);
            assert_true(text_equal(info->worn.items[i].color, i == 1 ? "#8899aa" : NULL));
            assert_string_equal(saved_items(game, "Ana", WORN_NAMES[WORN_WEAPON + i]), PIECES[i]);
        }
        assert_int_equal(sight_of(ana, ben)->worn.count, 0);
        restart(game);
        join(game, "Ana");
        join(game, "Ben");
    }
    game_free(game);
}

TEST(a_swap_works_with_a_full_bag_but_taking_off_does_not)
{
    Game *game = gear_game("", "");
    Guest *ana = join(game, "Ana");
    put_on(ana, "shirt", NULL);
    assert_string_equal(last_cue(ana, "equip_sound")->cue.text, "rustle");
    give(ana, "cape", 1);
    give(ana, "leaf", 3);
    ask(ana, about(ana, REQUEST_USE, "torso", "shirt"));
    assert_string_equal(last_refusal(ana), "full");
    assert_string_equal(saved_items(game, "Ana", "torso"), "shirt");

    use_in_bag(ana, "cape");
    assert_string_equal(saved_items(game, "Ana", "torso"), "cape");
    assert_string_equal(saved_items(game, "Ana", "bag"), "leaf,leaf,leaf,shirt");
    assert_string_equal(last_cue(ana, "unequip_sound")->cue.text, "flop");
    game_free(game);
}

TEST(what_is_taken_off_keeps_its_material_and_wear)
{
    Game *game = gear_game("", "");
    Guest *ana = join(game, "Ana"), *ben = join(game, "Ben");
    put_on(ana, "shirt", "iron");
    assert_int_equal(saved_durability(ana, "torso"), 4);
    int descriptions = count_events(ben, EVENT_ENTITIES);
    assert_int_equal(blow(ana, 5), 3);
    assert_int_equal(count_events(ben, EVENT_ENTITIES), descriptions);
    ask(ana, about(ana, REQUEST_USE, "torso", "shirt"));
    assert_int_equal(sight_of(ben, ana)->worn.count, 0);
    assert_int_equal(blow(ana, 5), 5);
    assert_int_equal(saved_durability(ana, "bag"), 3);
    use_in_bag(ana, "shirt");
    assert_int_equal(blow(ana, 5), 3);
    game_free(game);
}

TEST(moving_into_and_out_of_a_slot_is_seen_and_heard_once)
{
    Game *game = gear_game("", "");
    Guest *ana = join(game, "Ana"), *ben = join(game, "Ben");
    give(ana, "shirt", 1);
    ask(ana, (Request){REQUEST_MOVE, .item = {.from = "bag", .item = "shirt", .to = "torso"}});
    assert_int_equal(sight_of(ben, ana)->worn.count, 1);
    ask(ana, (Request){REQUEST_MOVE, .item = {.from = "torso", .item = "shirt", .to = "bag"}});
    assert_int_equal(sight_of(ben, ana)->worn.count, 0);
    assert_int_equal(count_cues(ben, "equip_sound"), 1);
    assert_int_equal(count_cues(ben, "unequip_sound"), 1);
    game_free(game);
}

TEST(armour_adds_up_lets_one_through_and_breaks)
{
    Game *game = gear_game("", "");
    Guest *ana = join(game, "Ana"), *ben = join(game, "Ben");
    put_on(ana, "shirt", NULL);
    put_on(ana, "shield", NULL);
    put_on(ana, "boots", NULL);
    put_on(ana, "axe", "iron");
    assert_int_equal(blow(ana, 2), 1);
    assert_false(vitals_hurt(player_of(ana), 2)); /* invincible, so nothing wears */
    assert_int_equal(blow(ana, 7), 4);
    assert_string_equal(last_cue(ben, "broke")->cue.text, "shirt");
    assert_int_equal(ledger_change(game, "shirt", "broke"), -1);
    assert_int_equal(sight_of(ben, ana)->worn.count, 3);
    assert_int_equal(blow(ana, 7), 5);
    /* The shield has no durability, and the others stop nothing. */
    assert_string_equal(saved_items(game, "Ana", "off_hand"), "shield");
    assert_int_equal(saved_durability(ana, "shoes"), 1);
    assert_int_equal(saved_durability(ana, "weapon"), 5);
    game_free(game);
}

TEST(a_tool_counts_in_the_hand_or_the_bag)
{
    Game *game = gear_game("", "");
    Guest *ana = join(game, "Ana");
    assert_false(equipment_has_tool(player_of(ana), "wood_axe"));
    give(ana, "axe", 1);
    assert_true(equipment_has_tool(player_of(ana), "wood_axe"));
    assert_null(equipment_in_hand(player_of(ana)));
    use_in_bag(ana, "axe");
    assert_true(equipment_has_tool(player_of(ana), "woodaxe"));
    assert_false(equipment_has_tool(player_of(ana), "pick"));
    assert_string_equal(equipment_in_hand(player_of(ana))->info.id, "axe");
    game_free(game);
}

TEST(a_slot_keeps_what_the_world_no_longer_has_worn_there)
{
    static const char *const STRAYS[] = {"lost_sword", "stew", "shirt"};
    for (size_t i = 0; i < COUNT_OF(STRAYS); i++) {
        Game *game = gear_game("", "");
        Guest *ana = join(game, "Ana");
        ItemStack stray = {STRAYS[i], 1, "lost_metal", .durability = 1};
        restart_with(game,
                     (SaveRecord){RECORD_CONTAINER, .container = {"Ana", "weapon", {&stray, 1}}});
        join(game, "Ana");
        assert_int_equal(blow(ana, 3), 3);
        ask(ana, (Request){.type = REQUEST_ATTACK});
        assert_string_equal(last_refusal(ana), "no_weapon");
        put_on(ana, "axe", NULL);
        assert_string_equal(saved_items(game, "Ana", "bag"), STRAYS[i]);
        game_free(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_class_has_its_slot_and_partners_see_them_all),
        cmocka_unit_test(a_swap_works_with_a_full_bag_but_taking_off_does_not),
        cmocka_unit_test(what_is_taken_off_keeps_its_material_and_wear),
        cmocka_unit_test(moving_into_and_out_of_a_slot_is_seen_and_heard_once),
        cmocka_unit_test(armour_adds_up_lets_one_through_and_breaks),
        cmocka_unit_test(a_tool_counts_in_the_hand_or_the_bag),
        cmocka_unit_test(a_slot_keeps_what_the_world_no_longer_has_worn_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
