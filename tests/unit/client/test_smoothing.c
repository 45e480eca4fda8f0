/* What is drawn moves evenly at any frame rate. */
#include <math.h>

#include "tests/test.h"
#include "tests/unit/client/mock_server.h"

enum { PARTNER = 2, DRAWS_PER_FRAME = 4, DRAWS = DRAWS_PER_FRAME * FRAMES_PER_SNAPSHOT };

static void next_draw(Mock *mock)
{
    mock->now += 1.0 / (FRAMES_PER_SECOND * DRAWS_PER_FRAME);
    sb_update(mock->client, mock->now);
}

/* Draws for one snapshot's time, then sends the partner's row unless it is `lost`. */
static void watch_partner(Mock *mock, int32_t x, bool lost, float drawn[DRAWS])
{
    for (int i = 0; i < DRAWS; i++) {
        next_draw(mock);
        drawn[i] = sb_find_entity(mock->client, PARTNER)->position.x;
    }
    mock->view.rows = &(EntityRow){PARTNER, .x = x * UNIT / ROW_GRAIN};
    mock->view.row_count = 1;
    if (lost)
        mock->view.frame += FRAMES_PER_SNAPSHOT;
    else
        mock_snapshot(mock);
    mock->view.rows = NULL;
    mock->view.row_count = 0;
}

static void start_with_partner(Mock *mock)
{
    mock_start(mock);
    mock_event(mock, (Event){EVENT_ENTITIES, mock->view.frame,
                             .entities = {&(EntityInfo){PARTNER, .kind = ENTITY_PLAYER}, 1}});
}

TEST(a_partner_moves_evenly_and_a_little_late_through_lost_snapshots)
{
    Mock mock;
    start_with_partner(&mock);
    for (int32_t x = 1; x < 30; x++) {
        float drawn[DRAWS];
        watch_partner(&mock, x, x % 4 == 0, drawn);
        for (int i = 0; i < DRAWS && x > 3; i++) {
            float truth = (float)x - 1 + (float)(i + 1) / DRAWS;
            assert_float_equal(drawn[i], truth - 7.0F / FRAMES_PER_SNAPSHOT, 0.001);
        }
    }
    assert_true(sb_stats(mock.client)->loss > 0.05F);
    mock_stop(&mock);
}

TEST(a_partner_does_not_slide_across_a_teleport)
{
    Mock mock;
    start_with_partner(&mock);
    float drawn[DRAWS];
    for (int turn = 0; turn < 10; turn++) {
        watch_partner(&mock, turn < 5 ? 0 : 3, false, drawn);
        for (int i = 0; i < DRAWS; i++)
            assert_true(drawn[i] == 0 || drawn[i] == 3);
    }
    assert_float_equal(drawn[0], 3, 0);
    mock_stop(&mock);
}

TEST(the_player_moves_evenly_between_steps)
{
    Mock mock;
    mock_start(&mock);
    sb_set_input(mock.client, -1, 0, 0);
    mock_frames(&mock, 5);
    for (int i = 0; i < 5 * DRAWS; i++) {
        float before = sb_self(mock.client)->position.x;
        next_draw(&mock);
        assert_float_equal(before - sb_self(mock.client)->position.x,
                           7.8F / (FRAMES_PER_SECOND * DRAWS_PER_FRAME), 0.001);
    }
    mock_stop(&mock);
}

/* Returns where the player is drawn right after the server has put them at `x`. */
static float correct_to(Mock *mock, int32_t x)
{
    sb_self(mock->client);
    mock->view.self.body.position.x = x;
    mock_snapshot(mock);
    return sb_self(mock->client)->position.x;
}

TEST(a_small_correction_is_eased_out_and_a_teleport_is_not)
{
    Mock mock;
    mock_start(&mock);
    const SbStats *stats = sb_stats(mock.client);
    assert_float_equal(correct_to(&mock, UNIT / 2), 0, 0.001);
    assert_int_equal(stats->corrections, 1);
    assert_float_equal(stats->last_correction, 0.5, 0.001);
    mock_frames(&mock, 3);
    assert_float_equal(sb_self(mock.client)->position.x, 0.25, 0.1);
    mock_frames(&mock, 40);
    assert_float_equal(sb_self(mock.client)->position.x, 0.5, 0.001);

    assert_float_equal(correct_to(&mock, -9 * UNIT), -9, 0.001);
    assert_int_equal(stats->corrections, 2);
    mock_stop(&mock);
}

TEST(a_client_that_never_looks_predicts_nothing)
{
    Mock mock;
    mock_start(&mock);
    sb_press(mock.client, SB_BUTTON_JUMP, 1);
    mock_frames(&mock, 1);
    assert_null(sb_next_event(mock.client));
    mock_stop(&mock);
}

/* Under the sanitizers, this shows that the movement step overflows on nothing that is let in. */
TEST(the_most_extreme_body_and_colliders_are_stepped_safely)
{
    enum { FAR = 2 * MAX_COORDINATE, EDGE = MAX_COORDINATE };
    for (int32_t i = 0; i < 12; i++) {
        int32_t sign = i % 2 ? 1 : -1;
        Vec3 corner = {sign * EDGE, sign * EDGE, sign * EDGE};
        Vec3 opposite = vec_scale(corner, -1);
        Collider box = {
            {opposite, corner},
            i & 2 ? COLLIDER_SPRING : COLLIDER_SOLID,
            INSIDE_EVERYWHERE,
            .spring = {corner, .speed = FAR, .jump_to = i > 4, opposite, sign * FAR, INT32_MAX}};
        Mock mock;
        mock_start(&mock);
        mock_event(&mock, (Event){EVENT_MAP, .map = {"edge", .visit = 1, .colliders = {&box, 1}}});
        mock.view.self.body = (Body){corner, sign * EDGE, .mode = i % 3, .clock = EDGE,
                                     corner, opposite,    sign * EDGE,   EDGE};
        mock_snapshot(&mock);
        sb_set_input(mock.client, 1, -1, SB_BUTTON_JUMP);
        mock_frames(&mock, FRAMES_PER_SECOND);
        assert_true(fabsf(sb_self(mock.client)->position.y) <= 3.0F * EDGE / UNIT);
        mock_stop(&mock);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_partner_moves_evenly_and_a_little_late_through_lost_snapshots),
        cmocka_unit_test(a_partner_does_not_slide_across_a_teleport),
        cmocka_unit_test(the_player_moves_evenly_between_steps),
        cmocka_unit_test(a_small_correction_is_eased_out_and_a_teleport_is_not),
        cmocka_unit_test(a_client_that_never_looks_predicts_nothing),
        cmocka_unit_test(the_most_extreme_body_and_colliders_are_stepped_safely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
