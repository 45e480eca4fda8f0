/* Each corrected rule: as it is now, and as a recording of the first release replays it. */
#include "server/sim/core/player.h"
#include "server/sim/session.h"
#include "tests/rules/haunt.h"

#define GEAR                                                                                     \
    {                                                                                            \
        "items/gear.json", "[{id: 'sword', class: 'weapon'}, {id: 'box', class: 'chest'}, {id: " \
                           "'pouch', class: 'bag'}]"                                             \
    }

static Guest *join_under(Game *game, int32_t rules)
{
    session_use_rules(game->session, rules);
    return join(game, "Ana");
}

/* Starts the script within the next step, so that what it tells is delivered. */
static void play(Guest *guest, const char *script)
{
    outbox_begin(&guest->game->session->outbox);
    run_script(guest, script);
    run(guest->game, 1);
}

static int32_t last_color(const Guest *guest)
{
    const DialogueBox *box = &last_event(guest, EVENT_DIALOGUE)->dialogue;
    return box->spans.items[box->spans.count - 1].color;
}

TEST(blank_and_redirects_reset_the_colour_unless_they_keep_the_box)
{
    const struct {
        const char *script;
        int32_t color;
    } CASES[] = {{"|color,1|a|blank|b", 0},
                 {"|color,1|a|goto,b|", 0},
                 {"|color,1|a|goto,random,b|", 0},
                 {"|color,1|a|checkflag,1,b|", 0},
                 {"|color,1|a|goto,b,keep|", 1}};
    for (int32_t rules = FIRST_RULES; rules <= CURRENT_RULES; rules++) {
        for (size_t i = 0; i < COUNT_OF(CASES); i++) {
            Game *game = game_of({"maps/field.json", "{solids: [" FLOOR "], lines: {b: 'b'}}"});
            Guest *ana = join_under(game, rules);
            play(ana, CASES[i].script);
            assert_int_equal(last_color(ana), rules == FIRST_RULES ? 1 : CASES[i].color);
            game_free(game);
        }
    }
}

TEST(money_of_the_key_type_cancels_abilities)
{
    for (int32_t rules = FIRST_RULES; rules <= CURRENT_RULES; rules++) {
        Game *game =
            game_with("{type: 'item', item: 'MoneySmall', position: [3, 0, 0]},"
                      "{type: 'item', item: 'MoneySmall', item_type: 'key', position: [6, 0, 0]}");
        Guest *ana = join_under(game, rules);
        hold(ana, FULL_STICK, 0, 0);
        run_until(game, saved_money(game) == 1);
        assert_true(player_is_ready(player_of(ana)));
        run_until(game, saved_money(game) == 2);
        assert_int_equal(player_is_ready(player_of(ana)), rules == FIRST_RULES);
        game_free(game);
    }
}

static void assert_has_sword(Guest *guest, bool by_command, bool by_query)
{
    play(guest, "|checkhas,sword,no|yes");
    assert_string_equal(box_text(guest), by_command ? "yes" : "no");
    confirm(guest);
    play(guest, "|checkquery,no,!HAS_ITEM sword|yes");
    assert_string_equal(box_text(guest), by_query ? "yes" : "no");
    confirm(guest);
}

static Game *game_with_sword_in(const char *player, const char *container)
{
    static const ItemStack SWORD = {"sword", .count = 1}, POUCH = {"pouch", 1, .contents = "bag:1"};
    Game *game = game_of(GEAR, {"maps/field.json", "{solids: [" FLOOR "], lines: {no: 'no'}}"});
    restart_with(game, (SaveRecord){RECORD_CONTAINER, .container = {"Ana", "bag", {&POUCH, 1}}});
    restart_with(game,
                 (SaveRecord){RECORD_CONTAINER, .container = {player, container, {&SWORD, 1}}});
    return game;
}

TEST(scripts_and_queries_agree_on_what_a_player_carries)
{
    const struct {
        const char *player, *container;
        bool carried, first_query;
    } CASES[] = {{"Ana", "weapon", true, true},
                 {NULL, "bag:1", true, true},
                 {NULL, "field/box", false, true},
                 {NULL, "storage", false, false},
                 {"Ben", "weapon", true, false}}; /* who is away */
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Game *game = game_with_sword_in(CASES[i].player, CASES[i].container);
        assert_has_sword(join_under(game, FIRST_RULES), false, CASES[i].first_query);
        restart(game);
        Guest *ana = join(game, "Ana");
        assert_has_sword(ana, CASES[i].carried, CASES[i].carried);
        play(ana, "|removeitem,0,sword|");
        assert_string_equal(saved_items(game, CASES[i].player, CASES[i].container),
                            CASES[i].carried ? "" : "sword");
        game_free(game);
    }
}

static Game *game_with_spring_and(const char *rows)
{
    return game_of({"world.json",
                    "{format: 1, start: {map: 'field', position: [0, 0, 0]}, actors: {"
                    "butler: {speed: 3}, rat: {speed: 3, hostile: true, sight: 30}, bat: {speed: "
                    "3, flies: true}}}"},
                   {"maps/field.json", "{scale: 1, solids: [" FLOOR
                                       "], entities: [{type: 'spring', position: [10, 0, 0]}]}"},
                   {"maps/field/characterinfo.csv", rows}, PATH_FILE("a", "14,0,0\n4,0,0\n"));
}

TEST(a_straight_spring_launches_an_actor_that_patrols_or_chases)
{
    const char *const ROWS[] = {"name,pos_x,path_name\nbutler,14,a\n", "name,pos_x\nrat,14\n",
                                "name,pos_x,path_name\nbat,14,a\n"};
    for (int32_t rules = FIRST_RULES; rules <= CURRENT_RULES; rules++) {
        for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
            Game *game = game_with_spring_and(ROWS[i]);
            Guest *ana = join_under(game, rules);
            int32_t highest = 0;
            run_until(game, (highest = clamp_int(actor_at(ana, 1)->position.y, highest, INT32_MAX),
                             actor_at(ana, 1)->position.x < 5 * UNIT));
            bool launched = rules != FIRST_RULES && i < 2;
            assert_int_equal(highest > UNIT, launched);
            assert_int_equal(count_events(ana, EVENT_SPRING) > 0, launched);
            assert_int_equal(actor_at(ana, 1)->position.y, 0);
            game_free(game);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blank_and_redirects_reset_the_colour_unless_they_keep_the_box),
        cmocka_unit_test(money_of_the_key_type_cancels_abilities),
        cmocka_unit_test(scripts_and_queries_agree_on_what_a_player_carries),
        cmocka_unit_test(a_straight_spring_launches_an_actor_that_patrols_or_chases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
