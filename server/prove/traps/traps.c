#include "server/prove/traps/traps.h"

#include "server/prove/traps/hunt.h"

enum { MAX_TRAPS = 16, GATHERING_SHARE = 4 };

typedef struct Findings {
    Traps traps;
    ARRAY(Step) blamed; /* for each trap */
} Findings;

/* Whether a trap that is already known would explain a failure. */
static bool is_explained(const Findings *findings, const Trail *trail)
{
    ARRAY_EACH (const Step, step, findings->blamed)
        if (steps_are_alike(step, &trail->step) || trail_times(trail, step->key))
            return true;
    return false;
}

static const char *cause_of(const Trail *trail, Arena *arena)
{
    TextBuffer words = {0};
    step_append_words(&words, &trail->step, trail_times(trail, trail->step.key));
    const char *cause = arena_format(arena, "after %s, the goal was not reached", text_of(&words));
    ARRAY_FREE(words);
    return cause;
}

/* What is claimed is the trail as it was cut and shortened, so that is judged afresh. */
static Fate confirm(Hunt *hunt, Findings *findings, const Trail *trail)
{
    Trap trap = {.map = trail->step.map, .position = trail->step.position};
    trap.proved = fate_is_doomed(hunt, trail, &findings->traps.arena, &trap.reasons);
    int64_t began = hunt->frames;
    Fate fate = fate_by_search(hunt, trail, NULL, trap.proved ? GLANCE_FRAMES : INT64_MAX);
    if (fate == FATE_SAFE || (fate == FATE_UNKNOWN && !trap.proved))
        return fate;
    trap.frames = hunt->frames - began;
    trap.cause = cause_of(trail, &findings->traps.arena);
    trap.route = route_prefix(&trail->route, trail->route.moves.count);
    ARRAY_PUSH(findings->traps.list, trap);
    ARRAY_PUSH(findings->blamed, trail->step);
    return trap.proved ? FATE_DOOMED : FATE_SUSPECT;
}

/* Returns whether it came to an answer. */
static bool follow_up(Hunt *hunt, Findings *findings, const Lead *lead, int64_t frames)
{
    if (is_explained(findings, &lead->trail))
        return true;
    Fate fate = fate_of(hunt, &lead->trail, frames);
    if (fate < FATE_SUSPECT)
        return fate == FATE_SAFE;
    Trail trail = trail_copy(&lead->trail);
    bool answered = blame_step(hunt, &trail, fate);
    if (answered && !is_explained(findings, &trail)) {
        Trail shorter = blame_shorten(hunt, &trail);
        fate = is_explained(findings, &shorter) ? FATE_SUSPECT : confirm(hunt, findings, &shorter);
        if (fate == FATE_SAFE && shorter.route.moves.count != trail.route.moves.count)
            fate = confirm(hunt, findings, &trail);
        answered = fate != FATE_UNKNOWN;
        trail_free(&shorter);
    }
    trail_free(&trail);
    return answered;
}

/* Each step gets one turn before any gets a second, and the costly ones go first. */
static int compare_leads(const void *left, const void *right)
{
    const Lead *a = left;
    const Lead *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    if (a->trail.step.kind != b->trail.step.kind)
        return a->trail.step.kind > b->trail.step.kind ? -1 : 1;
    return (a->trail.step.key > b->trail.step.key) - (a->trail.step.key < b->trail.step.key);
}

/* Of the steps up to that kind. */
static void follow_all_up(Hunt *hunt, Findings *findings, StepKind last, int64_t frames)
{
    ARRAY_EACH (Lead, lead, hunt->leads) {
        if (lead->trail.step.kind > last)
            continue;
        if (lead->answered || hunt_is_stopped(hunt) || findings->traps.list.count == MAX_TRAPS)
            continue;
        lead->answered = follow_up(hunt, findings, lead, frames);
        hunt_report(hunt, 0);
    }
}

/* A hunt that settles nothing says nothing, so it overspends until it has one answer. */
static void settle_one(Hunt *hunt, Findings *findings)
{
    ARRAY_EACH (const Lead, lead, hunt->leads)
        if (lead->answered)
            return;
    const TrapOptions *given = hunt->options;
    TrapOptions generous = *given;
    generous.frames = given->spare_frames;
    hunt->options = &generous;
    ARRAY_EACH (Lead, lead, hunt->leads) {
        if (hunt->frames >= generous.frames || hunt_is_stopped(hunt))
            break;
        lead->answered = follow_up(hunt, findings, lead, INT64_MAX);
        if (lead->answered)
            break;
    }
    hunt->options = given;
}

Traps traps_find(const World *world, const TrapOptions *options)
{
    Hunt hunt = {world, options, {options->search.seed}, .longest_rescue = options->frames_to_goal};
    Findings findings = {0};
    hunt_gather_leads(&hunt, options->frames / GATHERING_SHARE);
    if (hunt.leads.count)
        qsort(hunt.leads.items, hunt.leads.count, sizeof(Lead), compare_leads);
    ARRAY_EACH (Lead, lead, hunt.leads)
        trail_let_settle(&lead->trail);
    follow_all_up(&hunt, &findings, STEP_DESERT, 0); /* all that needs no search comes first */
    if (options->has_pits)
        follow_all_up(&hunt, &findings, STEP_FALL, INT64_MAX);
    follow_all_up(&hunt, &findings, STEP_DESERT, INT64_MAX);
    settle_one(&hunt, &findings);

    ARRAY_EACH (Lead, lead, hunt.leads) {
        findings.traps.tried += lead->answered;
        findings.traps.untried += !lead->answered;
        trail_free(&lead->trail);
    }
    ARRAY_EACH (Trail, waypoint, hunt.waypoints)
        trail_free(waypoint);
    ARRAY_FREE(hunt.leads);
    ARRAY_FREE(hunt.waypoints);
    ARRAY_FREE(findings.blamed);
    findings.traps.frames = hunt.frames;
    return findings.traps;
}

void traps_free(Traps *traps)
{
    ARRAY_EACH (Trap, trap, traps->list)
        route_free(&trap->route);
    ARRAY_FREE(traps->list);
    arena_free(&traps->arena);
}
