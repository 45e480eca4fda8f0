/* What the steps' functions have in common: phases, waits and failing. */
#pragma once

#include "steps.h"

/* Notes what an event means for the step being played. */
void attempt_hear(Attempt *attempt, const SbEvent *event);

StepResult wait_for(Attempt *attempt, const char *what);
StepResult fail_with(Attempt *attempt, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* True only the first time that a step asks about `phase`, which counts from 1. */
bool enters(Attempt *attempt, int phase);

bool is_free(const Attempt *attempt);
StepResult wait_until_free(Attempt *attempt);

/* Whether the server has run every command made before the step began. Takes up phase 1. */
bool server_caught_up(Attempt *attempt);

/* Whether the answer to a sync is back. Takes up `phase`. */
bool round_trip(Attempt *attempt, int phase);
