#include "base/log.h"

#include <stdarg.h>
#include <time.h>

#include "base/text.h"

const char *const LOG_LEVEL_NAMES[] = {"debug", "info", "warning", "error", NULL};

void log_write(const Log *log, LogLevel level, const char *format, ...)
{
    if (!log->stream || level < log->least)
        return;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    char stamp[32];
    time_t now = time(NULL);
    struct tm utc;
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));

    TextBuffer line = {0};
    text_append_format(&line, "%s %s: ", stamp, LOG_LEVEL_NAMES[level]);
    text_append_printable(&line, message);
    text_append(&line, "\n");
    fputs(text_of(&line), log->stream);
    ARRAY_FREE(line);
}
