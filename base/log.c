#include "base/log.h"

#include <stdarg.h>
#include <time.h>

#include "base/log_queue.h"
#include "base/text.h"

const char *const LOG_LEVEL_NAMES[] = {"debug", "info", "warning", "error", NULL};
const char *const LOG_FORMAT_NAMES[] = {"text", "json", NULL};

/* The result is to be freed. */
static char *make_line(const Log *log, LogLevel level, const char *message)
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
        text_append(&line, "}\n");
    } else {
        text_append_format(&line, "%s %s: ", stamp, LOG_LEVEL_NAMES[level]);
        text_append_printable(&line, message);
        text_append(&line, "\n");
    }
    text_of(&line);
    return line.items;
}

void log_write(const Log *log, LogLevel level, const char *format, ...)
{
    if (!log->stream || level < log->least)
        return;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    char *line = make_line(log, level, message);
    if (log->queue)
        log_queue_put(log->queue, line);
    else
        fputs(line, log->stream);
    free(line);
}

static char *note_gap(const void *log, size_t count)
{
    char message[96];
    snprintf(message, sizeof message, "the log was blocked; lines dropped: %zu", count);
    return make_line(log, LOG_WARNING, message);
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
