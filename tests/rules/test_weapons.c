#include "server/sim/features/health/vitals.h"
#include "tests/rules/gear.h"

static void attack(Guest *guest)
{
    ask(guest, (Request){.type = REQUEST_ATTACK});
}

static void attack_and_wait(Guest *guest)
{
    attack(guest);
    run(guest->game, 31);
}

static int damage_to(const Guest *guest, int row)
{
    return 100 - seen_placed(guest, row)->health;
}

static const EntityInfo *seen_arrow(const Guest *guest)
{
    ARRAY_EACH (const EntityInfo, entity, guest->entities)
        if (text_equal(entity->item, "arrow"))
            return entity;
    return NULL;
}

static Guest *archer(Game *game, int arrows, const char *material)
{
    Guest *ana = join(game, "Ana");
    put_on(ana, "bow", NULL);
    give_made_of(ana, "arrow", arrows, material);
    return ana;
}

TEST(a_swing_hits_each_actor_in_front_once_and_no_partner)
{
    Game *game = gear_game("", "dummy,-0.4,1\ndummy,0.4,1\ndummy,0,-1.5\ndummy,0,4\n");
    Guest *ana = join(game, "Ana"), *ben = join(game, "Ben");
    put(ben, 0, 0, 1);
    put_on(ana, "axe", "iron");
    attack_and_wait(ana);
    for (int row = 0; row < 4; row++)
        assert_int_equal(damage_to(ben, row), row < 2 ? 5 : 0);
    assert_int_equal(vitals_of(player_of(ben))->health, 10);
    assert_string_equal(last_cue(ben, "swing")->cue.text, "axe");
    assert_int_equal(saved_durability(ana, "weapon"), 3);
    game_free(game);
}

TEST(a_weapon_wears_only_when_it_hits_and_its_last_blow_counts)
{
    Game *game = gear_game("", "dummy,0,6\n");
    Guest *ana = join(game, "Ana");
    put_on(ana, "axe", NULL);
    attack_and_wait(ana);
    assert_int_equal(saved_durability(ana, "weapon"), 3);
    put(ana, 0, 0, 5);
    for (int i = 0; i < 4; i++)
        attack_and_wait(ana);
    assert_int_equal(damage_to(ana, 0), 6);
    assert_int_equal(ledger_change(game, "axe", "broke"), -1);
    assert_string_equal(last_refusal(ana), "no_weapon");
    game_free(game);
}

TEST(attacks_are_declined_too_soon_or_paused)
{
    Game *game = gear_game("", "dummy,0,1\n");
    Guest *ana = join(game, "Ana");
    put_on(ana, "axe", "iron");
    for (int frame = 0; frame <= 30; frame++)
        attack(ana);
    assert_int_equal(count_cues(ana, "swing"), 1);
    assert_string_equal(last_refusal(ana), "too_soon");
    attack_and_wait(ana);
    ask(ana, (Request){REQUEST_PAUSE, .pause = true});
    attack(ana);
    assert_string_equal(last_refusal(ana), "paused");
    assert_int_equal(damage_to(ana, 0), 10);
    game_free(game);
}

TEST(an_arrow_passes_a_partner_and_hurts_one_actor)
{
    Game *game = gear_game("", "dummy,0,8\ndummy,0,8\ndummy,0,10\n");
    Guest *ana = archer(game, 1, "iron"), *ben = join(game, "Ben");
    put(ben, 0, 0, 3);
    attack(ana);
    assert_int_equal(seen_arrow(ben)->kind, ENTITY_ARROW);
    assert_string_equal(seen_arrow(ben)->color, "#8899aa");
    run(game, 31);
    assert_null(seen_arrow(ben));
    assert_int_equal(damage_to(ben, 0) + damage_to(ben, 1), 1 + 2 + 3);
    assert_int_equal(damage_to(ben, 2), 0);
    assert_int_equal(vitals_of(player_of(ben))->health, 10);
    assert_string_equal(last_cue(ben, "hit_sound")->cue.text, "thock");
    assert_string_equal(last_cue(ben, "hit_effect")->cue.text, "chips");
    assert_int_equal(ledger_change(game, "arrow", "shoot"), -1);

    attack(ana);
    assert_string_equal(last_refusal(ana), "no_arrows");
    assert_int_equal(saved_durability(ana, "weapon"), 39);
    game_free(game);
}

TEST(nothing_is_thin_enough_to_be_missed)
{
    Game *game = gear_game("{min: [8, 0, 5], max: [12, 3, 5.01]},", "sheet,0,5\nsheet,10,5.02\n");
    Guest *ana = archer(game, 20, NULL);
    for (int shot = 0; shot < 20; shot++) {
        put(ana, shot < 10 ? 0 : 10, 0, 0.043 * (shot % 10));
        attack_and_wait(ana);
    }
    assert_int_equal(count_cues(ana, "arrow_hit"), 20);
    assert_int_equal(damage_to(ana, 0), 30);
    assert_int_equal(damage_to(ana, 1), 0);
    game_free(game);
}

TEST(an_arrow_follows_the_facing_for_its_life_time)
{
    Game *game = gear_game("", "dummy,14,0\n");
    Guest *ana = archer(game, 1, NULL);
    player_of(ana)->body.facing = 8;
    attack(ana);
    run(game, 28);
    assert_near(seen_arrow(ana)->position, 11.6, (double)STEP_HEIGHT / UNIT, 0);
    run(game, 1);
    assert_null(seen_arrow(ana));
    assert_int_equal(damage_to(ana, 0), 0);
    game_free(game);
}

TEST(an_arrow_goes_with_its_archer_even_if_the_seat_is_taken_again)
{
    Game *game = gear_game("", "dummy,0,10\n");
    Guest *ana = archer(game, 1, NULL), *ben = join(game, "Ben");
    attack(ana);
    leave(ana);
    join(game, "Cy");
    assert_null(seen_arrow(ben));
    run(game, 30);
    assert_int_equal(damage_to(ben, 0), 0);
    game_free(game);
}

TEST(a_point_blank_shot_defeats_an_actor)
{
    Game *game = gear_game("", "vase,0,0.3\n");
    Guest *ana = archer(game, 1, NULL);
    attack(ana);
    assert_string_equal(last_cue(ana, "defeated")->cue.text, "Ana");
    assert_null(seen_arrow(ana));
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_swing_hits_each_actor_in_front_once_and_no_partner),
        cmocka_unit_test(a_weapon_wears_only_when_it_hits_and_its_last_blow_counts),
        cmocka_unit_test(attacks_are_declined_too_soon_or_paused),
        cmocka_unit_test(an_arrow_passes_a_partner_and_hurts_one_actor),
        cmocka_unit_test(nothing_is_thin_enough_to_be_missed),
        cmocka_unit_test(an_arrow_follows_the_facing_for_its_life_time),
        cmocka_unit_test(an_arrow_goes_with_its_archer_even_if_the_seat_is_taken_again),
        cmocka_unit_test(a_point_blank_shot_defeats_an_actor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
