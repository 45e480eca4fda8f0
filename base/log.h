/* Levelled log lines. Messages are escaped, so a player's text cannot forge a line. */
#pragma once

#include <stdio.h>

typedef enum LogLevel { LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;
extern const char *const LOG_LEVEL_NAMES[];

typedef enum LogFormat { LOG_TEXT, LOG_JSON } LogFormat;
extern const char *const LOG_FORMAT_NAMES[];

typedef struct Log {
    FILE *stream; /* NULL discards everything */
    LogLevel least;
    LogFormat format;
    struct LogQueue *queue;
} Log;

/* Between these two, log_write never waits for the stream: lines that it is too slow for are
 * dropped and counted. No other thread may be logging during either. */
void log_start_queue(Log *log);
void log_stop_queue(Log *log);

/* Writes one line with the time and level. Safe from any thread. */
void log_write(const Log *log, LogLevel level, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Whom a line concerns. In JSON, each that is not NULL is a field. */
typedef struct LogSubject {
    const char *session, *player, *address;
} LogSubject;

/* The same, starting the message with `session 'S': 'P' ` as far as the subject has them. */
void log_about(const Log *log, LogLevel level, LogSubject subject, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* The same for a message that names its subject itself, through text_quote. */
void log_with(const Log *log, LogLevel level, LogSubject subject, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
