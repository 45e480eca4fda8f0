/* The steps of a session's creator. Each waits until it is saved, and fails if it is declined. */
#pragma once

#include "steps.h"

StepResult advance_kick(Attempt *attempt);
StepResult advance_lock_session(Attempt *attempt);
StepResult advance_unlock_session(Attempt *attempt);
StepResult advance_set_password(Attempt *attempt);
