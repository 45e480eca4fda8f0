/* Lines on their way to a descriptor that may block. A thread writes them, so nobody else waits. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { LOG_QUEUE_BYTES = 512 * 1024 };

typedef struct LogQueue LogQueue;

/* Gives the line, to be freed, that tells of `count` lines for which there was no room. */
typedef char *LogGapNote(const void *context, size_t count);

/* NULL if no thread can be started. */
LogQueue *log_queue_start(int descriptor, LogGapNote *note, const void *context);

/* Drops the line, and counts it, if too much is waiting. Safe from any thread. */
void log_queue_put(LogQueue *queue, const char *line);

/* Writes what is left, unless the descriptor takes nothing for a second, and frees the queue. */
void log_queue_stop(LogQueue *queue);
