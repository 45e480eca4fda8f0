#include "base/log.h"

#include <stdarg.h>
#include <time.h>

#include "base/log_queue.h"
#include "base/text.h"

const char *const LOG_LEVEL_NAMES[] = {"debug", "info", "warning", "error", NULL};
const char *const LOG_FORMAT_NAMES[] = {"text", "json", NULL};

static void append_field(TextBuffer *line, const char *key, const char *value)
{
    if (!value)
        return;
    text_append_format(line, ", \"%s\": ", key);
    text_append_json(line, value);
}

/* The result is to be freed. */
static char *make_line(const Log *log, LogLevel level, LogSubject subject, const char *message)
{
    char stamp[32];
    time_t now = time(NULL);
    struct tm utc;
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));

    TextBuffer line = {0};
    if (log->format == LOG_JSON) {
        text_append_format(&line, "{\"time\": \"%s\", \"level\": \"%s\", \"message\": ", stamp,
                           LOG_LEVEL_NAMES[level]);
        text_append_json(&line, message);
        append_field(&line, "session", subject.session);
        append_field(&line, "player", subject.player);
        append_field(&line, "address", subject.address);
        text_append(&line, "}\n");
    } else {
        text_append_format(&line, "%s %s: ", stamp, LOG_LEVEL_NAMES[level]);
        text_append_printable(&line, message);
        text_append(&line, "\n");
    }
    text_of(&line);
    return line.items;
}

__attribute__((format(printf, 5, 0))) static void write_line(const Log *log, LogLevel level,
                                                             LogSubject subject, bool introduce,
                                                             const char *format, va_list arguments)
{
    if (!log->stream || level < log->least)
        return;
    TextBuffer message = {0};
    if (introduce && subject.session)
        text_append_format(&message, "session %s: ", text_quote(subject.session).text);
    if (introduce && subject.player)
        text_append_format(&message, "%s ", text_quote(subject.player).text);
    char rest[1024];
    vsnprintf(rest, sizeof rest, format, arguments);
    text_append(&message, rest);

    char *line = make_line(log, level, subject, text_of(&message));
    if (log->queue)
        log_queue_put(log->queue, line);
    else
        fputs(line, log->stream);
    free(line);
    ARRAY_FREE(message);
}

void log_write(const Log *log, LogLevel level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(log, level, (LogSubject){0}, false, format, arguments);
    va_end(arguments);
}

void log_about(const Log *log, LogLevel level, LogSubject subject, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(log, level, subject, true, format, arguments);
    va_end(arguments);
}

void log_with(const Log *log, LogLevel level, LogSubject subject, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(log, level, subject, false, format, arguments);
    va_end(arguments);
}

static char *note_gap(const void *log, size_t count)
{
    char message[96];
    snprintf(message, sizeof message, "the log was blocked; lines dropped: %zu", count);
    return make_line(log, LOG_WARNING, (LogSubject){0}, message);
}

void log_start_queue(Log *log)
{
    fflush(log->stream);
    log->queue = log_queue_start(fileno(log->stream), note_gap, log);
}

void log_stop_queue(Log *log)
{
    if (log->queue)
        log_queue_stop(log->queue);
    log->queue = NULL;
}
