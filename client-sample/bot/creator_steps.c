#include "creator_steps.h"

#include "attempt.h"

static StepResult await_answer(Attempt *attempt)
{
    if (attempt->problem[0])
        return STEP_FAILED;
    return attempt->access_told ? STEP_DONE : wait_for(attempt, "the server");
}

StepResult advance_kick(Attempt *attempt)
{
    if (enters(attempt, 1) && !sb_kick(attempt->client, attempt->step.texts[0]))
        return fail_with(attempt, "that is not a name");
    return await_answer(attempt);
}

static StepResult set_lock(Attempt *attempt, bool on)
{
    if (enters(attempt, 1) && !sb_lock_session(attempt->client, on))
        return fail_with(attempt, "the player is not in the world");
    return await_answer(attempt);
}

StepResult advance_lock_session(Attempt *attempt)
{
    return set_lock(attempt, true);
}

StepResult advance_unlock_session(Attempt *attempt)
{
    return set_lock(attempt, false);
}

/* Without a text, it removes the password. */
StepResult advance_set_password(Attempt *attempt)
{
    if (enters(attempt, 1) && !sb_change_session_password(attempt->client, attempt->step.texts[0]))
        return fail_with(attempt, "a password is at most %d bytes of UTF-8", SB_MAX_PASSWORD_BYTES);
    return await_answer(attempt);
}
