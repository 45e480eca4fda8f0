/* What may ever happen in a world, worked out without playing it.
 *
 * The sweep assumes that every move succeeds and that nothing is used up. So whatever it rules out
 * cannot happen, while what it allows may still be out of reach. */
#pragma once

#include "server/content/script/facts.h"
#include "server/content/world.h"

typedef struct Reasoning Reasoning;

/* One step of an argument. Its file and place may be empty. */
typedef struct Premise {
    const char *file, *place;
    const char *text;
    int32_t depth; /* it explains the last reason before it that is less deep */
} Premise;

typedef LIST(Premise) Reasons;

/* Sweeps from a new game, in time linear in the world's size. `world` must outlive the result. */
Reasoning *reason_about(const World *world);
void reasoning_free(Reasoning *reasoning);

/* Warns of what can never be, each with its chain of reasons. */
void reasoning_report(const Reasoning *reasoning, Diagnostics *diagnostics);

/* Whether some ground can be dropped to and never left, be that allowed or not. */
bool reasoning_knows_pit(const Reasoning *reasoning);

/* False is a proof that the query never holds. Then `why`, unless it is NULL, gets the chain of
 * reasons, in `arena`. Like all that follows, it may be called on several threads at once. */
bool reasoning_may_hold(const Reasoning *reasoning, const Query *query, Arena *arena, Reasons *why);

/* The same for a game that has come as far as `save`, which session_save gives. Only the players
 * who have a record in it count, and only where it puts them: leave out the record of one who is
 * gone for good, but not what they carry. Take the save while no script runs, and while nothing
 * that is needed lies on a timer, since a save holds neither. */
bool reasoning_may_hold_from(const Reasoning *reasoning, SaveRecords save, const Query *query,
                             Arena *arena, Reasons *why);

/* Appends the facts on which the query may depend, however indirectly, each once. With a NULL
 * query, those that any condition of the world reads. An item is given by its `id`. */
void reasoning_relevant(const Reasoning *reasoning, const Query *query, Facts *facts);

/* Appends a line for each reason, indented by its depth. */
void reasons_append(TextBuffer *out, Reasons reasons);
