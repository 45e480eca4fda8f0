#include "script.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "output.h"

enum { MAX_FAULTS = 20 };

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
static const char NO_BREAK_SPACE[] = "\xC2\xA0";
static const char SEPARATORS[] = " \t,";

__attribute__((format(printf, 2, 3))) static ScriptResult fault(const Script *script,
                                                                const char *format, ...)
{
    char cause[MAX_PROBLEM];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    output_complaint("%s:%ld: %s", script->name, script->line, cause);
    return SCRIPT_FAULT;
}

static bool parse_word(const char *const *words, const char *word, double *index)
{
    for (int i = 0; words[i]; i++) {
        *index = i;
        if (strcasecmp(words[i], word) == 0)
            return true;
    }
    return false;
}

static bool parse_number(const Argument *argument, const char *word, double *value)
{
    char *end;
    *value = strtod(word, &end);
    return *end == '\0' && *value >= argument->min && *value <= argument->max &&
           (!argument->whole || *value == (double)(long)*value);
}

static ScriptResult keep_text(Script *script, Step *step, size_t index, const char *name,
                              const char *text, size_t length)
{
    if (length == 0 || length > MAX_TEXT_BYTES)
        return fault(script, "%s of '%s' must be 1 to %d bytes, not %zu", name, step->kind->usage,
                     MAX_TEXT_BYTES, length);
    step->texts[index] = memcpy(script->texts[index], text, length);
    step->texts[index][length] = '\0';
    return SCRIPT_STEP;
}

static ScriptResult parse_argument(Script *script, const char *word, Step *step, size_t index)
{
    const StepKind *kind = step->kind;
    const Argument *argument = &kind->arguments[index];
    if (argument->is_name)
        return keep_text(script, step, index, argument->name, word, strlen(word));
    if (argument->words && !parse_word(argument->words, word, &step->arguments[index]))
        return fault(script, "unknown %s '%.40s': write '%s'", argument->name, word, kind->usage);
    if (!argument->words && !parse_number(argument, word, &step->arguments[index]))
        return fault(script, "%s of '%s' must be a %snumber from %.0f to %.0f, not '%.40s'",
                     argument->name, kind->usage, argument->whole ? "whole " : "", argument->min,
                     argument->max, word);
    return SCRIPT_STEP;
}

static ScriptResult parse_arguments(Script *script, char **rest, Step *step)
{
    const StepKind *kind = step->kind;
    const char *word = strtok_r(NULL, SEPARATORS, rest);
    for (size_t i = 0; i < MAX_ARGUMENTS && kind->arguments[i].name; i++) {
        const Argument *argument = &kind->arguments[i];
        if (!word && argument->optional)
            break;
        if (!word)
            return fault(script, "%s is missing: write '%s'", argument->name, kind->usage);
        if (parse_argument(script, word, step, i) == SCRIPT_FAULT)
            return SCRIPT_FAULT;
        word = strtok_r(NULL, SEPARATORS, rest);
    }
    return word ? fault(script, "unexpected '%.40s': write '%s'", word, kind->usage) : SCRIPT_STEP;
}

static ScriptResult parse_text(Script *script, const char *text, Step *step)
{
    if (strncmp(text, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0)
        text += strlen(NO_BREAK_SPACE);
    text += strspn(text, SEPARATORS);
    size_t length = strlen(text);
    while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t'))
        length--;
    return keep_text(script, step, 0, "TEXT", text, length);
}

/* The length of what comes before any comment. */
static size_t uncommented_length(const char *line)
{
    size_t length = strcspn(line, "#");
    const char *slashes = strstr(line, "//");
    return slashes && slashes < line + length ? (size_t)(slashes - line) : length;
}

/* Gives SCRIPT_NOT_YET for a line without a step. */
static ScriptResult parse_line(Script *script, char *line, Step *step)
{
    if (strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        line += strlen(BYTE_ORDER_MARK);
    char whole[MAX_LINE_BYTES + 1]; /* text has no comments, so it is read from this */
    snprintf(whole, sizeof whole, "%s", line);
    line[uncommented_length(line)] = '\0';
    for (char *space = line; (space = strstr(space, NO_BREAK_SPACE));)
        memset(space, ' ', strlen(NO_BREAK_SPACE));

    char *rest;
    const char *name = strtok_r(line, SEPARATORS, &rest);
    if (!name)
        return SCRIPT_NOT_YET;
    *step = (Step){.kind = step_kind_named(name), .line = script->line};
    if (!step->kind)
        return fault(script, "unknown step '%.40s'; --help lists the steps", name);
    if (step->kind->takes_text)
        return parse_text(script, whole + (name - line) + strlen(name), step);
    return parse_arguments(script, &rest, step);
}

/* A fault after which nothing more can be read. */
static ScriptResult abandon(Script *script, const char *cause)
{
    script->line++;
    script->at_end = true;
    script->unread_size = 0;
    return fault(script, "%s", cause);
}

static size_t line_length(const Script *script)
{
    size_t length = 0;
    while (length < script->unread_size && script->unread[length] != '\n' &&
           script->unread[length] != '\r')
        length++;
    return length;
}

/* Parses the first `length` unread bytes, and drops them with their line ending. */
static ScriptResult take_line(Script *script, size_t length, Step *step)
{
    char *line = script->unread;
    if (memchr(line, '\0', length))
        return abandon(script, "this is not UTF-8 text");
    bool has_ending = length < script->unread_size;
    bool rest_of_crlf = script->after_return && length == 0 && line[0] == '\n';
    script->after_return = has_ending && line[length] == '\r';
    script->line += !rest_of_crlf;

    line[length] = '\0';
    ScriptResult result = parse_line(script, line, step);
    script->unread_size -= length + has_ending;
    memmove(line, line + length + has_ending, script->unread_size);
    return result;
}

static bool would_block(const Script *script)
{
    struct pollfd input = {.fd = script->descriptor, .events = POLLIN};
    return script->streamed && poll(&input, 1, 0) <= 0;
}

static ScriptResult read_step(Script *script, Step *step)
{
    for (;;) {
        size_t length = line_length(script);
        if (length > MAX_LINE_BYTES)
            return abandon(script, "the line is longer than 4096 bytes");
        if (length < script->unread_size || (script->at_end && length > 0)) {
            ScriptResult result = take_line(script, length, step);
            if (result != SCRIPT_NOT_YET)
                return result;
            continue;
        }
        if (script->at_end)
            return SCRIPT_END;
        if (would_block(script))
            return SCRIPT_NOT_YET;
        ssize_t size =
            read(script->descriptor, script->unread + length, sizeof script->unread - length);
        if (size < 0)
            return abandon(script, strerror(errno));
        script->unread_size += (size_t)size;
        script->at_end = size == 0;
    }
}

static bool keep_step(Script *script, Step step)
{
    if (script->count == MAX_STEPS) {
        abandon(script, "a script file holds at most a million steps");
        return false;
    }
    if (script->count == script->capacity) {
        script->capacity = 2 * script->capacity + 1;
        Step *steps = realloc(script->steps, script->capacity * sizeof *steps);
        if (!steps) {
            abandon(script, strerror(errno));
            return false;
        }
        script->steps = steps;
    }
    bool copied = true;
    for (size_t i = 0; i < MAX_ARGUMENTS; i++) {
        if (step.texts[i]) {
            step.texts[i] = strdup(step.texts[i]);
            copied &= step.texts[i] != NULL;
        }
    }
    script->steps[script->count++] = step;
    if (!copied)
        abandon(script, strerror(ENOMEM));
    return copied;
}

bool script_open(Script *script, const char *path)
{
    if (strcmp(path, "-") == 0) {
        *script = (Script){.name = "stdin", .descriptor = STDIN_FILENO, .streamed = true};
        return true;
    }
    *script = (Script){.name = path, .descriptor = open(path, O_RDONLY | O_CLOEXEC)};
    if (script->descriptor < 0) {
        output_complaint("%s: %s", path, strerror(errno));
        return false;
    }
    int faults = 0;
    Step step = {0};
    for (ScriptResult result;
         faults < MAX_FAULTS && (result = read_step(script, &step)) != SCRIPT_END;)
        faults += result == SCRIPT_FAULT || !keep_step(script, step);
    close(script->descriptor);
    return faults == 0;
}

ScriptResult script_next(Script *script, Step *step)
{
    if (script->streamed)
        return read_step(script, step);
    if (script->next == script->count)
        return SCRIPT_END;
    *step = script->steps[script->next++];
    return SCRIPT_STEP;
}

void script_close(Script *script)
{
    for (size_t i = 0; i < script->count; i++)
        for (size_t k = 0; k < MAX_ARGUMENTS; k++)
            free(script->steps[i].texts[k]);
    free(script->steps);
}
