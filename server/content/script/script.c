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

/* A command's words while they are fitted to a form. Every argument takes at least one word. */
typedef struct Fitting {
    Words words;
    Argument arguments[MAX_WORDS];
    size_t count;
    Error error;
    const char *split, *written; /* the command, with and without its words cut apart */
    Arena *arena;
} Fitting;

static bool take_argument(Fitting *fitting, const char *placeholder)
{
    Argument argument;
    if (!argument_parse(placeholder, &fitting->words, &argument, &fitting->error))
        return false;
    fitting->arguments[fitting->count++] = argument;
    return true;
}

/* Whether more follows the labels than the choice that cancelling picks. */
static bool overflows(Words rest)
{
    Argument cancel;
    return rest.left > 1 || (rest.left == 1 && **rest.next != '$' &&
                             !argument_parse("<cancel>", &rest, &cancel, &(Error){0}));
}

/* A count, that many lines, and that many labels. */
static bool take_choices(Fitting *fitting)
{
    if (!take_argument(fitting, "<count>"))
        return false;
    int32_t count = fitting->arguments[fitting->count - 1].number;
    for (int32_t i = 0; i < 2 * count; i++)
        if (!take_argument(fitting, i < count ? "<line>" : "<label>"))
            return false;
    for (size_t i = fitting->count - (size_t)count; i < fitting->count; i++)
        if (fitting->arguments[i].text[0] == '@' && overflows(fitting->words))
            return error_set(&fitting->error,
                             "there are more labels than choices; in a label, write } for a comma, "
                             "as in @Yes} please");
    return true;
}

/* The rest of the command, commas and all. */
static bool take_query(Fitting *fitting)
{
    if (fitting->words.left == 0)
        return error_set(&fitting->error, "the query is missing");
    const char *text = fitting->written + (*fitting->words.next - fitting->split);
    text = arena_slice(fitting->arena, text, strcspn(text, "|"));
    Query *query = ARENA_NEW(fitting->arena, Query);
    fitting->words.left = 0;
    fitting->arguments[fitting->count++] =
        (Argument){.type = ARG_QUERY, .text = text, .query = query};
    return query_parse(text, fitting->arena, query, &fitting->error);
}

static bool fit_part(Fitting *fitting, char *part)
{
    Words *words = &fitting->words;
    if (part[0] != '<') {
        if (!words->left || strcasecmp(*words->next, part) != 0)
            return error_set(&fitting->error, "expected `%s`", part);
        *words = (Words){words->next + 1, words->left - 1};
        return true;
    }
    char *suffix = part + strcspn(part, "?*");
    char mark = *suffix;
    *suffix = '\0';
    if (strcmp(part, "<choices>") == 0)
        return take_choices(fitting);
    if (strcmp(part, "<query>") == 0)
        return take_query(fitting);
    if (mark == '\0' || (mark == '?' && words->left))
        return take_argument(fitting, part);
    while (words->left)
        if (!take_argument(fitting, part))
            return false;
    return true;
}

/* Consumes the words as far as they fit the form. */
static bool fit_form(const Form *form, Fitting *fitting)
{
    for (const char *rest = form->pattern; *rest; rest += *rest == ',') {
        char part[32] = {0};
        size_t length = strcspn(rest, ",");
        memcpy(part, rest, length);
        rest += length;
        if (!fit_part(fitting, part))
            return false;
    }
    return fitting->words.left == 0 ||
           error_set(&fitting->error, "\"%.40s\" is one argument too many", *fitting->words.next);
}

/* What a pattern cannot say. */
static bool is_consistent(const Op *op, Error *error)
{
    int32_t lines = 0;
    int32_t commands = 0;
    for (size_t i = 0; i < op->argument_count; i++) {
        lines += op->arguments[i].type == ARG_LINE;
        commands += op->arguments[i].type == ARG_COMMAND;
    }
    const Argument *cancel = op_argument(op, ARG_CANCEL);
    if (cancel && cancel->number >= lines)
        return error_set(error, "cancelling picks choice %d, but they run from 0 to %d",
                         cancel->number, lines - 1);
    return commands <= MAX_APPENDED_COMMANDS ||
           error_set(error, "at most %d commands can be appended", MAX_APPENDED_COMMANDS);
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
static bool parse_command(char *text, const char *written, Op *op, Arena *arena, Error *error)
{
    char *parts[MAX_WORDS];
    size_t count = split_words(text, parts);
    if (count == 0)
        return error_set(error, "a command takes at most %d arguments", MAX_WORDS - 1);

    size_t fewest_left = SIZE_MAX;
    for (const Form *form = SCRIPT_FORMS; form->name; form++) {
        if (strcasecmp(form->name, parts[0]) != 0)
            continue;
        Fitting fitting = {
            .words = {parts + 1, count - 1}, .split = text, .written = written, .arena = arena};
        if (fit_form(form, &fitting)) {
            const Argument *arguments =
                arena_copy(arena, fitting.arguments, fitting.count, sizeof(Argument));
            *op = (Op){form->code, form->name, arguments, fitting.count};
            return is_consistent(op, error);
        }
        if (fitting.words.left <= fewest_left) {
            fewest_left = fitting.words.left;
            error_set(error, "%s (the form is |%s%s%s|)", fitting.error.message, form->name,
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
    if (is_command && !parse_command(piece, source, &op, parser->arena, &error))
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

const Argument *op_argument(const Op *op, ArgumentType type)
{
    for (size_t i = 0; i < op->argument_count; i++)
        if (op->arguments[i].type == type)
            return &op->arguments[i];
    return NULL;
}

ItemType op_item_range(const Op *op)
{
    const Argument *type = op_argument(op, ARG_ITEM_TYPE);
    const Argument *container = op_argument(op, ARG_CONTAINER);
    if (type)
        return (ItemType)type->number;
    return container && container->number == CONTAINER_MEDAL ? ITEM_MEDAL : ITEM_STANDARD;
}
