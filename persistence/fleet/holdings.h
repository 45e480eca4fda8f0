/* The sessions that one writer has taken, and the fence that keeps it from writing to any other.
 * With NO_SERVER every call lets everything pass, and touches no database. */
#pragma once

#include "base/name_table.h"
#include "persistence/ownership.h"

struct Job;

typedef struct Holdings {
    int64_t server;
    NameTable by_session;
    ARRAY(struct Holding *) all;
} Holdings;

void holdings_free(Holdings *holdings);

/* Takes the session of a load, in a transaction of its own. If false, the job has its reply. */
bool holdings_take(Holdings *holdings, Database *database, struct Job *load);

/* Gives a write the epoch that it builds on. Call it once for each, in order. */
void holdings_stamp(Holdings *holdings, struct Job *write);

/* Refuses these writes, and all later ones to each session until it is loaded again. */
void holdings_forfeit(Holdings *holdings, struct Job *first, const struct Job *end);

/* Within the transaction for these writes, sets the `refusal` of each that must not be made or
 * announced. Those up to the number `last_job` are in the database already. */
bool holdings_fence(const Holdings *holdings, Database *database, struct Job *first,
                    const struct Job *end, int64_t last_job, Error *error);
