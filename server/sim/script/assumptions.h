/* A script never acts on a test that someone else has since made untrue.
 *
 * It remembers each test that chose its way. Before it changes anything it takes them again, and at
 * the first that now has another answer it goes the other way instead. A test is forgotten once the
 * script itself changes what it read. From then on the script has claimed its scene and must finish
 * it, so a test counts only if the rest of the script would spend or set what it read.
 *
 * A script may also pay first and set its flag only after a wait. It then leads: a partner's test
 * of the same thing is answered as it will be once that scene has ended. */
#pragma once

#include "server/sim/script/dialogue.h"

enum { MAX_ASSUMPTIONS = 64 }; /* beyond it the oldest is forgotten */

/* The answer to a test that is about to choose a script, with nobody's own items or flagvars. */
bool opening_holds(const Run *run, Query test);

/* Takes the test of the command that is running, and notes it. */
bool assume_test(const Run *run, const Op *op);

/* Notes a test that chose the script itself, unless its answer is not `held` now. */
void assume_opening(const Run *run, Query test, bool held, Script otherwise);

/* Runs a command that changes something, or goes another way instead. */
void assumptions_run_change(const Run *run, const Op *op);

/* For a change that no command made, such as the answer to a full bag. */
void assumptions_note_change(const Run *run);

/* Whether it has acted on a test that it has yet to settle. */
bool assumptions_lead(const Dialogue *dialogue);

/* Forgets all from that one on. */
void assumptions_forget(Dialogue *dialogue, size_t first);
