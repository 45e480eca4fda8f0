/* Format 2's safer defaults, and what `check` says of their absence in format 1. */
#include <string.h>

#include "tests/rules/goods.h"

#define WORLD(keys)                                                        \
    {                                                                      \
        "world.json", "{start: {map: 'field'}, sizes: {bag: 1}, " keys "}" \
    }
#define MAP(keys)                                            \
    {                                                        \
        "maps/field.json", "{solids: [" FLOOR "], " keys "}" \
    }
#define COIN \
    "entities: [{type: 'item', item: 'MoneySmall', position: [0, 0, 0], activationflag: 400}]"
#define SAYS(script) "entities: [{type: 'npc', position: [0, 0, 1.5], says: " script "}]"

TEST(no_flag_is_special_unless_the_world_asks)
{
    const struct {
        WorldFile world;
        int money;
        bool warns;
    } cases[] = {{WORLD("format: 1"), 2, true},
                 {WORLD("format: 1, slots: {cleared_on_load: 400}"), 2, false},
                 {WORLD("format: 2"), 1, false},
                 {WORLD("format: 2, slots: {bugfables: true}"), 2, false}};
    TextBuffer out = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Game *game = game_of(cases[i].world, MAP(COIN));
        for (int logins = 0; logins < 2; logins++) {
            join(game, "Ana");
            run(game, 5);
            restart(game);
        }
        assert_int_equal(saved_money(game), cases[i].money);
        assert_int_equal(strstr(faults_of(&out, cases[i].world, MAP(COIN)), "flag 400") != NULL,
                         cases[i].warns);
        game_free(game);
    }
    assert_non_null(strstr(faults_of(&out, MAP(SAYS("'|flag,41,true|'"))), "takes away throwing"));
    ARRAY_FREE(out);
}

TEST(a_gift_that_does_not_fit_is_lost_only_in_format_1)
{
    const WorldFile worlds[] = {WORLD("format: 1"), WORLD("format: 2")};
    const WorldFile map = MAP(SAYS("'|giveitem,0,acorn|'"));
    TextBuffer out = {0};
    for (size_t safe = 0; safe <= 1; safe++) {
        Game *game = game_of(worlds[safe], map);
        Guest *ana = join(game, "Ana");
        give(ana, "leaf", 1);
        attempt_interact(ana);
        assert_string_equal(saved_items(game, "Ana", "bag"), safe ? "leaf,acorn" : "leaf");
        assert_int_equal(strstr(faults_of(&out, worlds[safe], map), "is lost") == NULL, safe);
        game_free(game);
    }
    assert_string_equal(faults_of(&out, MAP("lines: {a: '|checkinvqtd,0,full,no||goto,b|',"
                                            " b: '|giveitem,0,acorn|', no: '|giveitem,1,key|'}")),
                        "");
    ARRAY_FREE(out);
}

TEST(a_list_of_texts_does_not_run_together_in_format_2)
{
    const struct {
        WorldFile world, map;
        const char *shown;
    } cases[] = {
        {WORLD("format: 1"), MAP(SAYS("['Hello.', 'Well?']")), "Hello.Well?"},
        {WORLD("format: 2"), MAP(SAYS("['Hello.', 'Well? ', 'Go.']")), "Hello. Well? Go."},
        {WORLD("format: 2"), MAP(SAYS("['|flag,1,', 'true|', 'Hi', '|name|', '!']")), "Hi Ana!"},
        {WORLD("format: 2"), MAP(SAYS("['A.', '|color,1|', 'B.|line|', 'C.']")), "A. B.\nC."},
        {WORLD("format: 2"), MAP(SAYS("['はい。', 'いいえ。']")), "はい。いいえ。"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Game *game = game_of(cases[i].world, cases[i].map);
        Guest *ana = join(game, "Ana");
        attempt_interact(ana);
        assert_string_equal(box_text(ana), cases[i].shown);
        game_free(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_flag_is_special_unless_the_world_asks),
        cmocka_unit_test(a_gift_that_does_not_fit_is_lost_only_in_format_1),
        cmocka_unit_test(a_list_of_texts_does_not_run_together_in_format_2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
