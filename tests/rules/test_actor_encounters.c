/* Talking to actors, fighting them, and the players' health. */
#include "server/sim/features/health/vitals.h"
#include "tests/rules/haunt.h"

#define AT "name,pos_x,pos_z,room_no,item_table\n"
#define FIVE(item) item "," item "," item "," item "," item
#define NOTHING FIVE("nothing") "," FIVE("nothing")
/* Row 1 is all leaves. Row 2 is 10 leaves, 5 acorns and 5 of nothing. */
#define DROPS                                                                                   \
    {                                                                                           \
        "maps/field/itemappeartable.csv",                                                       \
            "item0,item1,item2,item3,item4,item5,item6,item7,item8,item9,item10,item11,item12," \
            "item13,"                                                                           \
            "item14,item15,item16,item17,item18,item19\n" NOTHING "," NOTHING                   \
            "\n" FIVE("leaf") "," FIVE("leaf") "," FIVE("leaf") "," FIVE("leaf") "\n" FIVE(     \
                "leaf") "," FIVE("nothing") "," FIVE("leaf") "," FIVE("acorn") "\n"             \
    }

static int saved_health(const Guest *guest)
{
    return saved(guest->game, (SaveRecord){RECORD_PLAYER, .player.name = guest->name})
        ->player.health;
}

static int count_items(const Guest *guest, const char *item)
{
    int count = 0;
    ARRAY_EACH (const EntityInfo, entity, guest->entities)
        count += text_equal(entity->item, item);
    return count;
}

TEST(an_actor_stops_while_it_is_talked_to)
{
    Game *game = game_of(HAUNT_FILES("name,path_name,room_no\nbutler,a,1\n"),
                         PATH_FILE("a", "0,0,0\n9,0,0\n"));
    Guest *ana = join(game, "Ana");
    run_until(game, actor_at(ana, 0)->position.x >= UNIT);
    press(ana, BUTTON_INTERACT);
    assert_string_equal(box_text(ana), "Good evening.");
    run(game, 30);
    assert_int_equal(seen_placed(ana, 0)->marks, MARK_TALKS);
    assert_near(seen_placed(ana, 0)->position, 1, 0, 0);
    assert_int_equal(seen_placed(ana, 0)->facing, 24);
    confirm(ana);
    run_until(game, actor_at(ana, 0)->position.x > 5 * UNIT);
    game_free(game);
}

TEST(candles_and_water_toggle_and_a_strike_puts_out_only_a_candle)
{
    Game *game = game_of(HAUNT_FILES(AT "candle,0,1,1,0\ntap,10,1,1,0\n"));
    Guest *ana = join(game, "Ana");
    strike(ana);
    strike(ana);
    assert_int_equal(seen_placed(ana, 0)->marks, MARK_INERT);
    press(ana, BUTTON_INTERACT);
    assert_int_equal(seen_placed(ana, 0)->marks, 0);
    put(ana, 10, 0, 0);
    run(game, 1);
    assert_int_equal(seen_placed(ana, 1)->marks, MARK_INERT);
    press(ana, BUTTON_INTERACT);
    strike(ana);
    assert_int_equal(seen_placed(ana, 1)->marks, 0);
    game_free(game);
}

TEST(one_throw_hurts_once)
{
    Game *game = game_of(HAUNT_FILES(AT "crate,0,4,1,0\n"));
    Guest *ana = join(game, "Ana");
    press(ana, BUTTON_THROW);
    run(game, 120);
    assert_int_equal(seen_placed(ana, 0)->health, 2);
    assert_string_equal(last_cue(ana, "hurt")->cue.text, "Ana");
    game_free(game);
}

TEST(item_table_drops_once_when_two_land_the_last_blow)
{
    Game *game = game_of(HAUNT_FILES(AT "vase,0,1.5,1,1\n"), DROPS);
    Guest *ana = join(game, "Ana");
    Guest *ben = join(game, "Ben");
    queue_request(ben, (Request){REQUEST_STRIKE, .strike = STRIKE_HORN});
    ask(ana, (Request){REQUEST_STRIKE, .strike = STRIKE_HORN});
    assert_int_equal(count_cues(ana, "defeated"), 1);
    assert_int_equal(count_items(ben, "leaf"), 1);
    put(ana, 15, 0, 15);
    put(ben, 15, 0, 15);
    run(game, 590);
    assert_null(seen_placed(ana, 0));
    assert_int_equal(count_items(ben, "leaf"), 1);
    run(game, 20);
    assert_int_equal(count_items(ben, "leaf"), 0);
    game_free(game);
}

TEST(item_table_columns_are_weights)
{
    TextBuffer rows = {0};
    text_append(&rows, AT);
    for (int i = 0; i < 1000; i++)
        text_append(&rows, "vase,0,1.5,1,2\n");
    Game *game = game_of(HAUNT_FILES(text_of(&rows)), DROPS);
    Guest *ana = join(game, "Ana");
    ask(ana, (Request){REQUEST_STRIKE, .strike = STRIKE_HORN});
    assert_in_range(count_items(ana, "leaf"), 450, 550);
    assert_in_range(count_items(ana, "acorn"), 205, 295);
    ARRAY_FREE(rows);
    game_free(game);
}

TEST(a_hostile_actor_chases_the_nearest_in_its_sight_and_room)
{
    Game *game = game_of(HAUNT_FILES(AT "rat,18,0,1,0\n"));
    Guest *ana = join(game, "Ana");
    Guest *ben = join(game, "Ben");
    put(ben, 22, 0, 0);
    run(game, 30);
    assert_false(actor_at(ana, 0)->awake);
    put(ana, 18, 0, 7);
    put(ben, 18, 0, -5);
    run_until(game, count_cues(ana, "hurt"));
    assert_int_equal(saved_health(ana), 3);
    assert_int_equal(saved_health(ben), 2);
    game_free(game);
}

TEST(a_wall_stops_a_chaser_unless_it_flies)
{
    Game *game = game_of(HAUNT_FILES(AT "rat,-6,0,1,0\nghost,-6,0,1,0\n"));
    Guest *ana = join(game, "Ana");
    run_until(game, count_cues(ana, "hurt"));
    assert_near(seen_placed(ana, 0)->position, -4, 0, 0);
    assert_int_equal(saved_health(ana), 1);
    game_free(game);
}

TEST(players_in_a_menu_or_dialogue_are_not_hurt)
{
    Game *game = game_of(HAUNT_FILES(AT "rat,0,2,1,0\n"));
    Guest *ana = join(game, "Ana");
    ask(ana, (Request){REQUEST_PAUSE, .pause = true});
    Guest *ben = join(game, "Ben");
    run_script(ben, "Hm.");
    Guest *cat = join(game, "Cat");
    run_until(game, saved_health(cat) == 1);
    assert_int_equal(saved_health(ana), 3);
    assert_int_equal(saved_health(ben), 3);
    game_free(game);
}

TEST(at_zero_health_a_player_respawns_and_loses_nothing)
{
    Game *game = game_of(HAUNT_FILES(AT "ghost,15,0,1,0\n"));
    restart_with(game, (SaveRecord){RECORD_MONEY, .money = 7});
    Guest *ana = join(game, "Ana");
    put(ana, 14, 0, 0);
    run_until(game, count_cues(ana, "hurt"));
    run(game, 59);
    assert_int_equal(saved_health(ana), 1);
    run(game, 1);
    assert_int_equal(count_cues(ana, "defeated"), 1);
    assert_near(position_of(ana), 0, 0, 0);
    assert_int_equal(saved_health(ana), 3);
    assert_int_equal(saved_money(game), 7);
    game_free(game);
}

TEST(health_survives_a_restart_and_heals_up_to_its_limit)
{
    Game *game = game_of(HAUNT_FILES(AT "ghost,0,3,1,0\n"));
    Guest *ana = join(game, "Ana");
    run_until(game, count_cues(ana, "hurt"));
    restart(game);
    Player *player = player_of(join(game, "Ana"));
    assert_int_equal(vitals_of(player)->health, 1);
    assert_int_equal(vitals_heal(player, 50), 2);
    run(game, 1);
    assert_int_equal(saved_health(ana), 3);
    game_free(game);
}

TEST(a_pickup_ends_invincibility_unless_it_is_money)
{
    Game *game = game_with("{type: 'item', item: 'MoneySmall', position: [4, 0, 0]},"
                           "{type: 'item', item: 'leaf', position: [8, 0, 0]}");
    Guest *ana = join(game, "Ana");
    assert_int_equal(saved_health(ana), 10);
    assert_true(vitals_hurt(player_of(ana), 1));
    put(ana, 4, 0, 0);
    run_until(game, saved_money(game));
    assert_false(vitals_hurt(player_of(ana), 1));
    put(ana, 8, 0, 0);
    run_until(game, *box_text(ana));
    confirm(ana);
    assert_true(vitals_hurt(player_of(ana), 1));
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_actor_stops_while_it_is_talked_to),
        cmocka_unit_test(candles_and_water_toggle_and_a_strike_puts_out_only_a_candle),
        cmocka_unit_test(one_throw_hurts_once),
        cmocka_unit_test(item_table_drops_once_when_two_land_the_last_blow),
        cmocka_unit_test(item_table_columns_are_weights),
        cmocka_unit_test(a_hostile_actor_chases_the_nearest_in_its_sight_and_room),
        cmocka_unit_test(a_wall_stops_a_chaser_unless_it_flies),
        cmocka_unit_test(players_in_a_menu_or_dialogue_are_not_hurt),
        cmocka_unit_test(at_zero_health_a_player_respawns_and_loses_nothing),
        cmocka_unit_test(health_survives_a_restart_and_heals_up_to_its_limit),
        cmocka_unit_test(a_pickup_ends_invincibility_unless_it_is_money),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
