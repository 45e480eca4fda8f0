/* Levelled log lines. Messages are escaped, so a player's text cannot forge a line. */
#pragma once

#include <stdio.h>

typedef enum LogLevel { LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;
extern const char *const LOG_LEVEL_NAMES[];

typedef struct Log {
    FILE *stream; /* NULL discards everything */
    LogLevel least;
} Log;

/* Writes one line with the time and level. Safe from any thread. */
void log_write(const Log *log, LogLevel level, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
