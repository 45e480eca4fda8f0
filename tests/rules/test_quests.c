/* The quest log, and pings. */
#include <string.h>

#include "tests/rules/game.h"

#define WORLD(quests)                                                 \
    {                                                                 \
        "world.json", "{start: {map: 'field'}, quests: [" quests "]}" \
    }
#define FIELD_OF(script)                                                    \
    {                                                                       \
        "maps/field.json", "{solids: [" FLOOR "], entities: [{type: 'npc'," \
                           " position: [1, 0, 0], says: '" script "'}]}"    \
    }

static const QuestInfo *latest(const Guest *guest)
{
    return &last_event(guest, EVENT_QUEST)->quest;
}

TEST(a_quest_opens_advances_and_ends_for_the_whole_party)
{
    Game *game = game_of(
        WORLD("{title: 'Tea', when: 'FLAG 1', done: 'FLAG 2', text: 'Find a leaf.',"
              " steps: [{when: 'HAS_ITEM leaf', text: 'Bring it.'}], done_text: 'Drunk.'}"),
        FIELD_OF(
            "Hi|next||flag,1,true|a|next||additem,0,leaf|b|next||money,1|c|next||flag,2,true|"));
    Guest *ben = join(game, "Ben");
    Guest *ana = join(game, "Ana");
    press(ana, BUTTON_INTERACT);
    assert_int_equal(count_events(ben, EVENT_QUEST), 0);
    confirm(ana);
    assert_string_equal(latest(ben)->text, "Find a leaf.");
    assert_true(latest(ben)->state == QUEST_OPEN && !latest(ben)->recap);
    confirm(ana);
    assert_string_equal(latest(ben)->text, "Bring it.");
    confirm(ana);
    confirm(ana);
    assert_int_equal(count_events(ben, EVENT_QUEST), 3);
    assert_string_equal(latest(ben)->text, "Drunk.");
    restart(game);
    Guest *cy = join(game, "Cy");
    assert_true(latest(cy)->state == QUEST_DONE && latest(cy)->recap);
    assert_string_equal(latest(cy)->id, "Tea");
    game_free(game);
}

TEST(a_quest_that_is_hidden_again_gives_nothing_away)
{
    Game *game = game_of(WORLD("{id: 'q', title: 'Tea', when: '!FLAG 1', done: 'FLAG 2'}"),
                         FIELD_OF("|flag,1,true|"));
    Guest *ana = join(game, "Ana");
    assert_int_equal(latest(ana)->state, QUEST_OPEN);
    press(ana, BUTTON_INTERACT);
    assert_true(latest(ana)->state == QUEST_HIDDEN && !latest(ana)->title);
    game_free(game);
}

TEST(check_refuses_quests_that_could_not_be_kept_up_to_date)
{
    TextBuffer out = {0};
    const char *faults =
        faults_of(&out, FIELD_OF("Hi"),
                  WORLD("{title: 'A', done: 'RANDOM 0.5'}, {title: 'A', done: 'HAS_ITEM laef'},"
                        "{title: 'B', done: 'TRUE', steps: [{when: 'FLAGVAR 0 1', text: 'x'}]},"
                        "{title: 'C'}, {title: 'D', done: 'PRESSED p'}"));
    static const char *const EXPECTED[] = {"quests[0].done", "already a quest \"A\"",
                                           "laef",           "quests[2].steps[0].when",
                                           "quests[3]",      "quests[4].done"};
    for (size_t i = 0; i < COUNT_OF(EXPECTED); i++)
        if (!strstr(faults, EXPECTED[i]))
            fail_msg("no %s in %s", EXPECTED[i], faults);
    ARRAY_FREE(out);
}

TEST(a_ping_reaches_the_party_within_its_reach_and_rate)
{
    Game *game = game_with("");
    Guest *ana = join(game, "Ana");
    Guest *ben = join(game, "Ben");
    ask(ana, (Request){REQUEST_PING, .ping = {INT32_MIN, 0, INT32_MAX}});
    assert_string_equal(last_event(ana, EVENT_DECLINED)->declined.reason, "too_far");
    Request ping = {REQUEST_PING, .ping = units(3, 0, 4)};
    for (int i = 0; i < 5; i++)
        ask(ana, ping);
    assert_int_equal(count_events(ben, EVENT_PING), 3);
    assert_string_equal(last_event(ana, EVENT_DECLINED)->declined.reason, "too_fast");
    assert_string_equal(last_event(ben, EVENT_PING)->ping.map, "field");
    assert_near(last_event(ben, EVENT_PING)->ping.position, 3, 0, 4);
    run(game, 120);
    ask(ana, ping);
    ask(ana, ping);
    assert_int_equal(count_events(ben, EVENT_PING), 4);
    assert_int_equal(count_events(ben, EVENT_DECLINED), 0);
    game_free(game);
}

TEST(a_quest_hears_of_what_a_rule_does)
{
    Game *game = game_of(
        WORLD("{title: 'Stand', done: 'FLAG 1'}"),
        {"maps/field.json",
         "{solids: [" FLOOR "], entities: [{type: 'plate', name: 'p',"
         " position: [4, 0, 0]}], rules: [{when: 'PRESSED p', do: '|flag,1,true||shake|'}]}"});
    Guest *ana = join(game, "Ana");
    walk_to(ana, 4, 0);
    assert_int_equal(latest(ana)->state, QUEST_DONE);
    assert_int_equal(count_cues(ana, "shake"), 1);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quest_opens_advances_and_ends_for_the_whole_party),
        cmocka_unit_test(a_quest_that_is_hidden_again_gives_nothing_away),
        cmocka_unit_test(check_refuses_quests_that_could_not_be_kept_up_to_date),
        cmocka_unit_test(a_ping_reaches_the_party_within_its_reach_and_rate),
        cmocka_unit_test(a_quest_hears_of_what_a_rule_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
