/* A steady step allocates nothing. The linker sends this program's allocations through the
 * counters below (see tests/CMakeLists.txt), which works beside a sanitizer's allocator too. */
#include "tests/rules/game.h"

enum { PLAYERS = 4, MINUTE = 60 * FRAMES_PER_SECOND };

static size_t allocations;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size)
{
    allocations++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    allocations++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    allocations++;
    return __real_realloc(block, size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* Paces along z, out of step with the other seats. Odd seats jump as they go. */
static Command pacing(int seat, int frame)
{
    bool outward = (frame + 7 * seat) / FRAMES_PER_SECOND % 2;
    bool jumping = seat % 2 && frame % 45 == 0;
    return (Command){0, outward ? -FULL_STICK : FULL_STICK, jumping ? BUTTON_JUMP : 0};
}

/* Steps the session directly, since the fixture allocates. Returns how many springs fired. */
static int pace_for_a_minute(Session *session)
{
    int springs = 0;
    for (int frame = 0; frame < MINUTE; frame++) {
        Input inputs[PLAYERS];
        for (int seat = 0; seat < PLAYERS; seat++)
            inputs[seat] = (Input){INPUT_COMMAND, seat, .command = pacing(seat, frame)};
        Outcome outcome = session_step(session, inputs, PLAYERS);
        ARRAY_EACH (const Announcement, announcement, outcome.announcements)
            springs += announcement->event.type == EVENT_SPRING;
        for (int seat = 0; seat < PLAYERS; seat++)
            session_view(session, seat);
    }
    return springs;
}

TEST(the_counter_sees_what_the_rules_allocate)
{
    Game *game = game_with("");
    size_t before = allocations;
    session_step(game->session, &(Input){INPUT_JOIN, 0, .name = "Ana"}, 1);
    assert_true(allocations > before);
    game_free(game);
}

TEST(walking_jumping_springs_views_and_periodic_saves_allocate_nothing)
{
    Game *game = game_in(SOURCE_ROOT "/tests/worlds/first-steps");
    const char *names[PLAYERS] = {"Ana", "Bo", "Cy", "Di"};
    for (int seat = 0; seat < PLAYERS; seat++)
        put(join(game, names[seat]), 0, 0, -8);
    pace_for_a_minute(game->session); /* lets the buffers reach their size */

    size_t before = allocations;
    int springs = pace_for_a_minute(game->session);
    assert_int_equal(allocations - before, 0);
    assert_true(springs > 0);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_counter_sees_what_the_rules_allocate),
        cmocka_unit_test(walking_jumping_springs_views_and_periodic_saves_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
