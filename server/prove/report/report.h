/* A proof, told in words, as JSON and in pictures. The caller writes the files and notes their
 * paths here. */
#pragma once

#include "server/prove/prove.h"
#include "server/prove/reason/reason.h"
#include "server/prove/report/unreached.h"

typedef struct TrapReport {
    const char *cause;
    bool proved;
    Reasons reasons; /* if it is proved */
    const Route *route;
    Story story;
    const char *recording;
} TrapReport;

typedef struct Report {
    const World *world;
    const Proof *proof;
    const ProveOptions *options;
    const char *goal; /* as text */
    Story story;      /* of the proof's route */
    Unreached unreached;
    ARRAY(TrapReport) traps;
    double seconds;

    const char *folder;
    const char *recording; /* of the proof's route, or NULL */
    const char **pictures; /* by map; NULL where there is none */
    Arena arena;
} Report;

/* It borrows all three. */
Report report_create(const World *world, const ProveOptions *options, const Proof *proof);
void report_free(Report *report);

/* Whether anything was played, which a static proof makes needless. */
static inline bool report_has_play(const Report *report)
{
    return report->proof->verdict != VERDICT_IMPOSSIBLE;
}

/* Text for a terminal, in which the world's words are escaped. */
void report_append_words(TextBuffer *out, const Report *report);
void report_append_json(TextBuffer *out, const Report *report);

/* An SVG file of the world's map with that index. It begins with PICTURE_SIGNATURE. */
#define PICTURE_SIGNATURE "<svg class=\"springberry-proof\""
void report_append_picture(TextBuffer *out, const Report *report, size_t map);
