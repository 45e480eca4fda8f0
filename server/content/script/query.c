#include "server/content/script/query.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "server/content/script/query_advice.h"

typedef ARRAY(const char *) WordArray;

typedef struct Parser {
    const Vocabulary *vocabulary;
    Arena *arena;
    const Argument *values; /* while lowering */
    int depth;
    Error *error; /* left alone unless there is a fault, which may be that of an inner query */
} Parser;

static bool never(const struct Run *run, const Term *term)
{
    (void)run, (void)term;
    return false;
}

/* What a query with a fault becomes. */
static const TermForm FAULT = {"FALSE", "", "", .holds = never};
static const Term NEVER = {.form = &FAULT};

static Query parse_query(Parser parser, const char *text);

/* <query>: one word, which is a query of its own. */
static bool take_query(Fitting *fitting, const char *placeholder)
{
    (void)placeholder;
    if (fitting->words.left == 0)
        return false;
    Parser inner = *(const Parser *)fitting->context;
    inner.depth++;
    const char *text = words_take(&fitting->words);
    Query query = inner.values && *text == '$' ? *inner.values[strtol(text + 1, NULL, 10)].query
                                               : parse_query(inner, text);
    ARRAY_PUSH(fitting->arguments,
               (Argument){.type = ARG_QUERY,
                          .text = text,
                          .query = arena_copy(inner.arena, &query, 1, sizeof query)});
    return true;
}

/* Stardew Valley has many terms that differ from one of ours only in their last word. */
static bool ends_alike(const char *known, const char *name)
{
    const char *known_end = strrchr(known, '_');
    const char *end = strrchr(name, '_');
    return !known_end || !end || text_nearest((const char *[]){known_end + 1, NULL}, end + 1);
}

static bool unknown_term(const Parser *parser, const char *name)
{
    static const char *const TERMS[SLOT_KIND_COUNT] = {[SLOT_FLAG] = "FLAG",
                                                       [SLOT_REGIONAL_FLAG] = "REGIONAL_FLAG",
                                                       [SLOT_BERRY] = "BERRY",
                                                       [SLOT_VARIABLE] = "FLAGVAR"};
    int32_t slot = 0;
    for (SlotKind kind = 0; kind < SLOT_KIND_COUNT; kind++)
        if (TERMS[kind] && slot_find(parser->vocabulary->names, kind, name, &slot))
            return error_set(parser->error,
                             "unknown query term \"%.80s\"; did you mean `%s %.80s%s`?", name,
                             TERMS[kind], name, kind == SLOT_VARIABLE ? " 1" : "");
    WordArray names = {0};
    EACH_FORM (TermForm, form, parser->vocabulary->terms)
        if (!form->internal)
            ARRAY_PUSH(names, form->name);
    ARRAY_PUSH(names, NULL);
    const char *nearest = text_nearest(names.items, name);
    ARRAY_FREE(names);
    if (nearest && ends_alike(nearest, name))
        return error_set(parser->error, "unknown query term \"%.80s\"; did you mean %s?", name,
                         nearest);
    return error_set(parser->error, "unknown query term \"%.80s\"", name);
}

/* Moves `*text` past the word that it starts with, and returns the word without its quotes. NULL
 * if a quote is left open. */
static const char *scan_word(const char **text, Arena *arena)
{
    TextBuffer word = {0};
    bool quoted = false;
    const char *at = *text;
    for (; *at && (quoted || (*at != ',' && !isspace((unsigned char)*at))); at++) {
        if (at[0] == '\\' && (at[1] == '"' || at[1] == '\\'))
            text_append_slice(&word, ++at, 1);
        else if (*at == '"')
            quoted = !quoted;
        else
            text_append_slice(&word, at, 1);
    }
    *text = at;
    const char *kept = quoted ? NULL : arena_text(arena, text_of(&word));
    ARRAY_FREE(word);
    return kept;
}

/* Moves `*text` past one term and its comma. */
static bool scan_term(const char **text, Arena *arena, WordArray *words, Error *error)
{
    words->count = 0;
    while (**text && **text != ',') {
        if (isspace((unsigned char)**text)) {
            ++*text;
            continue;
        }
        const char *word = scan_word(text, arena);
        if (!word)
            return error_set(error, "a quote in the query is never closed");
        ARRAY_PUSH(*words, word);
    }
    *text += **text == ',';
    return true;
}

static Term make_term(const TermForm *form, bool negated, const Fitting *fitting, Arena *arena)
{
    size_t count = fitting->arguments.count;
    Term term = {form, arena_copy(arena, fitting->arguments.items, count, sizeof(Argument)), count,
                 negated, form->reads};
    ARRAY_EACH (const Argument, argument, fitting->arguments)
        if (argument->type == ARG_QUERY)
            ARRAY_EACH (const Term, inner, *argument->query)
                term.reads |= inner->reads;
    return term;
}

static bool read_term(Parser *parser, Words words, Term *term)
{
    const char *name = words_take(&words);
    bool negated = *name == '!';
    Fitting fitting = {.names = parser->vocabulary->names,
                       .in_query = true,
                       .values = parser->values,
                       .take_other = take_query,
                       .context = parser};
    const TermForm *named = NULL;
    Error misnamed = {0};
    EACH_FORM (TermForm, form, parser->vocabulary->terms) {
        if (term->form || !text_equal_loosely(form->name, name + negated) ||
            (form->internal && !parser->values))
            continue;
        named = form;
        if (fitting_fit(&fitting, words, form->pattern))
            *term = make_term(form, negated, &fitting, parser->arena);
        else if (fitting.misnamed)
            misnamed = fitting.error;
    }
    ARRAY_FREE(fitting.arguments);
    if (!named)
        return unknown_term(parser, name + negated);
    if (!term->form && *misnamed.message)
        return error_set(parser->error, "%s", misnamed.message);
    return term->form ||
           error_set(parser->error, "wrong arguments for %s; the form is `%s%s%s`", named->name,
                     named->name, *named->usage ? " " : "", named->usage);
}

/* After a fault of the text's own, one term that never holds takes the place of all. */
static void add_terms(Parser parser, const char *text, QueryBuilder *builder)
{
    WordArray words = {0};
    bool ok = true;
    if (strlen(text) > MAX_QUERY_BYTES)
        ok = error_set(parser.error, "a query has at most %d bytes", MAX_QUERY_BYTES);
    else if (parser.depth > MAX_QUERY_DEPTH)
        ok = error_set(parser.error, "ANY is nested more than %d deep", MAX_QUERY_DEPTH);
    while (ok && *text) {
        ok = scan_term(&text, parser.arena, &words, parser.error);
        if (!ok || words.count == 0)
            continue;
        Term term = {0};
        Words written = {words.items, words.count};
        ok = read_term(&parser, written, &term);
        /* A fault among the arguments of ANY spoils only that one. */
        bool is_any = ok && argument_find(term.arguments, term.argument_count, ARG_QUERY);
        if (!is_any && query_advise(parser.vocabulary, written, ok, parser.error))
            ok = false;
        ARRAY_PUSH(builder->terms, term);
    }
    if (!ok) {
        builder->terms.count = 0;
        ARRAY_PUSH(builder->terms, NEVER);
    }
    ARRAY_FREE(words);
}

static Query parse_query(Parser parser, const char *text)
{
    QueryBuilder builder = {.arena = parser.arena};
    add_terms(parser, text, &builder);
    return query_finish(&builder);
}

bool query_parse(const Vocabulary *vocabulary, const char *text, Arena *arena, Query *query,
                 Error *error)
{
    error->message[0] = '\0';
    *query = parse_query((Parser){vocabulary, arena, .error = error}, text ? text : "");
    return error->message[0] == '\0';
}

void query_add(QueryBuilder *builder, const char *text, const Argument *values)
{
    Error unheard;
    add_terms((Parser){builder->vocabulary, builder->arena, values, .error = &unheard}, text,
              builder);
}

void query_add_number(QueryBuilder *builder, const char *text, int32_t number)
{
    query_add(builder, text, &(Argument){.number = number});
}

void query_add_all(QueryBuilder *builder, Query query)
{
    ARRAY_EACH (const Term, term, query)
        ARRAY_PUSH(builder->terms, *term);
}

Query query_finish(QueryBuilder *builder)
{
    size_t count = builder->terms.count;
    Query query = {count ? arena_copy(builder->arena, builder->terms.items, count, sizeof(Term))
                         : NULL,
                   count};
    ARRAY_FREE(builder->terms);
    return query;
}
