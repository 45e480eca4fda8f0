#include "server/content/script/script.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "server/content/script/argument.h"
#include "server/content/script/forms.h"

enum { MAX_WORDS = 64 };

typedef struct Parser {
    Arena *arena;
    ARRAY(Op) ops;
    ScriptFaults faults;
    bool faulty;
} Parser;

static char *trim(char *word)
{
    while (isspace((unsigned char)*word))
        word++;
    for (size_t length = strlen(word); length && isspace((unsigned char)word[length - 1]);)
        word[--length] = '\0';
    return word;
}

/* Splits `text` in place at its commas. Returns 0 if there are too many words. */
static size_t split_words(char *text, char *words[MAX_WORDS])
{
    size_t count = 0;
    while (text && count < MAX_WORDS)
        words[count++] = trim(strsep(&text, ","));
    return text ? 0 : count;
}

/* Consumes `words` as far as they fit the form. */
static bool fit_form(const Form *form, Words *words, Op *op, Arena *arena, Error *error)
{
    Argument arguments[MAX_WORDS];
    size_t count = 0;
    for (const char *rest = form->pattern; *rest; rest += *rest == ',') {
        char part[32] = {0};
        size_t length = strcspn(rest, ",");
        memcpy(part, rest, length);
        rest += length;
        if (part[0] == '<') {
            if (!argument_parse(part, words, &arguments[count++], error))
                return false;
        } else if (words->left && strcasecmp(*words->next, part) == 0) {
            *words = (Words){words->next + 1, words->left - 1};
        } else {
            return error_set(error, "expected `%s`", part);
        }
    }
    if (words->left)
        return error_set(error, "\"%.40s\" is one argument too many", *words->next);
    *op =
        (Op){form->code, form->name, arena_copy(arena, arguments, count, sizeof *arguments), count};
    return true;
}

static bool unknown_command(const char *name, Error *error)
{
    ARRAY(const char *) names = {0};
    for (const Form *form = SCRIPT_FORMS; form->name; form++)
        ARRAY_PUSH(names, form->name);
    ARRAY_PUSH(names, NULL);
    const char *nearest = text_nearest(names.items, name);
    ARRAY_FREE(names);
    return nearest ? error_set(error, "unknown command; did you mean `%s`?", nearest)
                   : error_set(error, "unknown command");
}

/* When no form fits, the complaint is that of the one that got furthest. */
static bool parse_command(char *text, Op *op, Arena *arena, Error *error)
{
    char *parts[MAX_WORDS];
    size_t count = split_words(text, parts);
    if (count == 0)
        return error_set(error, "a command takes at most %d arguments", MAX_WORDS - 1);

    size_t fewest_left = SIZE_MAX;
    for (const Form *form = SCRIPT_FORMS; form->name; form++) {
        if (strcasecmp(form->name, parts[0]) != 0)
            continue;
        Words words = {parts + 1, count - 1};
        Error misfit;
        if (fit_form(form, &words, op, arena, &misfit))
            return true;
        if (words.left <= fewest_left) {
            fewest_left = words.left;
            error_set(error, "%s (the form is |%s%s%s|)", misfit.message, form->name,
                      *form->pattern ? "," : "", form->pattern);
        }
    }
    return fewest_left == SIZE_MAX ? unknown_command(parts[0], error) : false;
}

static void fault(Parser *parser, const char *command, size_t length, const char *cause)
{
    Error error;
    error_set(&error, "|%.*s|: %s", length < 80 ? (int)length : 80, command, cause);
    if (parser->faults.report)
        parser->faults.report(parser->faults.context, error.message);
    parser->faulty = true;
}

/* Parses the text or command that `source` starts with, and returns what follows it. */
static const char *parse_piece(Parser *parser, const char *source)
{
    bool is_command = *source == '|';
    source += is_command;
    size_t length = strcspn(source, "|");
    char *piece = arena_slice(parser->arena, source, length);
    Op op = {.code = OP_TEXT, .text = piece};
    Error error;
    if (is_command && source[length] != '|') {
        fault(parser, source, length, "the closing bar is missing");
        return source + length;
    }
    if (is_command && !parse_command(piece, &op, parser->arena, &error))
        fault(parser, source, length, error.message);
    else
        ARRAY_PUSH(parser->ops, op);
    return source + length + is_command;
}

bool script_parse(const char *source, Arena *arena, Script *script, ScriptFaults faults)
{
    Parser parser = {.arena = arena, .faults = faults};
    if (strlen(source) > MAX_SCRIPT_BYTES) {
        fault(&parser, source, 20, "the script is longer than 16 KiB");
        source = "";
    }
    while (*source)
        source = parse_piece(&parser, source);
    script->items = arena_copy(arena, parser.ops.items, parser.ops.count, sizeof(Op));
    script->count = parser.ops.count;
    ARRAY_FREE(parser.ops);
    return !parser.faulty;
}
