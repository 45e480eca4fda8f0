/* The steps about items. Each waits for its outcome, and fails if the server declines it. */
#pragma once

#include "steps.h"

StepResult advance_use(Attempt *attempt);
StepResult advance_drop(Attempt *attempt);
StepResult advance_split(Attempt *attempt);
StepResult advance_move(Attempt *attempt);
StepResult advance_store(Attempt *attempt);
StepResult advance_take(Attempt *attempt);
StepResult advance_attack(Attempt *attempt);
StepResult advance_fuel(Attempt *attempt);
StepResult advance_craft(Attempt *attempt);
StepResult advance_close(Attempt *attempt);
StepResult advance_lock(Attempt *attempt);
StepResult advance_unlock(Attempt *attempt);
StepResult advance_inventory(Attempt *attempt);
