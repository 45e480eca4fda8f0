/* Runs Argon2id off the tick thread: on one thread, so that its time and memory stay bounded. */
#pragma once

#include "server/host/access/verifier.h"

enum { MAX_QUEUED_HASHES = 64 };

typedef struct Hasher Hasher;
typedef struct HashJob HashJob;

typedef struct HashResult {
    HashOutcome outcome; /* a hash that was made fits */
    PasswordHash hash;   /* the one that was tried, or made */
} HashResult;

Hasher *hasher_open(Error *error);

/* Every job must have been dropped. */
void hasher_close(Hasher *hasher);

/* Tries a password against `hash` or, if that is NULL, makes its hash. NULL if the queue is full.
 */
HashJob *hasher_start(Hasher *hasher, const char *password, const PasswordHash *hash);

/* False until the job has ended. */
bool hasher_poll(Hasher *hasher, const HashJob *job, HashResult *result);

/* Frees a job at any stage, without waiting. Accepts NULL. */
void hasher_drop(Hasher *hasher, HashJob *job);
