#include "server/prove/report/report.h"

Report report_create(const World *world, const ProveOptions *options, const Proof *proof)
{
    Report report = {.world = world, .proof = proof, .options = options};
    TextBuffer goal = {0};
    query_append_text(&goal, &world->names, *options->goal);
    report.goal = arena_text(&report.arena, text_of(&goal));
    ARRAY_FREE(goal);
    report.pictures = ARENA_ARRAY(&report.arena, const char *, world->maps.count);
    if (!report_has_play(&report))
        return report;
    report.story = story_of(world, &proof->route);
    ARRAY_EACH (const Trap, trap, proof->traps.list)
        ARRAY_PUSH(report.traps,
                   (TrapReport){trap->cause, trap->proved, trap->reasons, &trap->route,
                                .story = story_of(world, &trap->route)});
    report.unreached = unreached_in(&proof->coverage);
    return report;
}

void report_free(Report *report)
{
    story_free(&report->story);
    unreached_free(&report->unreached);
    ARRAY_EACH (TrapReport, trap, report->traps)
        story_free(&trap->story);
    ARRAY_FREE(report->traps);
    arena_free(&report->arena);
}
