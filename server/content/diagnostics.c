#include "server/content/diagnostics.h"

static void report(Severity severity, Origin origin, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));

static void report(Severity severity, Origin origin, const char *format, va_list arguments)
{
    Diagnostics *diagnostics = origin.diagnostics;
    size_t *count = severity == SEVERITY_ERROR ? &diagnostics->errors : &diagnostics->warnings;
    if (++*count > MAX_DIAGNOSTICS)
        return;
    Arena *arena = &diagnostics->arena;
    Diagnostic diagnostic = {
        .severity = severity,
        .file = arena_text(arena, origin.file ? origin.file : ""),
        .place = arena_text(arena, origin.place ? origin.place : ""),
        .cause = arena_vformat(arena, format, arguments),
    };
    ARRAY_PUSH(diagnostics->list, diagnostic);
}

void report_error(Origin origin, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(SEVERITY_ERROR, origin, format, arguments);
    va_end(arguments);
}

void report_warning(Origin origin, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(SEVERITY_WARNING, origin, format, arguments);
    va_end(arguments);
}

static void append_part(TextBuffer *out, const char *part)
{
    if (!*part)
        return;
    text_append_printable(out, part);
    text_append(out, ": ");
}

void diagnostics_append(TextBuffer *out, const Diagnostics *diagnostics)
{
    ARRAY_EACH (const Diagnostic, diagnostic, diagnostics->list) {
        append_part(out, diagnostic->file);
        append_part(out, diagnostic->place);
        append_part(out, diagnostic->severity == SEVERITY_ERROR ? "error" : "warning");
        text_append_printable(out, diagnostic->cause);
        text_append(out, "\n");
    }
    size_t unlisted = diagnostics->errors + diagnostics->warnings - diagnostics->list.count;
    if (unlisted > 0)
        text_append_format(out, "... and %zu more\n", unlisted);
}

void diagnostics_print(const Diagnostics *diagnostics, FILE *stream)
{
    TextBuffer out = {0};
    diagnostics_append(&out, diagnostics);
    fputs(text_of(&out), stream);
    ARRAY_FREE(out);
}

void diagnostics_free(Diagnostics *diagnostics)
{
    ARRAY_FREE(diagnostics->list);
    name_table_free(&diagnostics->files);
    name_table_free(&diagnostics->allowed);
    arena_free(&diagnostics->arena);
    *diagnostics = (Diagnostics){0};
}
