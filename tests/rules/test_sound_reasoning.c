/* Whatever real play comes to, reasoning must have allowed: from a new game, and from each save on
 * the way. A proof of impossibility is worth no more than this. */
#include "server/prove/reason/reason.h"
#include "server/prove/route.h"
#include "server/sim/survey.h"
#include "tests/rules/game.h"

enum { SEEDS = 2, PLAYERS = 2 };

typedef struct Outing {
    const char *folder;
    int legs, moves_a_leg;
} Outing;

/* Moves among platforms cost the most, and the last two worlds soon have nothing more to give. */
static const Outing OUTINGS[] = {
    {"deploy/worlds/demo", 6, 60},    {"deploy/worlds/starter", 6, 60},
    {"tests/worlds/gullrock", 6, 60}, {"tests/worlds/every-key", 3, 15},
    {"tests/worlds/ferry", 3, 15},
};

static void add_slot(TextBuffer *terms, SlotKind kind, const char *slot, int32_t value)
{
    if (kind == SLOT_VARIABLE)
        text_append_format(terms, ", FLAGVAR \"%s\" %d %d", slot, value, value);
    else
        text_append_format(terms, ", %s \"%s\"",
                           kind == SLOT_FLAG    ? "FLAG"
                           : kind == SLOT_BERRY ? "BERRY"
                                                : "REGIONAL_FLAG",
                           slot);
}

static void add_record(TextBuffer *terms, const SaveRecord *record, Arena *arena)
{
    if (record->type == RECORD_MONEY)
        text_append_format(terms, ", MONEY %d", record->money);
    else if (record->type == RECORD_FLAG || record->type == RECORD_BERRY_FLAG)
        add_slot(terms, record->type == RECORD_FLAG ? SLOT_FLAG : SLOT_BERRY,
                 arena_format(arena, "%d", record->flag.slot), 1);
    else if (record->type == RECORD_FLAGVAR)
        add_slot(terms, SLOT_VARIABLE, arena_format(arena, "%d", record->flagvar.slot),
                 record->flagvar.value);
    else if (record->type == RECORD_NAMED && slot_name_is_valid(record->named.name))
        add_slot(terms, record->named.kind, record->named.name, record->named.value);
    else if (record->type == RECORD_PLAYER)
        text_append_format(terms, ", MAP \"%s\"", record->player.map);
    else if (record->type == RECORD_CONTAINER && record->container.player)
        ARRAY_EACH (const ItemStack, stack, record->container.stacks)
            text_append_format(terms, ", HAS_ITEM \"%s\" %d", stack->item, stack->count);
}

/* A query of all that the save shows to have come about. */
static Query achieved(const World *world, SaveRecords save, Arena *arena)
{
    TextBuffer terms = {0};
    text_append(&terms, "TRUE");
    ARRAY_EACH (const SaveRecord, record, save)
        add_record(&terms, record, arena);
    Query query;
    Error error;
    if (!query_parse(&world->vocabulary, text_of(&terms), arena, &query, &error))
        fail_msg("%s: %s", text_of(&terms), error.message);
    ARRAY_FREE(terms);
    return query;
}

static void assert_allowed(bool may, Reasons why)
{
    TextBuffer out = {0};
    reasons_append(&out, why);
    if (!may)
        fail_msg("play came to what was ruled out:\n%s", text_of(&out));
    ARRAY_FREE(out);
}

/* Returns how many terms the last save came to. */
static size_t play_and_compare(const World *world, const Reasoning *reasoning, Outing outing,
                               uint64_t seed)
{
    Arena arena = {0};
    Route start = route_begin(seed, PLAYERS);
    Play play = {world, .session = route_play(world, &start, (Watcher){0})};
    Random random = {seed};
    ARRAY(SaveRecords) earlier = {0};
    Query query = {0};
    for (int leg = 0; leg < outing.legs; leg++) {
        for (int i = 0; i < outing.moves_a_leg; i++)
            move_perform(&play, move_choose(&play, PLAYERS, NULL, &random));
        SaveRecords save = session_save(play.session, &arena);
        query = achieved(world, save, &arena);
        Reasons why;
        bool may = reasoning_may_hold(reasoning, &query, &arena, &why);
        assert_allowed(may, why);
        if (survey_is_all_saved(play.session))
            ARRAY_PUSH(earlier, save);
        ARRAY_EACH (const SaveRecords, from, earlier) {
            may = reasoning_may_hold_from(reasoning, *from, &query, &arena, &why);
            assert_allowed(may, why);
        }
    }
    ARRAY_FREE(earlier);
    session_free(play.session);
    route_free(&start);
    arena_free(&arena);
    return query.count;
}

static void play_never_comes_to_what_was_ruled_out(void **state)
{
    (void)state;
    size_t gains = 0;
    for (size_t i = 0; i < COUNT_OF(OUTINGS); i++) {
        Diagnostics diagnostics = {0};
        World *world = world_load(
            arena_format(&diagnostics.arena, SOURCE_ROOT "/%s", OUTINGS[i].folder), &diagnostics);
        assert_non_null(world);
        Reasoning *reasoning = reason_about(world);
        for (uint64_t seed = 1; seed <= SEEDS; seed++)
            gains += play_and_compare(world, reasoning, OUTINGS[i], seed) - 1 - PLAYERS;
        reasoning_free(reasoning);
        world_free(world);
        diagnostics_free(&diagnostics);
    }
    assert_true(gains > COUNT_OF(OUTINGS) * SEEDS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(play_never_comes_to_what_was_ruled_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
