/* A commit that reported failure may have happened all the same. So each one leaves a mark with the
 * number of its last job, and the next attempt skips the jobs up to that number. A file has one
 * mark, and PostgreSQL has one for each run of a server. Private to this layer. */
#pragma once

#include <stdint.h>

#include "persistence/database.h"

typedef struct WriterMark {
    int64_t run, last_job;
} WriterMark;

typedef struct Marks {
    int64_t run;          /* random, and this writer's own */
    WriterMark confirmed; /* as last read or committed */
    int64_t last_offered; /* the last job of any commit that was tried */
} Marks;

bool marks_open(Marks *marks, Database *database, Error *error);

/* Comes first in a write transaction. Finds the number of the last job that the save holds.
 * `went_back` is set once when PostgreSQL turns out to have lost a commit that it confirmed. */
bool marks_read(Marks *marks, Database *database, int64_t *last_job, bool *went_back, Error *error);

/* Commits that transaction. Success also means that every earlier commit is durable. */
bool marks_commit(Marks *marks, Database *database, int64_t last_job, Error *error);
