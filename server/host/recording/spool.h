/* The thread that writes recordings, and the bounded queue before it. Only opening and closing
 * the spool wait for the disk. */
#pragma once

#include "base/log.h"
#include "protocol/wire/message.h"

enum { MAX_SPOOLED_BYTES = 32 * 1024 * 1024, SPOOL_CLOSE_SECONDS = 5 };

typedef struct Spool Spool;
typedef struct SpoolFile SpoolFile;

/* `total` bounds the bytes of all the recordings in the folder. */
Spool *spool_open(const char *folder, uint64_t total, const Log *log, Error *error);

/* Writes what is queued. Every file must have been finished. If the disk does not answer in time
 * the thread is left behind, so the process should end next. */
void spool_close(Spool *spool);

SpoolFile *spool_begin(Spool *spool, const char *session);

/* Queues a copy of the bytes. False once the file has failed, which has then been logged. */
bool spool_write(SpoolFile *file, Slice bytes);

/* Logs why the file ends before its session does, unless it has failed already. */
void spool_abandon(SpoolFile *file, const char *cause);

/* Gives the file up. What is queued for it is still written. */
void spool_finish(SpoolFile *file);
