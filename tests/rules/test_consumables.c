#include "protocol/model/stamina.h"
#include "server/sim/features/health/vitals.h"
#include "server/sim/session.h"
#include "tests/rules/gear.h"

static const PlayerRecord *record_of(const Guest *guest)
{
    return &saved(guest->game, (SaveRecord){RECORD_PLAYER, .player.name = guest->name})->player;
}

TEST(stamina_is_spent_only_if_there_is_enough)
{
    Game *game = gear_game("", "");
    Player *ana = player_of(join(game, "Ana"));
    assert_int_equal(vitals_stamina(ana), 100);
    assert_true(vitals_spend_stamina(ana, 70));
    assert_false(vitals_spend_stamina(ana, 31));
    assert_int_equal(vitals_stamina(ana), 30);
    assert_true(vitals_spend_stamina(ana, 30));
    assert_true(vitals_spend_stamina(ana, 0));
    assert_int_equal(vitals_stamina(ana), 0);
    game_free(game);
}

TEST(stamina_comes_back_without_a_write_and_a_client_can_follow_it)
{
    Game *game = gear_game("", "");
    Guest *ana = join(game, "Ana");
    run(game, 100); /* resting at full banks nothing */
    vitals_spend_stamina(player_of(ana), 10);
    run(game, 1);
    int64_t written = game->saved_frame;
    for (int frame = 1; frame < 400; frame++, run(game, 1)) {
        int expected = frame < 300 ? 90 + frame / 30 : 100;
        assert_int_equal(vitals_stamina(player_of(ana)), expected);
        assert_int_equal(stamina_at(session_frame(game->session), record_of(ana)->rested_at,
                                    record_of(ana)->max_stamina),
                         expected);
    }
    assert_int_equal(game->saved_frame, written);
    game_free(game);
}

TEST(a_restart_neither_refills_nor_drains_stamina)
{
    Game *game = gear_game("", "");
    vitals_spend_stamina(player_of(join(game, "Ana")), 40);
    run(game, 1);
    restart(game);
    Guest *ana = join(game, "Ana");
    assert_int_equal(vitals_stamina(player_of(ana)), 60);

    PlayerRecord edited = *record_of(ana);
    edited.rested_at = INT64_MAX;
    restart_with(game, (SaveRecord){RECORD_PLAYER, .player = edited});
    join(game, "Ana");
    run(game, 30);
    assert_int_equal(vitals_stamina(player_of(ana)), 1);
    game_free(game);
}

TEST(the_world_sets_full_stamina)
{
    Game *game = game_of({"world.json", "{format: 1, player: {stamina: 7},"
                                        " start: {map: 'field', position: [0, 0, 0]}}"},
                         {"maps/field.json", "{solids: [" FLOOR "]}"});
    assert_int_equal(vitals_stamina(player_of(join(game, "Ana"))), 7);
    game_free(game);
}

TEST(food_restores_both_and_is_heard_by_partners)
{
    Game *game = gear_game("", "");
    Guest *ana = join(game, "Ana"), *ben = join(game, "Ben");
    give(ana, "stew", 3);
    vitals_hurt(player_of(ana), 5);
    vitals_spend_stamina(player_of(ana), 25);
    use_in_bag(ana, "stew");
    assert_int_equal(record_of(ana)->health, 8);
    assert_int_equal(vitals_stamina(player_of(ana)), 95);
    assert_string_equal(last_cue(ben, "consume_sound")->cue.text, "slurp");
    assert_string_equal(last_cue(ben, "consume_effect")->cue.text, "steam");

    use_in_bag(ana, "stew");
    assert_int_equal(record_of(ana)->health, 10);
    assert_int_equal(last_cue(ana, "refreshed")->cue.value, 5);
    assert_int_equal(vitals_stamina(player_of(ana)), 100);
    assert_string_equal(saved_items(game, "Ana", "bag"), "stew");
    assert_int_equal(ledger_change(game, "stew", "consume"), -2);
    game_free(game);
}

TEST(a_potion_that_would_do_nothing_is_kept)
{
    Game *game = gear_game("", "");
    Guest *ana = join(game, "Ana");
    give(ana, "tonic", 1);
    vitals_spend_stamina(player_of(ana), 50);
    use_in_bag(ana, "tonic");
    assert_string_equal(last_refusal(ana), "no_effect");
    assert_string_equal(saved_items(game, "Ana", "bag"), "tonic");

    vitals_hurt(player_of(ana), 6);
    use_in_bag(ana, "tonic");
    assert_int_equal(record_of(ana)->health, 8);
    assert_string_equal(saved_items(game, "Ana", "bag"), "");
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stamina_is_spent_only_if_there_is_enough),
        cmocka_unit_test(stamina_comes_back_without_a_write_and_a_client_can_follow_it),
        cmocka_unit_test(a_restart_neither_refills_nor_drains_stamina),
        cmocka_unit_test(the_world_sets_full_stamina),
        cmocka_unit_test(food_restores_both_and_is_heard_by_partners),
        cmocka_unit_test(a_potion_that_would_do_nothing_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
