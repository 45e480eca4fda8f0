#include "tests/test.h"

#include <string.h>

#include "protocol/wire/lean.h"
#include "protocol/wire/replicated.h"
#include "protocol/wire/snapshot.h"
#include "tests/unit/wire/samples.h"

static SnapshotHistory history;
static const View *decoded;
static Bytes message;
static Error error;

static Decoded decode(Slice bytes)
{
    return snapshot_decode(bytes, &history, &decoded, &error);
}

static Decoded deliver(const View *view, const View *base)
{
    message.count = 0;
    snapshot_encode(&message, view, base);
    return decode(slice_of(&message));
}

static void assert_delivered(const View *view, const View *base)
{
    assert_int_equal(deliver(view, base), DECODED_OK);
    assert_int_equal(decoded->frame, view->frame);
    assert_memory_equal(&decoded->self, &view->self, sizeof view->self);
    assert_int_equal(decoded->row_count, view->row_count);
    assert_memory_equal(decoded->rows, view->rows, view->row_count * sizeof(EntityRow));
}

static void fill(Random *random, const Replicated *fields, size_t count, void *value)
{
    for (size_t i = 0; i < count; i++)
        if (random_below(random, 2))
            replicated_set(&fields[i], value,
                           (int32_t)sample_number(random, fields[i].min, fields[i].max));
}

static View sample_view(Random *random, int64_t frame, Arena *arena)
{
    enum { MOST_ROWS = 24 };
    EntityRow *rows = ARENA_ARRAY(arena, EntityRow, MOST_ROWS);
    View view = {.frame = frame, .rows = rows};
    fill(random, SELF_FIELDS, COUNT_OF(SELF_FIELDS), &view.self);
    view.self.body.multiplier += view.self.body.multiplier == 0;
    int32_t id = 0;
    for (uint32_t left = random_below(random, MOST_ROWS); left > 0 && id < MAX_ENTITY_ID; left--) {
        id += (int32_t)sample_number(random, 1, left > 2 ? 2 : MAX_ENTITY_ID - id);
        rows[view.row_count].id = id;
        fill(random, ROW_FIELDS, COUNT_OF(ROW_FIELDS), &rows[view.row_count++]);
    }
    return view;
}

static size_t promised_size(const View *view, const View *base)
{
    size_t size = snapshot_overhead(view, base);
    size_t next = 0;
    for (const EntityRow *row = view->rows; row < view->rows + view->row_count; row++)
        size += snapshot_row_size(row, base ? base_row(base, &next, row->id) : NULL);
    return size;
}

TEST(views_survive_any_base_within_the_promised_size)
{
    enum { COUNT = 3000 };
    Random random = {3};
    Arena arena = {0};
    View *views = ARENA_ARRAY(&arena, View, COUNT);
    snapshot_history_free(&history);
    for (uint32_t i = 0; i < COUNT; i++) {
        views[i] = sample_view(&random, 1 + (int64_t)i * 50, &arena);
        uint32_t back = random_below(&random, SNAPSHOT_HISTORY + 1);
        const View *base = back > 0 && back <= i ? &views[i - back] : NULL;
        assert_delivered(&views[i], base);
        assert_true(message.count <= promised_size(&views[i], base));
    }
    arena_free(&arena);
}

static void assert_safe(const Replicated *fields, size_t count, const void *value)
{
    for (const Replicated *field = fields; field < fields + count; field++)
        assert_true(replicated_get(field, value) >= field->min &&
                    replicated_get(field, value) <= field->max);
}

TEST(damage_gives_a_refusal_or_a_safe_view)
{
    Random random = {4};
    Arena arena = {0};
    for (int round = 0; round < 3000; round++) {
        View base = sample_view(&random, 3, &arena);
        View view = sample_view(&random, 6, &arena);
        snapshot_history_free(&history);
        assert_delivered(&base, NULL);
        message.count = 0;
        snapshot_encode(&message, &view, &base);

        size_t size = random_below(&random, (uint32_t)message.count);
        Bytes cut = sample_damaged(&random, &message, size, 0);
        assert_int_equal(decode(slice_of(&cut)), DECODED_MALFORMED);
        Bytes damaged = sample_damaged(&random, &message, message.count, 1 + round % 3);
        if (decode(slice_of(&damaged)) == DECODED_OK)
            assert_safe(SELF_FIELDS, COUNT_OF(SELF_FIELDS), &decoded->self);
        else
            assert_delivered(&view, &base);
        ARRAY_FREE(cut);
        ARRAY_FREE(damaged);
        arena_reset(&arena);
    }
    arena_free(&arena);
}

TEST(stale_and_baseless_snapshots_are_ignored_and_failures_lose_no_base)
{
    snapshot_history_free(&history);
    for (int frame = 1; frame <= 40; frame++)
        assert_delivered(&(View){.frame = frame}, NULL);
    assert_int_equal(deliver(&(View){.frame = 40}, NULL), DECODED_IGNORED);
    assert_int_equal(deliver(&(View){.frame = 41}, &(View){.frame = 8}), DECODED_IGNORED);
    for (int i = 0; i < 3; i++)
        assert_int_equal(decode(LITERAL("\x95\x01\x29\0\x91\x01\x90")), DECODED_MALFORMED);
    assert_delivered(&(View){.frame = 41}, &(View){.frame = 9});
}

TEST(unsafe_views_are_refused)
{
    const Body bodies[] = {
        {.position.x = MAX_COORDINATE + 1},
        {.to.y = INT32_MIN},
        {.rise = INT32_MAX},
        {.stick_x = 1000},
        {.facing = FACINGS},
        {.facing = -1},
        {.clock = INT32_MAX},
        {.multiplier = -1},
        {.mode = BODY_FLYING},
        {.mode = 99},
    };
    snapshot_history_free(&history);
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        assert_int_equal(deliver(&(View){.frame = 3, .self.body = bodies[i]}, NULL),
                         DECODED_MALFORMED);
    const EntityRow rows[] = {{.id = MAX_ENTITY_ID + 1}, {.id = 1, .y = MAX_COORDINATE}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_int_equal(deliver(&(View){.frame = 3, .rows = &rows[i], .row_count = 1}, NULL),
                         DECODED_MALFORMED);
    assert_int_equal(decode(LITERAL("\x95\x01\x03\0\x92\x02\xd3\x80\0\0\0\0\0\0\0\x90")),
                     DECODED_MALFORMED);
    assert_int_equal(decode(LITERAL("\x95\x01\x03\0\x91\0\xdd\xff\xff\xff\xff")),
                     DECODED_MALFORMED);
}

TEST(later_fields_elements_and_types_are_ignored)
{
    snapshot_history_free(&history);
    assert_int_equal(decode(LITERAL("\x91\x02")), DECODED_IGNORED);
    assert_int_equal(decode(LITERAL("\x96\x01\x03\0"
                                    "\x93\xcf\0\x10\0\0\0\0\0\x01\x05\x09"
                                    "\x95\xcd\x80\x01\x07\x09\x02\x08"
                                    "\241x")),
                     DECODED_OK);
    assert_int_equal(decoded->self.command, 5);
    const EntityRow rows[] = {{.id = 1, .x = 7}, {.id = 2, .z = 8}};
    assert_int_equal(decoded->row_count, 2);
    assert_memory_equal(decoded->rows, rows, sizeof rows);
}

TEST(the_example_in_the_manual_is_what_is_sent)
{
    const EntityRow before[] = {{.id = 2, .x = 120, .facing = 8, .pose = 1, .inside = -1},
                                {.id = 20, .y = 30, .inside = -1}};
    EntityRow after[] = {before[0], before[1]};
    after[0].x += 23;
    after[1].y -= 4;
    View base = {90, {.command = 40, .body.position.x = 3600}, before, 2};
    View view = {93, {.command = 43, .body.position.x = 5004}, after, 2};
    snapshot_history_free(&history);
    assert_delivered(&base, NULL);
    assert_delivered(&view, &base);
    Slice expected =
        LITERAL("\x95\x01\x5d\x03\x93\x03\x03\xcd\x05\x7c\x96\xff\x01\x17\xef\x08\xfc");
    assert_int_equal(message.count, expected.size);
    assert_memory_equal(message.items, expected.bytes, expected.size);
}

/* Three frames at a full stride, with a turn every half second on average. */
static Vec3 stride(Random *random, int32_t *facing)
{
    if (random_below(random, 10) == 0)
        *facing = (int32_t)random_below(random, FACINGS);
    return facing_vector(*facing, FRAMES_PER_SNAPSHOT * 78 * UNIT_PER_SECOND / 10);
}

TEST(twelve_walkers_and_self_average_under_68_bytes)
{
    enum { WALKERS = 12, SNAPSHOTS = 1000 };
    Random random = {5};
    EntityRow rows[WALKERS];
    EntityRow before[WALKERS];
    for (int i = 0; i < WALKERS; i++)
        rows[i] = (EntityRow){.id = i < 4 ? i + 1 : MAX_SEATS + i, .pose = POSE_WALK};
    View view = {.frame = 1000000, .rows = rows, .row_count = WALKERS};
    message.count = 0;
    for (int snapshot = 0; snapshot < SNAPSHOTS; snapshot++) {
        View base = view;
        base.rows = memcpy(before, rows, sizeof rows);
        for (EntityRow *row = rows; row < rows + WALKERS; row++) {
            Vec3 step = stride(&random, &row->facing);
            row->x += step.x / ROW_GRAIN;
            row->z += step.z / ROW_GRAIN;
        }
        Body *body = &view.self.body;
        body->position = vec_add(body->position, stride(&random, &body->facing));
        body->stick_x = facing_vector(body->facing, FULL_STICK).x;
        body->stick_z = facing_vector(body->facing, FULL_STICK).z;
        view.frame += FRAMES_PER_SNAPSHOT;
        view.self.command += FRAMES_PER_SNAPSHOT;
        snapshot_encode(&message, &view, &base);
    }
    print_message("%zu bytes a snapshot\n", message.count / SNAPSHOTS);
    assert_true(message.count / SNAPSHOTS < 68);
}

TEST(lean_snapshots_give_back_any_view_from_any_bases)
{
    Random random = {7};
    Arena arena = {0};
    View views[300];
    snapshot_history_free(&history);
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        int64_t frame = (i ? views[i - 1].frame : 0) + 1 + random_below(&random, 20);
        views[i] = sample_view(&random, frame, &arena);
        size_t age = random_below(&random, 5);
        size_t span = random_below(&random, 5);
        Bases bases = {age && age <= i ? &views[i - age] : NULL,
                       span && age + span <= i ? &views[i - age - span] : NULL};
        message.count = 0;
        lean_encode(&message, &views[i], bases, (int)span, NULL);
        assert_int_equal(decode(slice_of(&message)), DECODED_OK);
        assert_int_equal(history.withheld, span);
        assert_memory_equal(&decoded->self, &views[i].self, sizeof(SelfState));
        assert_int_equal(decoded->row_count, views[i].row_count);
        for (size_t row = 0; row < decoded->row_count; row++)
            assert_memory_equal(&decoded->rows[row], &views[i].rows[row], sizeof(EntityRow));
    }
    arena_free(&arena);
}

TEST(rows_that_are_encoded_once_for_a_party_read_the_same_for_each)
{
    Random random = {7};
    Arena arena = {0};
    LeanRows shared = {0};
    Bytes alone = {0};
    for (int round = 0; round < 50; round++) {
        View views[] = {sample_view(&random, 3, &arena), sample_view(&random, 6, &arena),
                        sample_view(&random, 9, &arena), sample_view(&random, 12, &arena)};
        for (int player = 0; player < 8; player++) {
            Bases bases = {&views[1 + player / 4], player / 2 % 2 ? &views[0] : NULL};
            int withheld = player % 2 * 4; /* one nibble or two, which shifts the rows */
            message.count = alone.count = 0;
            lean_encode(&message, &views[3], bases, withheld, &shared);
            lean_encode(&alone, &views[3], bases, withheld, NULL);
            assert_int_equal(message.count, alone.count);
            assert_memory_equal(message.items, alone.items, alone.count);
        }
    }
    ARRAY_FREE(alone);
    ARRAY_FREE(shared.bytes);
    arena_free(&arena);
}

TEST(only_what_moved_may_stray_from_its_coast_and_only_a_little)
{
    View earlier = {3, .rows = (EntityRow[]){{1, .x = 0}, {2, .x = 50}}, .row_count = 2};
    View last = {6, .rows = (EntityRow[]){{1, .x = 10}, {2, .x = 50}}, .row_count = 2};
    const struct {
        EntityRow walker, stander;
        int64_t frame;
        bool coasts;
    } cases[] = {
        {{1, .x = 30}, {2, .x = 50}, 12, true},
        {{1, .x = 34, .z = -4, .facing = FACINGS - 1}, {2, .x = 50}, 12, true},
        {{1, .x = 50}, {2, .x = 50}, 18, true},
        {{1, .x = 60}, {2, .x = 50}, 21, false},
        {{1, .x = 35}, {2, .x = 50}, 12, false},
        {{1, .x = 30, .y = 5}, {2, .x = 50}, 12, false},
        {{1, .x = 30, .facing = 2}, {2, .x = 50}, 12, false},
        {{1, .x = 30, .pose = 1}, {2, .x = 50}, 12, false},
        {{1, .x = 30}, {2, .x = 51}, 12, false},
        {{1, .x = 30}, {3, .x = 50}, 12, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EntityRow rows[] = {cases[i].walker, cases[i].stander};
        View view = {cases[i].frame, .rows = rows, .row_count = 2};
        assert_int_equal(lean_coasts_to(&view, (Bases){&last, &earlier}), cases[i].coasts);
        view.self.body.locks = 1;
        assert_false(lean_coasts_to(&view, (Bases){&last, &earlier}));
    }
}

TEST(the_lean_example_of_the_manual_is_right_and_its_corruptions_are_refused)
{
    View earlier = {87, {37, .body.position.x = 2196}, &(EntityRow){2, .x = 97}, 1};
    View base = {90, {40, .body.position.x = 3600}, &(EntityRow){2, .x = 120}, 1};
    View view = {93, {43, .body.position.x = 5004}, &(EntityRow){2, .x = 144}, 1};
    snapshot_history_free(&history);
    assert_delivered(&earlier, NULL);
    assert_delivered(&base, NULL);
    assert_int_equal(decode(LITERAL("\x94\x03\x5d\x03\xc4\x03\x04\x10\x22")), DECODED_IGNORED);
    assert_int_equal(decode(LITERAL("\x94\x03\x5d\x03\xc4\x03\x06\x10\x82")), DECODED_MALFORMED);
    assert_int_equal(decode(LITERAL("\x94\x03\x5d\x00\xc4\x03\x06\x10\x22")), DECODED_MALFORMED);
    assert_int_equal(decode(LITERAL("\x94\x03\x5d\x03\xc4\x00")), DECODED_MALFORMED);
    assert_int_equal(
        decode(LITERAL("\x94\x03\x5d\x03\xc4\x09\xff\xff\xff\xff\xff\xff\xff\xff\x00")),
        DECODED_MALFORMED);

    message.count = 0;
    lean_encode(&message, &view, (Bases){&base, &earlier}, 0, NULL);
    assert_int_equal(message.count, 9);
    assert_memory_equal(message.items, "\x94\x03\x5d\x03\xc4\x03\x06\x10\x22", 9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(views_survive_any_base_within_the_promised_size),
        cmocka_unit_test(damage_gives_a_refusal_or_a_safe_view),
        cmocka_unit_test(stale_and_baseless_snapshots_are_ignored_and_failures_lose_no_base),
        cmocka_unit_test(unsafe_views_are_refused),
        cmocka_unit_test(later_fields_elements_and_types_are_ignored),
        cmocka_unit_test(the_example_in_the_manual_is_what_is_sent),
        cmocka_unit_test(twelve_walkers_and_self_average_under_68_bytes),
        cmocka_unit_test(lean_snapshots_give_back_any_view_from_any_bases),
        cmocka_unit_test(rows_that_are_encoded_once_for_a_party_read_the_same_for_each),
        cmocka_unit_test(only_what_moved_may_stray_from_its_coast_and_only_a_little),
        cmocka_unit_test(the_lean_example_of_the_manual_is_right_and_its_corruptions_are_refused),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    snapshot_history_free(&history);
    ARRAY_FREE(message);
    return failures;
}
