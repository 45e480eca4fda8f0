/* Shops: lines that list goods and prices. */
#include <string.h>

#include "tests/rules/game.h"

#define STALL(shop)                                                                          \
    {                                                                                        \
        "maps/field.json", "{solids: [" FLOOR "], lines: {stall: {" shop "}},"               \
                           " entities: [{type: 'npc', position: [1, 0, 0], line: 'stall'}]}" \
    }
#define LEAF "{item: 'leaf', price: 5}"

static Game *with_money(Game *game, int money)
{
    restart_with(game, (SaveRecord){RECORD_MONEY, .money = money});
    return game;
}

static Guest *customer(Game *game, const char *name)
{
    Guest *guest = join(game, name);
    press(guest, BUTTON_INTERACT);
    return guest;
}

static const DialogueBox *box_of(const Guest *guest)
{
    return &last_event(guest, EVENT_DIALOGUE)->dialogue;
}

/* Chooses by label, and reads on to the next menu. Returns what was said first. */
static const char *pick(Guest *guest, const char *label)
{
    int choice = 0;
    for (; !text_equal(box_of(guest)->choices.items[choice], label); choice++)
        assert_true((size_t)choice + 1 < box_of(guest)->choices.count);
    choose(guest, choice);
    const char *said = box_text(guest);
    while (!is_free(guest) && box_of(guest)->wait == WAIT_CONFIRM)
        confirm(guest);
    return said;
}

TEST(payment_and_goods_are_saved_together_whenever_the_server_dies)
{
    Game *game = with_money(game_of(STALL("sells: [" LEAF "]")), 12);
    Guest *ana = customer(game, "Ana");
    assert_string_equal(box_text(ana), "What would you like?");
    choose(ana, 0);
    assert_int_equal(saved_money(game), 7);
    assert_string_equal(saved_items(game, "Ana", "bag"), "leaf");
    restart(game);
    run_until(game, is_free(ana->seat < 0 ? join(game, "Ana") : ana));
    assert_int_equal(saved_money(game), 7);
    assert_string_equal(saved_items(game, "Ana", "bag"), "leaf");
    assert_string_equal(text_of(&game->warnings), "");
    game_free(game);
}

TEST(two_buyers_with_five_coins_get_one_leaf)
{
    Game *game = with_money(game_of(STALL("sells: [" LEAF "], poor: 'No coins, |name|?'")), 5);
    Guest *ana = customer(game, "Ana");
    Guest *ben = customer(game, "Ben");
    queue_request(ana, (Request){REQUEST_CHOOSE, .answer.choice = 0});
    assert_string_equal(pick(ben, "Leaf (5)"), "No coins, Ben?");
    assert_string_equal(saved_items(game, "Ana", "bag"), "leaf");
    assert_string_equal(saved_items(game, "Ben", "bag"), "");
    pick(ben, "Leave");
    assert_true(is_free(ben));
    game_free(game);
}

TEST(a_buyer_is_not_called_poor_for_what_a_partner_spends_afterwards)
{
    Game *game = with_money(game_of(STALL("sells: [" LEAF ", {item: 'acorn', price: 1}]")), 11);
    Guest *ana = customer(game, "Ana");
    Guest *ben = customer(game, "Ben");
    choose(ana, 0);
    pick(ben, "Leaf (5)");
    confirm(ana);
    assert_string_equal(box_text(ana), "Thank you!\nWhat would you like?");
    choose(ana, 1);
    assert_string_equal(saved_items(game, "Ana", "bag"), "leaf,acorn");
    game_free(game);
}

TEST(a_full_bag_is_never_charged)
{
    Game *game = with_money(
        game_of(STALL(
            "sells: [{item: 'leaf', price: 1, count: 9}, {item: 'leaf', price: 2, count: 2}," LEAF
            ", {item: 'key', price: 1}, {item: 'charm', price: 3}]")),
        50);
    Guest *ana = customer(game, "Ana");
    pick(ana, "Leaf x9 (1)");
    assert_string_equal(pick(ana, "Leaf x2 (2)"), "You have no room for that.");
    pick(ana, "Leaf (5)");
    assert_string_equal(pick(ana, "Leaf (5)"), "You have no room for that.");
    assert_int_equal(saved_money(game), 44);
    pick(ana, box_of(ana)->choices.items[3]);
    pick(ana, box_of(ana)->choices.items[4]);
    assert_string_equal(saved_items(game, NULL, "key"), "key");
    assert_string_equal(saved_items(game, NULL, "medal"), "charm");
    assert_int_equal(saved_money(game), 40);
    game_free(game);
}

TEST(stock_is_the_partys_and_a_condition_withholds_goods)
{
    Game *game =
        with_money(game_of(STALL("sells: [{item: 'leaf', price: 5, stock: 2, sold: 20},"
                                 " {item: 'leaf', price: 1, when: 'FLAGVAR 20 2, !FLAG 3'}]")),
                   50);
    Guest *ana = customer(game, "Ana");
    assert_string_equal(pick(ana, "Leaf (1)"), "That is not for sale just now.");
    pick(ana, "Leaf (5)");
    restart(game);
    Guest *ben = customer(game, "Ben");
    pick(ben, "Leaf (5)");
    assert_string_equal(pick(ben, "Leaf (5)"), "That is sold out.");
    pick(ben, "Leaf (1)");
    assert_int_equal(saved_money(game), 39);
    game_free(game);
}

TEST(selling_needs_the_item_and_room_in_the_purse)
{
    Game *game = with_money(
        game_of(STALL("sells: [{item: 'leaf', price: 0, stock: 2, sold: 20}], buys: [" LEAF "]")),
        994);
    Guest *ana = customer(game, "Ana");
    pick(ana, "Sell...");
    assert_string_equal(pick(ana, "Leaf (5)"), "You have none to sell.");
    pick(ana, "Buy...");
    pick(ana, "Leaf (0)");
    pick(ana, "Leaf (0)");
    pick(ana, "Sell...");
    pick(ana, "Leaf (5)");
    assert_string_equal(pick(ana, "Leaf (5)"), "Your purse could not hold the money.");
    assert_int_equal(saved_money(game), 999);
    assert_string_equal(saved_items(game, "Ana", "bag"), "leaf");
    cancel(ana);
    assert_true(is_free(ana));
    game_free(game);
}

#define FOUR LEAF "," LEAF "," LEAF "," LEAF ","

TEST(a_long_list_has_pages_and_a_name_is_only_text)
{
    Game *game = with_money(
        game_of(STALL("sells: [" FOUR FOUR FOUR "{item: 'odd one', price: 2}]"),
                {"items/odd.json", "[{id: 'odd one', item_name: 'Tea, |money,9| {hot}'}]"}),
        2);
    Guest *ana = customer(game, "Ana");
    pick(ana, "More...");
    assert_string_equal(box_of(ana)->choices.items[0], "Tea, /money,9/ (hot) (2)");
    assert_int_equal(saved_money(game), 2);
    choose(ana, 0);
    assert_string_equal(saved_items(game, "Ana", "bag"), "odd one");
    game_free(game);
}

TEST(check_names_the_place_of_each_mistake)
{
    TextBuffer out = {0};
    const char *faults = faults_of(
        &out,
        STALL("sells: [{item: 'laef', price: 1}, {item: 'leaf'}, {item: 'MoneySmall', price: 1},"
              " {item: 'leaf', price: 1, stock: 1}, {item: 'leaf', price: 1, when: 'FLAGG 1'},"
              " {item: 'leaf', price: 1, stock: 1, sold: 0}, {item: 'acorn', price: 1, cuont: 2}],"
              " buys: [{item: 'acorn', price: 2}], poor: '|monye,1|'"));
    static const char *const EXPECTED[] = {
        "sells[0].item",  "\"price\"",        "a shop cannot trade in it",
        "sells[3].stock", "sells[4].when",    "sells[5].sold",
        "cuont",          "money is endless", "stall.poor"};
    for (size_t i = 0; i < COUNT_OF(EXPECTED); i++)
        if (!strstr(faults, EXPECTED[i]))
            fail_msg("no %s in %s", EXPECTED[i], faults);
    ARRAY_FREE(out);
    assert_string_equal(faults_of(&out, STALL("sells: [" LEAF "], buys: [" LEAF "]")), "");
    ARRAY_FREE(out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(payment_and_goods_are_saved_together_whenever_the_server_dies),
        cmocka_unit_test(two_buyers_with_five_coins_get_one_leaf),
        cmocka_unit_test(a_buyer_is_not_called_poor_for_what_a_partner_spends_afterwards),
        cmocka_unit_test(a_full_bag_is_never_charged),
        cmocka_unit_test(stock_is_the_partys_and_a_condition_withholds_goods),
        cmocka_unit_test(selling_needs_the_item_and_room_in_the_purse),
        cmocka_unit_test(a_long_list_has_pages_and_a_name_is_only_text),
        cmocka_unit_test(check_names_the_place_of_each_mistake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
