#include "server/sim/script/assumptions.h"

#include "server/content/script/facts.h"
#include "server/sim/core/layouts.h"
#include "server/sim/core/map.h"

/* Looking ahead copies the session, so a loop of it is stopped early. */
enum { LOOK_AHEAD_STEPS = 25 };

static bool holds_now(const Run *run, const Assumption *assumption)
{
    return query_holds(&assumption->test, run->map, assumption->op ? run->player : NULL);
}

static void forget(Scene *scene, size_t index)
{
    ARRAY_FREE(scene->assumptions.items[index].otherwise);
    ARRAY_REMOVE(scene->assumptions, index);
}

void assumptions_forget(Dialogue *dialogue, size_t first)
{
    while (dialogue->scene.assumptions.count > first)
        forget(&dialogue->scene, dialogue->scene.assumptions.count - 1);
}

/* Nobody can change a roll of the dice, and asking again would be another roll. */
static bool can_change(const Run *run, Query test)
{
    unsigned reads = 0;
    ARRAY_EACH (const Term, term, test)
        reads |= term->reads;
    return reads && !(reads & FACT_CHANCE) && is_corrected(run->session, CORRECTION_SCENES);
}

static void remember(Scene *scene, Assumption assumption, const Script *otherwise, size_t count)
{
    for (size_t i = 0; assumption.op && i < scene->assumptions.count; i++)
        if (scene->assumptions.items[i].op == assumption.op)
            forget(scene, i);
    if (scene->assumptions.count == MAX_ASSUMPTIONS)
        forget(scene, 0);
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(assumption.otherwise, otherwise[i]);
    ARRAY_PUSH(scene->assumptions, assumption);
}

static bool may_be_same(Fact a, Fact b)
{
    if (a.kind != b.kind || (a.id && b.id))
        return a.kind == b.kind && text_equal_loosely(a.id, b.id);
    return a.slot == b.slot || a.slot == ANY_SLOT || b.slot == ANY_SLOT;
}

/* Frees `others`. */
static bool reads_any_of(Query test, Facts others)
{
    Facts reads = {0};
    query_reads(&test, &reads);
    bool found = false;
    ARRAY_EACH (const Fact, read, reads)
        ARRAY_EACH (const Fact, other, others)
            found |= may_be_same(*read, *other);
    ARRAY_FREE(reads);
    ARRAY_FREE(others);
    return found;
}

/* Whether the script spends or sets what the test read. A gift does neither. */
static bool uses_up(Script script, const Assumption *assumption)
{
    Facts writes = {0};
    ARRAY_EACH (const Op, op, script)
        if (!(op->form->does & DOES_GIVE))
            script_writes((Script){op, 1}, &writes);
    return reads_any_of(assumption->test, writes);
}

bool assumptions_lead(const Dialogue *dialogue)
{
    return dialogue->scene.assumptions.count && dialogue->scene.assumptions.items[0].acted_on;
}

/* The partners who have acted on something that this test reads too. */
static SeatSet leaders_in(const Run *run, Query test)
{
    SeatSet leaders = 0;
    for (SeatSet left = run->session->is_trial ? 0 : run->session->seated; left;) {
        const Player *partner = take_player(run->session, &left);
        const Dialogue *dialogue = dialogue_of(partner);
        if (partner == run->player || !assumptions_lead(dialogue))
            continue;
        Facts acted_on = {0};
        ARRAY_EACH (const Assumption, assumption, dialogue->scene.assumptions)
            if (assumption->acted_on)
                query_reads(&assumption->test, &acted_on);
        leaders |= reads_any_of(test, acted_on) ? seat_bit(partner->seat) : 0;
    }
    return leaders;
}

/* The answer once the leaders' scenes have ended, which is tried out in a copy of the session. */
static bool holds_in_the_end(const Run *run, const Assumption *assumption, bool now)
{
    SeatSet leaders = assumption->acted_on ? 0 : leaders_in(run, assumption->test);
    if (!leaders)
        return now;
    run->dialogue->steps += LOOK_AHEAD_STEPS;
    Session *trial = layout_copy(session_layout(NULL), run->session);
    trial->is_trial = true;
    while (leaders)
        dialogue_finish(take_player(trial, &leaders));
    Player *player = run->player ? trial->seats[run->player->seat] : NULL;
    Run there = {trial, player ? player->map : map_for(trial, run->map->def), player, NULL};
    bool holds = holds_now(&there, assumption);
    layout_free(session_layout(NULL), trial);
    return holds;
}

/* The other way starts with the test itself, so that it is taken and remembered afresh. An answer
 * that has yet to come true is not remembered, or it would seem to have been undone. */
bool assume_test(const Run *run, const Op *op)
{
    Dialogue *dialogue = run->dialogue;
    Assumption assumption = {op, .test = op->test};
    assumption.held = holds_now(run, &assumption);
    if (!can_change(run, op->test))
        return assumption.held;
    if (holds_in_the_end(run, &assumption, assumption.held) != assumption.held)
        return !assumption.held;
    Script *running = &dialogue->pending[dialogue->depth - 1];
    Script after = *running;
    *running = (Script){op, after.count + 1};
    remember(&dialogue->scene, assumption, dialogue->pending, dialogue->depth);
    *running = after;
    return assumption.held;
}

bool opening_holds(const Run *run, Query test)
{
    Assumption assumption = {.test = test};
    bool now = holds_now(run, &assumption);
    return can_change(run, test) ? holds_in_the_end(run, &assumption, now) : now;
}

void assume_opening(const Run *run, Query test, bool held, Script otherwise)
{
    Assumption assumption = {NULL, test, .held = held};
    if (can_change(run, test) && holds_now(run, &assumption) == held)
        remember(&run->dialogue->scene, assumption, &otherwise, 1);
}

static bool still_counts(const Dialogue *dialogue, const Op *op, const Assumption *assumption)
{
    bool counts = !dialogue->scene.claimed || uses_up((Script){op, 1}, assumption);
    for (size_t i = 0; !counts && i < dialogue->depth; i++)
        counts = uses_up(dialogue->pending[i], assumption);
    return counts;
}

/* What it had yet to show or start belongs to the way that it leaves. */
static void go_the_other_way(Dialogue *dialogue, size_t index)
{
    dialogue->depth = 0;
    ARRAY_EACH (const Script, script, dialogue->scene.assumptions.items[index].otherwise)
        dialogue->pending[dialogue->depth++] = *script;
    assumptions_forget(dialogue, index);
    text_box_free(&dialogue->box);
    dialogue->confirm_waived = false;
    if (!dialogue->scene.has_changed) {
        dialogue->event = NULL;
        dialogue->warp.map = NULL;
    }
}

void assumptions_run_change(const Run *run, const Op *op)
{
    Scene *scene = &run->dialogue->scene;
    bool before[MAX_ASSUMPTIONS];
    size_t count = scene->assumptions.count;
    for (size_t i = 0; i < count; i++) {
        const Assumption *assumption = &scene->assumptions.items[i];
        before[i] = holds_now(run, assumption);
        bool stands = before[i] == assumption->held &&
                      holds_in_the_end(run, assumption, before[i]) == before[i];
        if (!stands && still_counts(run->dialogue, op, assumption)) {
            go_the_other_way(run->dialogue, i);
            return;
        }
    }
    unsigned changes = run->session->outbox.changes;
    op->form->run(run, op);
    bool changed = run->session->outbox.changes != changes;
    for (size_t i = count; i-- > 0;) {
        Assumption *assumption = &scene->assumptions.items[i];
        assumption->acted_on |= changed;
        if (holds_now(run, assumption) != before[i] ||
            (changed && uses_up((Script){op, 1}, assumption))) {
            forget(scene, i);
            scene->claimed |= changed;
        }
    }
}

void assumptions_note_change(const Run *run)
{
    Scene *scene = &run->dialogue->scene;
    scene->has_changed = true;
    for (size_t i = scene->assumptions.count; i-- > 0;) {
        if (holds_now(run, &scene->assumptions.items[i]) != scene->assumptions.items[i].held) {
            forget(scene, i);
            scene->claimed = true;
        }
    }
}
