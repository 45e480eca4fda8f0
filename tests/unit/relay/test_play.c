/* Play in foul weather feels local, and everyone ends up in the same world. */
#include "tests/unit/relay/outing.h"

enum { SEEDS = 8, SECOND = SB_FRAMES_PER_SECOND };

TEST(input_is_answered_in_the_same_frame)
{
    Outing *outing = outing_open(FOUL_WEATHER, 1);
    Player *ada = outing_join(outing, 0, "Ada");
    SbVec before = sb_self(ada->client)->position;
    sb_set_input(ada->client, 1, 0, SB_BUTTON_JUMP);
    outing_run(outing, 1);

    const SbSelf *self = sb_self(ada->client);
    assert_true(self->position.x > before.x && self->position.y > before.y);
    assert_float_equal(distance(self->server_position, before), 0, 0);
    assert_int_equal(ada->heard[SB_EVENT_OWN_JUMP], 1);
    const SbEntity *own = sb_find_entity(ada->client, sb_session(ada->client)->entity);
    assert_float_equal(distance(own->position, self->position), 0, 0);
    assert_int_equal(own->pose, SB_POSE_RISE);
    outing_close(outing);
}

static void hold(Outing *outing, Player *player, float x, float z, uint32_t buttons, int frames)
{
    sb_set_input(player->client, x, z, buttons);
    outing_run(outing, frames);
    sb_set_input(player->client, 0, 0, 0);
}

static void walk_jump_and_spring(uint64_t seed)
{
    Outing *outing = outing_open(FOUL_WEATHER, seed);
    Player *ada = outing_join(outing, 0, "Ada");
    assert_int_equal(outing_walk(outing, ada, 6, -12), SB_WALK_ARRIVED);
    for (int i = 0; i < 6; i++) {
        hold(outing, ada, i % 2 ? -1 : 1, 0, SB_BUTTON_JUMP, SECOND);
        outing_run(outing, 1);
    }
    assert_int_equal(ada->heard[SB_EVENT_OWN_JUMP], 6);
    assert_int_equal(ada->heard[SB_EVENT_OWN_LANDING], 6);

    sb_walk_to(ada->client, 0, -6);
    AWAIT(outing, ada->heard[SB_EVENT_OWN_SPRING] == 1);
    assert_int_equal(ada->heard[SB_EVENT_SPRING], 0);
    hold(outing, ada, 0, 1, 0, SECOND);
    assert_int_equal(outing_walk(outing, ada, 0, 8), SB_WALK_SPRING);
    outing_run(outing, 4 * SECOND);

    assert_float_equal(distance(sb_self(ada->client)->position, (SbVec){0, 4, 15.5F}), 0, 0.001);
    assert_int_equal(ada->heard[SB_EVENT_OWN_SPRING], 2);
    assert_int_equal(ada->heard[SB_EVENT_SPRING], 2);
    const SbStats *stats = sb_stats(ada->client);
    assert_int_equal(stats->corrections, 0);
    assert_float_equal(stats->round_trip, 0.18, 0.06);
    assert_float_equal(stats->loss, 0.12, 0.08);
    outing_close(outing);
}

TEST(walking_jumping_and_both_springs_need_no_correction)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        walk_jump_and_spring(seed);
}

static void assert_same_world(SbClient *a, SbClient *b)
{
    size_t i = 0;
    for (const SbEntity *entity; (entity = sb_entity_at(a, i)); i++) {
        const SbEntity *other = sb_entity_at(b, i);
        assert_non_null(other);
        assert_int_equal(entity->id, other->id);
        assert_int_equal(entity->pose, other->pose);
        assert_true(distance(entity->position, other->position) < 0.03F);
    }
    assert_null(sb_entity_at(b, i));
    for (i = 0; sb_member_at(a, i); i++)
        assert_string_equal(sb_member_at(a, i)->player, sb_member_at(b, i)->player);
    assert_null(sb_member_at(b, i));
    assert_int_equal(sb_money(a), sb_money(b));
    assert_int_equal(sb_flag(a, 12), sb_flag(b, 12));
    assert_float_equal(distance(sb_self(b)->position, sb_self(b)->server_position), 0, 0.001);
}

static void converge(uint64_t seed)
{
    enum { PARTY = 4, SYNCS = 200 };
    static const char *const NAMES[] = {"Ada", "Bo", "Cy", "Di"};
    Outing *outing = outing_open(FOUL_WEATHER, seed);
    Player *party = outing->players;
    for (int i = 0; i < PARTY; i++)
        outing_join(outing, i, NAMES[i]);
    for (int i = 0; i < PARTY; i++)
        sb_walk_to(party[i].client, 12 + (float)i, 0); /* a race over two coins */
    for (int32_t sync = 1; sync <= SYNCS; sync++) {
        sb_sync(party[0].client, sync);
        outing_run(outing, 1);
    }
    Player *late = outing_join(outing, PARTY, "Late");
    outing_run(outing, 10 * SECOND);

    assert_int_equal(party[0].last_sync, SYNCS);
    assert_int_equal(sb_money(late->client), 6);
    assert_true(sb_member_at(late->client, PARTY)->own);
    for (int i = 0; i < PARTY; i++) {
        assert_same_world(late->client, party[i].client);
        assert_int_equal(party[i].heard[SB_EVENT_COLLECTED], 2);
        assert_int_equal(party[i].heard[SB_EVENT_PLAYER_JOINED], PARTY);
        assert_int_equal(party[i].heard[SB_EVENT_RECONNECTING], 0);
    }
    assert_int_equal(outing->relay.oversized, 0);

    sb_leave(late->client);
    AWAIT(outing, !sb_member_at(party[0].client, PARTY));
    outing_close(outing);
}

TEST(everyone_converges_and_hears_each_event_once)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        converge(seed);
}

/* With waits that double without end, about one seed in twenty takes longer. */
TEST(losses_in_a_row_do_not_hold_events_up_for_long)
{
    enum { MANY_SEEDS = 64, SYNCS = 200, LONGEST_WAIT = 5 * SECOND / 2 };
    for (uint64_t seed = 1; seed <= MANY_SEEDS; seed++) {
        Outing *outing = outing_open(FOUL_WEATHER, seed);
        Player *ada = outing_join(outing, 0, "Ada");
        for (int32_t frame = 1; frame <= SYNCS + LONGEST_WAIT; frame++) {
            if (frame <= SYNCS)
                sb_sync(ada->client, frame);
            outing_run(outing, 1);
            assert_true(ada->last_sync >= frame - LONGEST_WAIT);
        }
        outing_close(outing);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(input_is_answered_in_the_same_frame),
        cmocka_unit_test(walking_jumping_and_both_springs_need_no_correction),
        cmocka_unit_test(everyone_converges_and_hears_each_event_once),
        cmocka_unit_test(losses_in_a_row_do_not_hold_events_up_for_long),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
