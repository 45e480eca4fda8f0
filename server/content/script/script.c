#include "server/content/script/script.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "server/content/script/passage.h"

enum { MAX_WORDS = 64 };

typedef struct Parser {
    const Vocabulary *vocabulary;
    Arena *arena;
    const Argument *values;      /* while lowering */
    const char *split, *written; /* the present command, with and without its words cut apart */
    ARRAY(Op) ops;
    ScriptFaults faults;
    bool odd_bars; /* so one is missing somewhere */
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
static size_t split_words(char *text, const char *words[MAX_WORDS])
{
    size_t count = 0;
    while (text && count < MAX_WORDS)
        words[count++] = trim(strsep(&text, ","));
    return text ? 0 : count;
}

/* Whether more follows the labels than the choice that cancelling picks. */
static bool overflows(Words rest)
{
    Fitting trial = {0};
    bool fits = fitting_fit(&trial, rest, "<cancel>?") || (rest.left == 1 && **rest.next == '$');
    ARRAY_FREE(trial.arguments);
    return !fits;
}

/* A count, that many lines, and that many labels. */
static bool take_choices(Fitting *fitting)
{
    if (!fitting_take(fitting, "<count>"))
        return false;
    int32_t count = fitting->arguments.items[fitting->arguments.count - 1].number;
    for (int32_t i = 0; i < 2 * count; i++)
        if (!fitting_take(fitting, i < count ? "<line>" : "<label>"))
            return false;
    for (size_t i = fitting->arguments.count - (size_t)count; i < fitting->arguments.count; i++)
        if (fitting->arguments.items[i].text[0] == '@' && overflows(fitting->words))
            return error_set(&fitting->error,
                             "there are more labels than choices; in a label, write } for a comma, "
                             "as in @Yes} please");
    return true;
}

/* The rest of the command, commas and all. */
static bool take_query(Fitting *fitting, const Parser *parser)
{
    if (fitting->words.left == 0)
        return error_set(&fitting->error, "the query is missing");
    const char *text = parser->written + (*fitting->words.next - parser->split);
    text = arena_slice(parser->arena, text, strcspn(text, "|"));
    Query *query = ARENA_NEW(parser->arena, Query);
    fitting->words.left = 0;
    ARRAY_PUSH(fitting->arguments, (Argument){.type = ARG_QUERY, .text = text, .query = query});
    return query_parse(parser->vocabulary, text, parser->arena, query, &fitting->error);
}

static bool is_named(const Parser *parser, const CommandForm *form, const char *name)
{
    return strcasecmp(form->name, name) == 0 && (!form->internal || parser->values);
}

/* The row of a command that needs no arguments, or NULL. */
static const CommandForm *bare_form(const Parser *parser, const char *name)
{
    EACH_FORM (CommandForm, form, parser->vocabulary->commands) {
        size_t length = strlen(form->pattern);
        bool bare =
            length == 0 || (!strchr(form->pattern, ',') && form->pattern[length - 1] == '?');
        if (bare && is_named(parser, form, name))
            return form;
    }
    return NULL;
}

static bool take_other(Fitting *fitting, const char *placeholder)
{
    if (strcmp(placeholder, "<choices>") == 0)
        return take_choices(fitting);
    if (strcmp(placeholder, "<query>") == 0)
        return take_query(fitting, fitting->context);
    if (strcmp(placeholder, "<command>") != 0 || fitting->words.left == 0)
        abort(); /* a mistake in a row */
    const char *word = words_take(&fitting->words);
    ARRAY_PUSH(fitting->arguments, (Argument){.type = ARG_COMMAND, .text = word});
    return bare_form(fitting->context, word) ||
           error_set(&fitting->error, "expected a command without arguments, not \"%.40s\"", word);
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

static bool unknown_command(const Parser *parser, const char *name, Error *error)
{
    ARRAY(const char *) names = {0};
    EACH_FORM (CommandForm, form, parser->vocabulary->commands)
        if (!form->internal)
            ARRAY_PUSH(names, form->name);
    ARRAY_PUSH(names, NULL);
    const char *nearest = text_nearest(names.items, name);
    ARRAY_FREE(names);
    return nearest ? error_set(error, "unknown command; did you mean `%s`?", nearest)
                   : error_set(error, "unknown command");
}

/* A list of flags repeats the test for each. */
static Query lower_test(const Parser *parser, const Op *op)
{
    QueryBuilder builder = {parser->vocabulary, .arena = parser->arena};
    const Argument *flags = op_argument(op, ARG_FLAG_LIST);
    if (!flags) {
        query_add(&builder, op->form->test, op->arguments);
        return query_finish(&builder);
    }
    for (FlagList list = {parser->vocabulary->names, .rest = flags->text}; flag_list_next(&list);) {
        query_add_number(&builder, op->form->test, list.slot);
        builder.terms.items[builder.terms.count - 1].negated ^= list.negated;
    }
    return query_finish(&builder);
}

static void complete_op(const Parser *parser, Op *op)
{
    const Argument *query = op_argument(op, ARG_QUERY);
    if (op->form->test)
        op->test = lower_test(parser, op);
    else if (query)
        op->test = *query->query;
    const Argument *names = op_argument(op, ARG_COMMAND);
    if (!names)
        return;
    size_t count = (size_t)(op->arguments + op->argument_count - names);
    Op *appended = ARENA_ARRAY(parser->arena, Op, count);
    for (size_t i = 0; i < count; i++)
        appended[i] = (Op){bare_form(parser, names[i].text),
                           .source = arena_format(parser->arena, "|%s|", names[i].text)};
    op->appended = (Script){appended, count};
}

/* When no form fits, the complaint is an unknown name, or that of the form that got furthest. */
static const CommandForm *fit_form(const Parser *parser, Words words, Fitting *fitting,
                                   Error *error)
{
    const char *name = words_take(&words);
    size_t fewest_left = SIZE_MAX;
    bool misnamed = false;
    EACH_FORM (CommandForm, form, parser->vocabulary->commands) {
        if (!is_named(parser, form, name))
            continue;
        if (fitting_fit(fitting, words, form->pattern))
            return form;
        if (misnamed)
            continue;
        if (fitting->misnamed) {
            misnamed = true;
            *error = fitting->error;
        } else if (fitting->words.left <= fewest_left) {
            fewest_left = fitting->words.left;
            error_set(error, "%s (the form is |%s%s%s|)", fitting->error.message, form->name,
                      *form->pattern ? "," : "", form->pattern);
        }
    }
    if (fewest_left == SIZE_MAX && !misnamed)
        unknown_command(parser, name, error);
    return NULL;
}

static bool parse_command(Parser *parser, Op *op, Error *error)
{
    parser->written = op->source + 1;
    char *text = arena_slice(parser->arena, parser->written, strlen(parser->written) - 1);
    parser->split = text;
    const char *parts[MAX_WORDS];
    size_t count = split_words(text, parts);
    if (count == 0)
        return error_set(error, "a command takes at most %d arguments", MAX_WORDS - 1);

    Fitting fitting = {.names = parser->vocabulary->names,
                       .values = parser->values,
                       .take_other = take_other,
                       .context = parser};
    op->form = fit_form(parser, (Words){parts, count}, &fitting, error);
    op->argument_count = fitting.arguments.count;
    op->arguments =
        arena_copy(parser->arena, fitting.arguments.items, op->argument_count, sizeof(Argument));
    ARRAY_FREE(fitting.arguments);
    if (!op->form || !is_consistent(op, error))
        return false;
    complete_op(parser, op);
    return true;
}

static void fault(Parser *parser, const char *command, size_t length, const char *cause)
{
    Error error;
    error_set(&error, "|%.*s|: %s", length < 80 ? (int)length : 80, command, cause);
    if (parser->faults.report)
        parser->faults.report(parser->faults.context, error.message);
    parser->faulty = true;
}

static bool is_a_command(Parser *parser, const char *text, size_t length)
{
    Error unheard;
    Op op = {.source = arena_format(parser->arena, "|%.*s|", (int)length, text)};
    return length && parse_command(parser, &op, &unheard);
}

/* The end of the text before a bar, if that is a command which lacks its own first bar. A word such
 * as "end" may also close a sentence, so it counts only where the bars are known to be `odd`. */
static const char *unopened_command(Parser *parser, bool odd)
{
    const Op *last = parser->ops.count ? &parser->ops.items[parser->ops.count - 1] : NULL;
    if (!last || last->form != parser->vocabulary->text)
        return NULL;
    if (is_a_command(parser, last->source, strlen(last->source)))
        return last->source;
    const char *space = strrchr(last->source, ' ');
    return space && (odd || strchr(space, ',')) &&
                   is_a_command(parser, space + 1, strlen(space + 1))
               ? space + 1
               : NULL;
}

/* If a lost bar explains the faulty command at `source`, says where to put it and returns where to
 * read on, so that one slip makes one error. Otherwise NULL. */
static const char *advise_on_bar(Parser *parser, const char *source, size_t length)
{
    bool odd = parser->odd_bars;
    size_t word = strcspn(source, " |");
    bool unclosed = (odd || memchr(source, ',', word)) && is_a_command(parser, source, word);
    const char *unopened = unclosed ? NULL : unopened_command(parser, odd);
    Error error;
    if (unclosed)
        error_set(&error, "the closing bar is missing; write |%.*s|%.*s", (int)word, source,
                  length - word < 30 ? (int)(length - word) : 30, source + word);
    else if (unopened)
        error_set(&error,
                  "the bar before \"%.60s\" is missing; write |%.60s|, since each command has two "
                  "bars of its own, as in |flag,1,true||end|",
                  unopened, unopened);
    else
        return NULL;
    parser->faults.report(parser->faults.context, error.message);
    parser->faulty = true;
    parser->odd_bars = !odd;
    parser->ops.count -= unopened != NULL;
    return unclosed ? source + word : source;
}

/* Parses the text or command that `source` starts with, and returns what follows it. */
static const char *parse_piece(Parser *parser, const char *source)
{
    bool is_command = *source == '|';
    source += is_command;
    size_t length = strcspn(source, "|");
    Error error;
    bool unclosed = is_command && source[length] != '|';
    const char *next = source + length + (is_command && !unclosed);
    const char *first = source - is_command;
    Op op = {parser->vocabulary->text,
             .source = arena_slice(parser->arena, first, (size_t)(next - first))};
    if (!is_command || (!unclosed && parse_command(parser, &op, &error))) {
        ARRAY_PUSH(parser->ops, op);
        return next;
    }
    /* Text that is spliced in while playing has no listener, and is not guessed at. */
    const char *mended = parser->faults.report ? advise_on_bar(parser, source, length) : NULL;
    if (mended)
        return mended;
    fault(parser, source, length,
          unclosed ? "the closing bar is missing; write each command between two bars, as in "
                     "|next|, and no bar in text"
                   : error.message);
    return next;
}

static bool parse_script(Parser parser, const char *source, Script *script)
{
    if (strlen(source) > MAX_SCRIPT_BYTES) {
        fault(&parser, source, 20, "the script is longer than 16 KiB");
        source = "";
    }
    for (const char *bar = strchr(source, '|'); bar; bar = strchr(bar + 1, '|'))
        parser.odd_bars = !parser.odd_bars;
    while (*source)
        source = parse_piece(&parser, source);
    passages_mark(parser.ops.items, parser.ops.count);
    script->items = arena_copy(parser.arena, parser.ops.items, parser.ops.count, sizeof(Op));
    script->count = parser.ops.count;
    ARRAY_FREE(parser.ops);
    return !parser.faulty;
}

bool script_parse(const Vocabulary *vocabulary, const char *source, Arena *arena, Script *script,
                  ScriptFaults faults)
{
    return parse_script((Parser){vocabulary, arena, .faults = faults}, source, script);
}

Script script_lower(const Vocabulary *vocabulary, const char *source, const Argument *values,
                    Arena *arena)
{
    Script script;
    parse_script((Parser){vocabulary, arena, .values = values}, source, &script);
    return script;
}

const Argument *op_argument(const Op *op, ArgumentType type)
{
    return argument_find(op->arguments, op->argument_count, type);
}

ItemType op_item_range(const Op *op)
{
    const Argument *type = op_argument(op, ARG_ITEM_TYPE);
    const Argument *container = op_argument(op, ARG_CONTAINER);
    if (type)
        return (ItemType)type->number;
    return container && container->number == CONTAINER_MEDAL ? ITEM_MEDAL : ITEM_STANDARD;
}
