/* `springberry prove`: finds out whether a world can be finished. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "server/cli/commands.h"
#include "server/cli/options.h"
#include "server/cli/prove/files.h"
#include "server/cli/prove/progress.h"

#define COMMAND "springberry prove"
#define MOST_FRAMES INT64_C(1000000000000)
enum { MOST_THREADS = 256 };

typedef struct Job {
    const char *folder, *goal, *out;
    bool json;
    ProveOptions options;
} Job;

static bool read_number(const char *flag, const char *text, int64_t min, int64_t max,
                        int64_t *number, Error *error)
{
    return !text || text_to_integer(text, min, max, number) ||
           error_set(error, "%s must be a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
                     flag, min, max, text);
}

static bool read_job(Job *job, int argc, char **argv, Error *error)
{
    const char *frames = NULL, *seed = "1";
    ProveOptions *chosen = &job->options;
    const Option options[] = {
        {"goal", "QUERY", "What to reach, in place of the world's goal", .text = &job->goal},
        {"players", "N", "The most players to try with", .number = &chosen->players, 1, MAX_SEATS},
        {"frames", "N", "The most frames to play in seeking the goal", .text = &frames},
        {"seed", "N", "Picks the search's choices", .text = &seed},
        {"thorough", NULL, "Go on after the goal, to reach all that it can",
         .flag = &chosen->thorough},
        {"no-traps", NULL, "Do not look for traps", .flag = &chosen->skips_traps},
        {"threads", "N", "How many to search with (default one for each core)",
         .number = &chosen->threads, 1, MOST_THREADS},
        {"out", "DIR", "The folder for recordings and pictures", .text = &job->out},
        {"json", NULL, "Print the result as JSON", .flag = &job->json},
        {0},
    };
    const Usage usage = {
        .command = COMMAND,
        .arguments = "DIR",
        .summary = "Play the world in DIR to its goal. Exits 0 if that was done and no trap found.",
        .options = options,
    };
    job->folder = options_parse(&usage, argc, argv).items[0];
    int64_t number = 0;
    bool valid = read_number("--frames", frames, 1, MOST_FRAMES, &chosen->frames, error) &&
                 read_number("--seed", seed, 0, INT64_MAX, &number, error);
    chosen->seed = (uint64_t)number;
    return valid;
}

/* Warnings are left to `check`. */
static World *load_world(const Job *job)
{
    Diagnostics diagnostics = {0};
    World *world = world_read_with_goal(job->folder, rules_vocabulary(), job->goal, &diagnostics);
    if (!world)
        diagnostics_print(&diagnostics, stderr);
    diagnostics_free(&diagnostics);
    return world;
}

static bool print_report(const Job *job, const Report *report, Error *error)
{
    TextBuffer out = {0};
    (job->json ? report_append_json : report_append_words)(&out, report);
    bool printed = (fputs(text_of(&out), stdout) >= 0 && fflush(stdout) == 0) ||
                   error_set(error, "cannot print the result: %s", strerror(errno));
    ARRAY_FREE(out);
    return printed;
}

static int run(Job *job, const World *world)
{
    Error error;
    if (!world->has_goal) {
        error_set(&error,
                  "%s has no goal: add a query such as \"goal\": \"FLAG won\" to its "
                  "world.json, or give one with --goal",
                  job->folder);
        return command_fail(COMMAND, &error);
    }
    if (!proof_folder_prepare(job->out, &error))
        return command_fail(COMMAND, &error);

    ProgressLine line;
    ProveOptions options = job->options;
    options.goal = &world->goal;
    progress_line_begin(&line, world, &options);
    Proof proof = prove(world, &options);
    double seconds = progress_line_end(&line);
    Report report = report_create(world, &options, &proof);
    report.seconds = seconds;

    bool passed = proof.verdict == VERDICT_FINISHABLE && report.traps.count == 0 && !proof.stopped;
    bool written = proof_folder_write(job->out, job->folder, &report, &error);
    bool printed = print_report(job, &report, &error);
    report_free(&report);
    proof_free(&proof);
    if (!written || !printed)
        return command_fail(COMMAND, &error);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

int command_prove(int argc, char **argv)
{
    Job job = {.out = "proof", .options.players = 1};
    Error error;
    if (!read_job(&job, argc, argv, &error))
        return options_complain(COMMAND, &error);
    World *world = load_world(&job);
    int status = world ? run(&job, world) : EXIT_FAILURE;
    world_free(world);
    return status;
}
