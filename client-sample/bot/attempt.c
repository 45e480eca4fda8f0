#include "attempt.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

StepResult wait_for(Attempt *attempt, const char *what)
{
    attempt->waiting_for = what;
    return STEP_BUSY;
}

bool enters(Attempt *attempt, int phase)
{
    if (attempt->phase >= phase)
        return false;
    attempt->phase = phase;
    return true;
}

bool is_free(const Attempt *attempt)
{
    const SbSelf *self = sb_self(attempt->client);
    return self && self->free_to_move;
}

StepResult wait_until_free(Attempt *attempt)
{
    return wait_for(attempt, sb_dialogue(attempt->client) ? "a text box to be answered"
                                                          : "the player to be free to move");
}

bool server_caught_up(Attempt *attempt)
{
    const SbStats *stats = sb_stats(attempt->client);
    if (enters(attempt, 1))
        attempt->mark = stats->commands_made;
    return stats->commands_run >= attempt->mark;
}

bool round_trip(Attempt *attempt, int phase)
{
    if (enters(attempt, phase)) {
        attempt->synced = false;
        sb_sync(attempt->client, (int32_t)attempt->step.line);
    }
    return attempt->synced;
}

StepResult fail_with(Attempt *attempt, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(attempt->problem, sizeof attempt->problem, format, arguments);
    va_end(arguments);
    return STEP_FAILED;
}

void attempt_hear(Attempt *attempt, const SbEvent *event)
{
    const StepKind *kind = attempt->step.kind;
    switch (event->type) {
    case SB_EVENT_DECLINED:
    case SB_EVENT_CRAFT_INTERRUPTED:
        snprintf(attempt->problem, sizeof attempt->problem, "%s", event->text);
        attempt->too_soon = strcmp(event->code, "too_soon") == 0;
        break;
    case SB_EVENT_CRAFTING:
        attempt->extra_seconds += (double)event->value / SB_FRAMES_PER_SECOND;
        break;
    case SB_EVENT_ACCESS:
        attempt->access_told = true;
        break;
    case SB_EVENT_CRAFTED:
        attempt->crafted = true;
        break;
    case SB_EVENT_CUE:
        if (kind && event->entity == sb_session(attempt->client)->entity &&
            strcmp(event->code, kind->name) == 0)
            attempt->cued_at = event->frame;
        break;
    default:
        break;
    }
}
