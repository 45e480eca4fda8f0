/* The report for a person. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "server/prove/report/report.h"

enum { MOST_NAMED = 8 }; /* in one row of what was not reached; the JSON has them all */

typedef struct Page {
    TextBuffer *out;
    const Report *report;
    Arena scratch;
} Page;

/* Everything passes through here, since the world's text may hold anything. */
__attribute__((format(printf, 2, 3))) static void line(Page *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_append_printable(page->out, arena_vformat(&page->scratch, format, arguments));
    va_end(arguments);
    text_append(page->out, "\n");
}

static void gap(Page *page)
{
    text_append(page->out, "\n");
}

static const char *clock_of(Page *page, int64_t frames)
{
    int64_t seconds = frames / FRAMES_PER_SECOND;
    return arena_format(&page->scratch, "%" PRId64 ":%02" PRId64, seconds / 60, seconds % 60);
}

static const char *counted(Page *page, int64_t count, const char *noun)
{
    return arena_format(&page->scratch, "%" PRId64 " %s%s", count, noun, count == 1 ? "" : "s");
}

static void tell_steps(Page *page, const Story *story)
{
    for (size_t i = 0; i < story->steps.count; i++) {
        const StoryStep *step = &story->steps.items[i];
        char *text = story->players > 1 && step->player
                         ? arena_format(&page->scratch, "%s: %s", step->player, step->text)
                         : arena_text(&page->scratch, step->text);
        text[0] = (char)toupper((unsigned char)text[0]);
        line(page, "%4zu. %5s  %s", i + 1, clock_of(page, step->frame), text);
    }
}

static void tell_reasons(Page *page, Reasons reasons, int indent)
{
    ARRAY_EACH (const Premise, reason, reasons)
        line(page, "%*s%s%s%s%s%s", indent + 2 * reason->depth, "", reason->file,
             *reason->file ? ": " : "", reason->place, *reason->place ? ": " : "", reason->text);
}

static void tell_traps(Page *page)
{
    const Report *report = page->report;
    for (size_t i = 0; i < report->traps.count; i++) {
        const TrapReport *trap = &report->traps.items[i];
        gap(page);
        line(page, "Trap %zu: %s", i + 1, trap->cause);
        line(page, trap->proved ? "  This is proved:"
                                : "  This is not proved: no way on was found within the budget.");
        tell_reasons(page, trap->reasons, 4);
        if (trap->recording)
            line(page, "  Recording: %s", trap->recording);
    }
}

static const char *miss_title(Page *page, const Miss *miss)
{
    Vec3 at = miss->spot.position;
    if (!miss_has_position(miss))
        return miss->name;
    return arena_format(&page->scratch, "%s at [%.4g, %.4g, %.4g]", miss->name, (double)at.x / UNIT,
                        (double)at.y / UNIT, (double)at.z / UNIT);
}

/* One row, of the misses of one kind among those of one map. */
static void tell_misses(Page *page, const Miss *first, const Miss *end, MissKind kind)
{
    static const char *const PLURALS[] = {"maps", "berries", "pickups", "lines"};
    TextBuffer list = {0};
    size_t count = 0;
    for (const Miss *miss = first; miss < end; miss++)
        if (miss->kind == kind && count++ < MOST_NAMED)
            text_append_format(&list, "%s%s", count > 1 ? ", " : "", miss_title(page, miss));
    if (count > MOST_NAMED)
        text_append_format(&list, " and %zu more", count - MOST_NAMED);
    if (count > 0)
        line(page, "    %s: %s", PLURALS[kind], text_of(&list));
    ARRAY_FREE(list);
}

static void tell_unreached(Page *page)
{
    const Unreached *unreached = &page->report->unreached;
    if (unreached->misses.count == 0)
        return;
    gap(page);
    line(page, "Never reached:");
    const Miss *end = unreached->misses.items + unreached->misses.count;
    for (const Miss *first = unreached->misses.items, *next; first < end; first = next) {
        const MapDef *map = first->spot.map;
        for (next = first; next < end && next->spot.map == map;)
            next++;
        line(page, "  %s%s", map ? map->id : "on any map",
             first->kind == MISS_MAP ? ": the whole map" : "");
        for (MissKind kind = MISS_BERRY; kind < MISS_KIND_COUNT; kind++)
            tell_misses(page, first, next, kind);
    }
}

static void tell_effort(Page *page)
{
    const Report *report = page->report;
    const size_t *missed = report->unreached.missed, *total = report->unreached.total;
    gap(page);
    line(page,
         "Reached %zu of %zu maps, %zu of %zu berries, %zu of %zu pickups and %zu of %zu lines.",
         total[MISS_MAP] - missed[MISS_MAP], total[MISS_MAP],
         total[MISS_BERRY] - missed[MISS_BERRY], total[MISS_BERRY],
         total[MISS_PICKUP] - missed[MISS_PICKUP], total[MISS_PICKUP],
         total[MISS_LINE] - missed[MISS_LINE], total[MISS_LINE]);
    line(page, "Played %s in %.1f s.", counted(page, report->proof->frames, "frame"),
         report->seconds);
    if (report->recording)
        line(page, "Recording: %s", report->recording);
    if (report->folder)
        line(page, "Pictures of the maps: %s", report->folder);
}

static void tell_finishable(Page *page)
{
    const Report *report = page->report;
    line(page, "Finishable: %s reached %s in %s of play.",
         counted(page, report->proof->players, "player"), report->goal,
         clock_of(page, report->story.frames));
    if (goal_holds_at_start(report->world, report->options->goal))
        line(page, "The goal already holds when the game starts, so this shows nothing.");
    if (report->traps.count > 0)
        line(page, "It has %s.", counted(page, (int64_t)report->traps.count, "trap"));
    else if (report->options->skips_traps)
        line(page, "Traps were not looked for.");
    else if (!report->proof->stopped)
        line(page, "No trap was found, though there may be some.");
    const Traps *traps = &report->proof->traps;
    if (traps->untried > 0 && !report->proof->stopped)
        line(page, "It tried %zu of %zu risky steps. More --frames would try more.", traps->tried,
             traps->tried + traps->untried);
    if (report->proof->stopped)
        line(page, "It was interrupted before it had done looking.");
}

static void tell_undecided(Page *page)
{
    const Report *report = page->report;
    const Proof *proof = report->proof;
    line(page, "Undecided: %s did not reach %s, and nothing proves that it cannot be done.",
         counted(page, proof->players, "player"), report->goal);
    line(page, "%s",
         proof->stopped               ? "The search was interrupted."
         : proof->end == SEARCH_SPENT ? "The search ran out of frames; --frames gives it more."
                                      : "The search had stopped finding anything new.");
    if (proof->rests_on & FACT_CHANCE)
        line(page, "The goal may hang on chance (RANDOM), which the search cannot steer; "
                   "another --seed may be luckier.");
    if (proof->rests_on & FACT_CLOCK)
        line(page, "The goal may hang on the clock (CLOCK), and the search does not wait for an "
                   "hour to come.");
    if (!proof->stopped && report->world->has_puzzles && report->options->players == 1)
        line(page, "If it takes a party, try --players 2.");
}

/* The verdict comes last, where a terminal leaves it in view. */
void report_append_words(TextBuffer *out, const Report *report)
{
    Page page = {out, report, {0}};
    Verdict verdict = report->proof->verdict;
    if (verdict == VERDICT_IMPOSSIBLE) {
        line(&page, "Impossible: nobody can reach %s in %s.", report->goal, report->world->name);
        tell_reasons(&page, report->proof->reasons, 2);
    } else {
        line(&page, verdict == VERDICT_FINISHABLE ? "A way through %s:" : "How far it got in %s:",
             report->world->name);
        tell_steps(&page, &report->story);
        tell_unreached(&page);
        tell_traps(&page);
        tell_effort(&page);
        gap(&page);
        (verdict == VERDICT_FINISHABLE ? tell_finishable : tell_undecided)(&page);
    }
    arena_free(&page.scratch);
}
