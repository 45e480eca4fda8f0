/* The report for a program. docs/make/prove.md lists the keys. */
#include <inttypes.h>

#include "server/prove/report/report.h"

/* Begins an element or a member, after a comma unless it is the first. */
static void next(TextBuffer *out)
{
    char last = out->items[out->count - 1];
    if (last != '[' && last != '{')
        text_append(out, ", ");
}

static void open_member(TextBuffer *out, const char *key, const char *opening)
{
    next(out);
    text_append_format(out, "\"%s\": %s", key, opening);
}

static void open_object(TextBuffer *out)
{
    next(out);
    text_append(out, "{");
}

static void put_text(TextBuffer *out, const char *key, const char *text)
{
    open_member(out, key, text ? "" : "null");
    if (text)
        text_append_json(out, text);
}

static void put_number(TextBuffer *out, const char *key, int64_t number)
{
    open_member(out, key, "");
    text_append_format(out, "%" PRId64, number);
}

static void put_spot(TextBuffer *out, Spot spot, bool has_position)
{
    put_text(out, "map", spot.map ? spot.map->id : NULL);
    if (!has_position)
        return;
    open_member(out, "position", "");
    text_append_format(out, "[%.2f, %.2f, %.2f]", (double)spot.position.x / UNIT,
                       (double)spot.position.y / UNIT, (double)spot.position.z / UNIT);
}

static void put_walkthrough(TextBuffer *out, const Story *story)
{
    open_member(out, "walkthrough", "[");
    ARRAY_EACH (const StoryStep, step, story->steps) {
        open_object(out);
        put_number(out, "frame", step->frame);
        put_text(out, "player", step->player);
        put_text(out, "text", step->text);
        put_spot(out, step->spot, true);
        text_append(out, "}");
    }
    text_append(out, "]");
}

static void put_reasons(TextBuffer *out, Reasons reasons)
{
    open_member(out, "reasons", "[");
    ARRAY_EACH (const Premise, reason, reasons) {
        open_object(out);
        put_text(out, "text", reason->text);
        put_text(out, "file", reason->file);
        put_text(out, "place", reason->place);
        put_number(out, "depth", reason->depth);
        text_append(out, "}");
    }
    text_append(out, "]");
}

static void put_traps(TextBuffer *out, const Report *report)
{
    open_member(out, "traps", "[");
    ARRAY_EACH (const TrapReport, trap, report->traps) {
        open_object(out);
        put_text(out, "cause", trap->cause);
        put_text(out, "recording", trap->recording);
        open_member(out, "proved", trap->proved ? "true" : "false");
        put_reasons(out, trap->reasons);
        put_spot(out, trap->story.end, true);
        put_walkthrough(out, &trap->story);
        text_append(out, "}");
    }
    text_append(out, "]");
}

static void put_unreached(TextBuffer *out, const Unreached *unreached)
{
    open_member(out, "unreached", "[");
    ARRAY_EACH (const Miss, miss, unreached->misses) {
        open_object(out);
        put_text(out, "kind", MISS_KIND_NAMES[miss->kind]);
        put_text(out, "id", miss->id);
        put_text(out, "name", miss->name);
        put_text(out, "file", miss->written.file);
        put_text(out, "place", miss->written.place);
        put_spot(out, miss->spot, miss_has_position(miss));
        text_append(out, "}");
    }
    text_append(out, "]");
}

static void put_pictures(TextBuffer *out, const Report *report)
{
    open_member(out, "pictures", "[");
    for (size_t i = 0; i < report->world->maps.count; i++) {
        if (!report->pictures[i])
            continue;
        open_object(out);
        put_text(out, "map", report->world->maps.items[i].id);
        put_text(out, "path", report->pictures[i]);
        text_append(out, "}");
    }
    text_append(out, "]");
}

void report_append_json(TextBuffer *out, const Report *report)
{
    static const char *const VERDICTS[] = {[VERDICT_UNDECIDED] = "undecided",
                                           [VERDICT_FINISHABLE] = "finishable",
                                           [VERDICT_IMPOSSIBLE] = "impossible"};
    const Proof *proof = report->proof;
    bool finished = proof->verdict == VERDICT_FINISHABLE;
    text_append(out, "{");
    put_text(out, "verdict", VERDICTS[proof->verdict]);
    put_text(out, "goal", report->goal);
    put_number(out, "players", proof->players);
    put_text(out, "recording", finished ? report->recording : NULL);
    put_text(out, "furthest", finished ? NULL : report->recording);
    put_walkthrough(out, &report->story);
    put_reasons(out, proof->reasons);
    put_traps(out, report);
    put_number(out, "steps_tried", (int64_t)proof->traps.tried);
    put_number(out, "steps_untried", (int64_t)proof->traps.untried);
    put_unreached(out, &report->unreached);
    put_pictures(out, report);
    put_number(out, "frames", proof->frames);
    put_number(out, "frames_to_goal", proof->frames_to_goal);
    put_number(out, "route_frames", report->story.frames);
    open_member(out, "interrupted", proof->stopped ? "true" : "false");
    text_append(out, "}\n");
}
