/* Players who rest cost the server less, and neither see worse nor set off later for it. */
#include <math.h>

#include "tests/unit/relay/outing.h"

/* Eight actors walk its straight and curved paths without stopping. */
static const char YARD[] = "../bench/world";

static Player *join_and_stand(Outing *outing, int index, const char *name, bool rests)
{
    Player *player = outing_join(outing, index, name);
    sb_set_resting(player->client, rests);
    outing_run(outing, 3 * SB_FRAMES_PER_SECOND);
    return player;
}

/* Of all the actors, as two clients show them. */
static float widest_disagreement(const SbClient *one, const SbClient *other)
{
    float widest = 0;
    int actors = 0;
    const SbEntity *entity;
    for (size_t i = 0; (entity = sb_entity_at(one, i)); i++) {
        if (entity->kind != SB_ENTITY_ACTOR)
            continue;
        actors++;
        SbVec seen = sb_find_entity(other, entity->id)->position;
        widest = fmaxf(widest, distance(entity->position, seen));
    }
    assert_int_equal(actors, 8);
    return widest;
}

TEST(a_resting_player_sees_walkers_where_others_do_on_a_third_of_the_snapshots)
{
    Outing *outing = outing_open_in(YARD, (Weather){.delay_ms = 20}, 1);
    const SbClient *resting = join_and_stand(outing, 0, "ada", true)->client;
    const SbClient *watchful = join_and_stand(outing, 1, "bo", false)->client;
    enum { FRAMES = 40 * SB_FRAMES_PER_SECOND }; /* two corners */
    int64_t before = sb_stats(resting)->snapshots;
    for (int frame = 0; frame < FRAMES; frame++) {
        outing_run(outing, 1);
        assert_float_equal(widest_disagreement(resting, watchful), 0, 0.12);
    }
    assert_in_range(sb_stats(resting)->snapshots - before, FRAMES / 15, FRAMES / 9);
    assert_float_equal(sb_stats(resting)->loss, 0, 0.001);
    outing_close(outing);
}

/* From the push of one player's stick until the other sees them move. */
static int frames_to_set_off(bool rest, int wait)
{
    Outing *outing = outing_open_in(YARD, (Weather){.delay_ms = 20}, 1);
    SbClient *walker = join_and_stand(outing, 0, "ada", rest)->client;
    const SbClient *partner = join_and_stand(outing, 1, "bo", rest)->client;
    outing_run(outing, wait);
    int32_t id = sb_session(walker)->entity;
    SbVec from = sb_find_entity(partner, id)->position;
    int64_t began = outing->frame;
    sb_set_input(walker, 1, 0, 0);
    AWAIT(outing, distance(sb_find_entity(partner, id)->position, from) > 0.05F);
    int frames = (int)(outing->frame - began);
    outing_close(outing);
    return frames;
}

TEST(a_party_that_rests_sets_off_no_later_in_any_tick)
{
    for (int wait = 0; wait < 6; wait++)
        assert_in_range(frames_to_set_off(true, wait), 1, frames_to_set_off(false, wait));
}

TEST(a_party_that_rests_keeps_time)
{
    Outing *outing = outing_open_in(YARD, (Weather){0}, 1);
    const SbClient *client = join_and_stand(outing, 0, "ada", true)->client;
    int64_t before = sb_stats(client)->frame;
    outing_run(outing, 600);
    assert_in_range(sb_stats(client)->frame - before, 600 - 15, 600 + 15);
    outing_close(outing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resting_player_sees_walkers_where_others_do_on_a_third_of_the_snapshots),
        cmocka_unit_test(a_party_that_rests_sets_off_no_later_in_any_tick),
        cmocka_unit_test(a_party_that_rests_keeps_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
