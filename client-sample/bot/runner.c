#include "runner.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>

#include "attempt.h"
#include "output.h"
#include "pace.h"

enum { POLL_MS = 4, EXIT_SIGNAL_BASE = 128 };

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM};
enum { STOP_SIGNAL_COUNT = sizeof STOP_SIGNALS / sizeof *STOP_SIGNALS };

typedef struct Runner {
    SbClient *client;
    Script *script;
    double timeout;
    double now;

    /* Lines wait in memory until `joined` can be printed, so that it is always the first. */
    FILE *out;
    char *early_lines;
    size_t early_size;

    Attempt attempt; /* its step has no kind between steps */
    double began;    /* when the join or the attempt did */
    bool ending;     /* the attempt is the sync that follows the script */
    bool talking;    /* a dialogue is under way */
    bool cut_short;  /* one ended with a lost seat, so the steps that would answer it are skipped */
    int status;
} Runner;

/* The signals stay blocked, and the loop looks for them, so that the bot can leave properly. */
static void hold_signals(void)
{
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGPIPE);
    for (size_t i = 0; i < STOP_SIGNAL_COUNT; i++)
        sigaddset(&held, STOP_SIGNALS[i]);
    sigprocmask(SIG_BLOCK, &held, NULL);
}

static int pending_stop_signal(void)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < STOP_SIGNAL_COUNT; i++)
        if (sigismember(&pending, STOP_SIGNALS[i]))
            return STOP_SIGNALS[i];
    return 0;
}

static void stop(Runner *runner, int status)
{
    if (runner->status == EXIT_SUCCESS)
        runner->status = status;
    sb_leave(runner->client);
}

static void release_early_lines(Runner *runner)
{
    if (runner->out == stdout)
        return;
    fclose(runner->out);
    fwrite(runner->early_lines, 1, runner->early_size, stdout);
    fflush(stdout);
    free(runner->early_lines);
    runner->out = stdout;
}

static void print_joined(const Runner *runner, const SbEvent *ready)
{
    const SbSession *session = sb_session(runner->client);
    output_begin(stdout, "joined");
    output_text(stdout, "world", session->world);
    output_text(stdout, "session", session->session);
    output_text(stdout, "player", session->player);
    output_number(stdout, "entity", session->entity);
    output_place(stdout, runner->client);
    output_number(stdout, "frame", (long)ready->frame);
    output_end(stdout);
}

/* What the step had asked of the server went with the old seat. */
static void start_step_over(Runner *runner)
{
    runner->attempt = (Attempt){.client = runner->client, .step = runner->attempt.step};
    runner->cut_short |= runner->talking;
    runner->talking = false;
}

static void handle_event(Runner *runner, const SbEvent *event)
{
    switch (event->type) {
    case SB_EVENT_OWN_JUMP:
    case SB_EVENT_OWN_LANDING:
    case SB_EVENT_OWN_SPRING:
        return; /* the bot reports only what the server says */
    case SB_EVENT_JOINED:
        start_step_over(runner);
        return;
    case SB_EVENT_RECONNECTING:
        runner->began = runner->now;
        break;
    case SB_EVENT_READY:
        runner->began = runner->now;
        print_joined(runner, event);
        release_early_lines(runner);
        return;
    case SB_EVENT_SYNCED:
        runner->attempt.synced = true;
        return;
    case SB_EVENT_DIALOGUE:
    case SB_EVENT_DIALOGUE_END:
        runner->attempt.box_changed = true;
        runner->talking = event->type == SB_EVENT_DIALOGUE;
        break;
    case SB_EVENT_ERROR:
    case SB_EVENT_REFUSED:
    case SB_EVENT_GOODBYE:
        output_complaint("%s (%s): %s", event->name, event->code, event->text);
        stop(runner, EXIT_FAILURE);
        break;
    default:
        attempt_hear(&runner->attempt, event);
        break;
    }
    output_event(runner->out, runner->client, event);
}

static void give_up(Runner *runner, const char *reason, const char *text)
{
    const Step *step = &runner->attempt.step;
    output_begin(runner->out, "error");
    output_text(runner->out, "reason", reason);
    output_text(runner->out, "text", text);
    if (step->kind && !runner->ending) {
        output_text(runner->out, "step", step->kind->name);
        output_number(runner->out, "line", step->line);
        output_complaint("%s:%ld: %s: %s", runner->script->name, step->line, step->kind->name,
                         text);
    } else {
        output_complaint("%s", text);
    }
    if (sb_self(runner->client))
        output_place(runner->out, runner->client);
    output_end(runner->out);
    stop(runner, EXIT_FAILURE);
}

static void check_timeout(Runner *runner, const char *waiting_for)
{
    if (runner->now - runner->began <= runner->timeout + runner->attempt.extra_seconds)
        return;
    char text[MAX_PROBLEM];
    snprintf(text, sizeof text, "timed out after %g s waiting for %s", runner->timeout,
             waiting_for);
    give_up(runner, "timeout", text);
}

/* Returns false if the next step has not been written yet. */
static bool begin_step(Runner *runner)
{
    Step step;
    ScriptResult result = script_next(runner->script, &step);
    if (result == SCRIPT_NOT_YET)
        return false;
    if (result == SCRIPT_FAULT)
        runner->status = EXIT_USAGE;
    runner->ending = result != SCRIPT_STEP;
    if (runner->ending)
        step = (Step){.kind = step_kind_named("sync")};
    runner->attempt = (Attempt){.client = runner->client, .step = step};
    runner->began = runner->now;
    return true;
}

static void finish_step(Runner *runner)
{
    Attempt *attempt = &runner->attempt;
    output_begin(stdout, "step");
    output_text(stdout, "step", attempt->step.kind->name);
    output_number(stdout, "line", attempt->step.line);
    if (attempt->outcome)
        output_text(stdout, "outcome", attempt->outcome);
    output_end(stdout);
    attempt->step.kind = NULL;
}

/* Returns whether a step finished, so that the next one can begin within the same frame. */
static bool advance_script(Runner *runner)
{
    Attempt *attempt = &runner->attempt;
    if (!attempt->step.kind && !begin_step(runner))
        return false;
    runner->cut_short &= attempt->step.kind->answers && !runner->talking;
    if (runner->cut_short)
        attempt->outcome = "skipped";
    StepResult result = runner->cut_short ? STEP_DONE : attempt->step.kind->advance(attempt);
    if (result == STEP_BUSY)
        check_timeout(runner, attempt->waiting_for);
    else if (result == STEP_FAILED)
        give_up(runner, "step_failed", attempt->problem);
    else if (runner->ending)
        stop(runner, EXIT_SUCCESS);
    else
        finish_step(runner);
    return !attempt->step.kind;
}

/* Returns whether there is more to do at once. */
static bool take_turn(Runner *runner)
{
    runner->now = seconds_now();
    sb_update(runner->client, runner->now);
    for (const SbEvent *event; (event = sb_next_event(runner->client));)
        handle_event(runner, event);

    SbState state = sb_state(runner->client);
    if (state == SB_STATE_LEAVING || state == SB_STATE_CLOSED)
        return false;
    int stop_signal = pending_stop_signal();
    if (stop_signal) {
        stop(runner, EXIT_SIGNAL_BASE + stop_signal);
    } else if (ferror(stdout)) {
        output_complaint("cannot write to stdout");
        stop(runner, EXIT_FAILURE);
    } else if (state == SB_STATE_PLAYING) {
        return advance_script(runner);
    } else {
        check_timeout(runner, "the server to let the player in");
    }
    return false;
}

int runner_play(SbClient *client, Script *script, double timeout_seconds)
{
    Runner runner = {client, script, timeout_seconds, .began = seconds_now()};
    runner.out = open_memstream(&runner.early_lines, &runner.early_size);
    if (!runner.out)
        runner.out = stdout;
    hold_signals();
    while (sb_state(client) != SB_STATE_CLOSED)
        if (!take_turn(&runner))
            poll(&(struct pollfd){.fd = sb_socket(client), .events = POLLIN}, 1, POLL_MS);
    release_early_lines(&runner);
    return runner.status;
}
