/* Hashes that tell whether two runs of a session are alike. The caller keeps the running one, so a
 * session that nobody compares pays nothing. */
#pragma once

#include "server/sim/core/state.h"

/* Extends `history`, which starts at 0, by the step just made: its events and changes, the
 * generator, the players and the awake entities. It does not allocate. */
uint64_t session_hash_step(const Session *session, const Outcome *outcome, uint64_t history);

/* The hash of `history` and the whole state. Resets `scratch`. */
uint64_t session_hash(const Session *session, uint64_t history, Arena *scratch);

/* Appends the frame, generator, save, a summary of the players and loaded maps, and all the other
 * state, as a JSON object on one line. */
void session_append_state(TextBuffer *out, const Session *session);
