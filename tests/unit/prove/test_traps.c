/* Steps that cannot be undone, in the worlds of tests/worlds/traps. */
#include <stdio.h>
#include <string.h>

#include "server/prove/prove.h"
#include "tests/test.h"

enum { FRAMES = 80 * 1000 }; /* enough for these worlds, and little for the sanitizers */

typedef struct Trial {
    World *world;
    Proof proof;
} Trial;

static Trial trial_of(const char *name, ProveOptions options)
{
    char folder[512];
    snprintf(folder, sizeof folder, SOURCE_ROOT "/tests/worlds/traps/%s", name);
    Diagnostics diagnostics = {0};
    Trial trial = {.world = world_load(folder, &diagnostics)};
    diagnostics_free(&diagnostics);
    assert_non_null(trial.world);
    options.goal = &trial.world->goal;
    options.players = options.players ? options.players : 1;
    options.frames = options.frames ? options.frames : FRAMES;
    trial.proof = prove(trial.world, &options);
    assert_int_equal(trial.proof.verdict, VERDICT_FINISHABLE);
    return trial;
}

static void trial_free(Trial *trial)
{
    proof_free(&trial->proof);
    world_free(trial->world);
}

/* The world's one trap, whose cause begins so and whose route must stop short of the goal. */
static const Trap *only_trap(const Trial *trial, const char *cause)
{
    const Traps *traps = &trial->proof.traps;
    assert_int_equal(traps->list.count, 1);
    const Trap *trap = traps->list.items;
    if (strncmp(trap->cause, cause, strlen(cause)) != 0)
        assert_string_equal(trap->cause, cause);
    assert_false(route_reaches(trial->world, &trap->route, &trial->world->goal));
    assert_int_equal(trap->reasons.count > 0, trap->proved);
    return trap;
}

static bool ends_with(const Trial *trial, const Trap *trap, int32_t money)
{
    Session *session = route_play(trial->world, &trap->route, (Watcher){0});
    bool has = session_totals(session).money == money;
    session_free(session);
    return has;
}

static void assert_no_trap(const char *name, int players)
{
    Trial trial = trial_of(name, (ProveOptions){.players = players});
    ARRAY_EACH (const Trap, trap, trial.proof.traps.list)
        fail_msg("%s: %s", name, trap->cause);
    assert_true(trial.proof.traps.tried > 0);
    assert_int_equal(trial.proof.traps.untried, 0);
    trial_free(&trial);
}

TEST(selling_what_is_needed_is_a_proved_trap)
{
    Trial trial = trial_of("sell", (ProveOptions){0});
    const Trap *trap = only_trap(&trial, "after selling the gem to Moss, the goal was not reached");
    assert_true(trap->proved);
    assert_true(ends_with(&trial, trap, 5));
    trial_free(&trial);
}

TEST(selling_what_can_be_bought_back_is_none)
{
    assert_no_trap("buy-back", 1);
}

TEST(eating_what_is_needed_is_a_trap)
{
    Trial trial = trial_of("eat", (ProveOptions){.frames = 4 * FRAMES});
    only_trap(&trial, "after eating the pie,");
    trial_free(&trial);
}

TEST(the_purchase_that_leaves_too_little_is_blamed)
{
    Trial trial = trial_of("spend", (ProveOptions){0});
    const Trap *trap = only_trap(&trial, "after buying the bun from Tally 3 times,");
    assert_true(ends_with(&trial, trap, 2));
    trial_free(&trial);
}

TEST(a_pit_is_one_trap_wherever_it_is_fallen_into)
{
    /* Too few to settle a fall, were it not that reasoning knows of the pit. */
    Trial trial = trial_of("pit", (ProveOptions){0});
    assert_int_equal(only_trap(&trial, "after falling to [")->position.y, -4 * UNIT);
    trial_free(&trial);
}

TEST(a_pit_with_stairs_is_none)
{
    assert_no_trap("pit-with-stairs", 1);
}

TEST(leaving_for_good_too_early_is_a_trap)
{
    Trial trial = trial_of("one-way", (ProveOptions){0});
    only_trap(&trial, "after going from the Green to the Island,");
    trial_free(&trial);
}

TEST(a_flag_that_closes_the_way_is_a_trap)
{
    Trial trial = trial_of("offend", (ProveOptions){0});
    only_trap(&trial, "after talking to Moss, which sets the flag rude,");
    trial_free(&trial);
}

TEST(a_partner_may_leave_a_newcomer_shut_out)
{
    Trial trial = trial_of("portcullis", (ProveOptions){.players = 2});
    only_trap(&trial, "after Bo left for good and a newcomer joined,");
    trial_free(&trial);
}

TEST(what_a_partner_leaves_with_still_counts)
{
    assert_no_trap("carry", 2);
}

TEST(threads_change_nothing)
{
    Trial one = trial_of("sell", (ProveOptions){.threads = 1, .seed = 7});
    Trial three = trial_of("sell", (ProveOptions){.threads = 3, .seed = 7});
    const Route *a = &only_trap(&one, "after selling")->route;
    const Route *b = &only_trap(&three, "after selling")->route;
    assert_int_equal(one.proof.traps.frames, three.proof.traps.frames);
    assert_int_equal(a->moves.count, b->moves.count);
    assert_memory_equal(a->moves.items, b->moves.items, a->moves.count * sizeof(Move));
    trial_free(&one);
    trial_free(&three);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(selling_what_is_needed_is_a_proved_trap),
        cmocka_unit_test(selling_what_can_be_bought_back_is_none),
        cmocka_unit_test(eating_what_is_needed_is_a_trap),
        cmocka_unit_test(the_purchase_that_leaves_too_little_is_blamed),
        cmocka_unit_test(a_pit_is_one_trap_wherever_it_is_fallen_into),
        cmocka_unit_test(a_pit_with_stairs_is_none),
        cmocka_unit_test(leaving_for_good_too_early_is_a_trap),
        cmocka_unit_test(a_flag_that_closes_the_way_is_a_trap),
        cmocka_unit_test(a_partner_may_leave_a_newcomer_shut_out),
        cmocka_unit_test(what_a_partner_leaves_with_still_counts),
        cmocka_unit_test(threads_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
