#include "server/content/query.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef ARRAY(const char *) WordArray;

/* A term's arguments while they are read. */
typedef struct Reading {
    QueryTerm *term;
    const char *const *words;
    size_t left;
    Arena *arena;
    int depth;
    Error *inner_fault; /* why an argument of ANY is false */
} Reading;

typedef struct TermForm {
    const char *name, *usage;
    QueryTest test;
    bool (*read)(Reading *reading);
} TermForm;

static bool parse_query(const char *text, Arena *arena, int depth, Query *query, Error *error);

static const char *take_word(Reading *reading)
{
    if (reading->left == 0)
        return "";
    reading->left--;
    return *reading->words++;
}

static bool take_integer(Reading *reading, int32_t min, int32_t *value)
{
    int64_t number = 0;
    if (!text_to_integer(take_word(reading), min, INT32_MAX, &number))
        return false;
    *value = (int32_t)number;
    return true;
}

static bool take_names(Reading *reading, size_t count)
{
    if (count == 0 || count > reading->left)
        return false;
    reading->term->names.items =
        arena_copy(reading->arena, (const void *)reading->words, count, sizeof(const char *));
    reading->term->names.count = count;
    reading->words += count;
    reading->left -= count;
    return true;
}

static bool read_nothing(Reading *reading)
{
    (void)reading;
    return true;
}

static bool read_slot(Reading *reading)
{
    return take_integer(reading, 0, &reading->term->slot);
}

static bool read_range(Reading *reading)
{
    QueryTerm *term = reading->term;
    return take_integer(reading, INT32_MIN, &term->min) &&
           (reading->left == 0 || take_integer(reading, term->min, &term->max));
}

static bool read_flagvar(Reading *reading)
{
    return read_slot(reading) && read_range(reading);
}

static bool read_item(Reading *reading)
{
    reading->term->min = 1;
    return take_names(reading, 1) && (reading->left == 0 || read_range(reading));
}

static bool read_maps(Reading *reading)
{
    return take_names(reading, reading->left);
}

/* There is no luck here, so @addDailyLuck adds nothing. */
static bool read_chance(Reading *reading)
{
    return text_to_real(take_word(reading), &reading->term->chance) &&
           (reading->left == 0 || strcasecmp(take_word(reading), "@addDailyLuck") == 0);
}

static bool read_alternatives(Reading *reading)
{
    size_t count = reading->left;
    Query *queries = ARENA_ARRAY(reading->arena, Query, count);
    for (size_t i = 0; i < count; i++)
        parse_query(take_word(reading), reading->arena, reading->depth + 1, &queries[i],
                    reading->inner_fault);
    reading->term->alternatives.items = queries;
    reading->term->alternatives.count = count;
    return count > 0;
}

/* The party shares its money, so it makes no difference whose is asked for. */
static bool read_player_money(Reading *reading)
{
    static const char *const PLAYERS[] = {"Current", "Target", "Any", "All", "Host", NULL};
    return text_find_loosely(PLAYERS, take_word(reading)) >= 0 && read_range(reading);
}

static bool read_player_item(Reading *reading)
{
    static const char *const PLAYERS[] = {"Any", "Current", "Target", NULL};
    int player = text_find_loosely(PLAYERS, take_word(reading));
    reading->term->anyone = player == 0;
    return player >= 0 && read_item(reading);
}

static bool read_location(Reading *reading)
{
    static const char *const PLACES[] = {"Here", "Target", NULL};
    return text_find_loosely(PLACES, take_word(reading)) >= 0 && read_maps(reading);
}

static const TermForm TERMS[] = {
    {"TRUE", "", QUERY_TRUE, read_nothing},
    {"FALSE", "", QUERY_FALSE, read_nothing},
    {"RANDOM", " chance", QUERY_RANDOM, read_chance},
    {"ANY", " \"query\"...", QUERY_ANY, read_alternatives},
    {"FLAG", " slot", QUERY_FLAG, read_slot},
    {"REGIONAL_FLAG", " slot", QUERY_REGIONAL_FLAG, read_slot},
    {"BERRY", " slot", QUERY_BERRY, read_slot},
    {"FLAGVAR", " slot min [max]", QUERY_FLAGVAR, read_flagvar},
    {"MONEY", " min [max]", QUERY_MONEY, read_range},
    {"HAS_ITEM", " id [min] [max]", QUERY_ITEM, read_item},
    {"MAP", " id...", QUERY_MAP, read_maps},
    {"AREA", " number", QUERY_AREA, read_slot},
    {"PLAYER_CURRENT_MONEY", " Current min [max]", QUERY_MONEY, read_player_money},
    {"PLAYER_HAS_ITEM", " Current|Any id [min] [max]", QUERY_ITEM, read_player_item},
    {"LOCATION_NAME", " Here id...", QUERY_MAP, read_location},
};

/* Stardew Valley has many terms that differ from one of ours only in their last word. */
static bool ends_alike(const char *known, const char *name)
{
    const char *known_end = strrchr(known, '_');
    const char *end = strrchr(name, '_');
    return !known_end || !end || text_nearest((const char *[]){known_end + 1, NULL}, end + 1);
}

static const TermForm *find_form(const char *name, Error *error)
{
    const char *names[COUNT_OF(TERMS) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(TERMS); i++)
        names[i] = TERMS[i].name;
    int index = text_find_loosely(names, name);
    if (index >= 0)
        return &TERMS[index];
    const char *nearest = text_nearest(names, name);
    if (nearest && ends_alike(nearest, name))
        error_set(error, "unknown query term \"%.80s\"; did you mean %s?", name, nearest);
    else
        error_set(error, "unknown query term \"%.80s\"", name);
    return NULL;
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

static bool read_term(Reading *reading, Error *error)
{
    const char *name = take_word(reading);
    bool negated = *name == '!';
    const TermForm *form = find_form(name + negated, error);
    if (!form)
        return false;
    *reading->term = (QueryTerm){.test = form->test, .negated = negated, .max = INT32_MAX};
    return (form->read(reading) && reading->left == 0) ||
           error_set(error, "wrong arguments for %s; the form is `%s%s`", form->name, form->name,
                     form->usage);
}

/* Leaves `error` alone unless there is a fault. Returns false if the fault is this query's own. */
static bool parse_query(const char *text, Arena *arena, int depth, Query *query, Error *error)
{
    static const QueryTerm NEVER = {.test = QUERY_FALSE};
    ARRAY(QueryTerm) terms = {0};
    WordArray words = {0};
    bool ok = true;
    if (strlen(text) > MAX_QUERY_BYTES)
        ok = error_set(error, "a query has at most %d bytes", MAX_QUERY_BYTES);
    else if (depth > MAX_QUERY_DEPTH)
        ok = error_set(error, "ANY is nested more than %d deep", MAX_QUERY_DEPTH);
    while (ok && *text) {
        ok = scan_term(&text, arena, &words, error);
        if (!ok || words.count == 0)
            continue;
        QueryTerm term = {0};
        ok = read_term(&(Reading){&term, words.items, words.count, arena, depth, error}, error);
        ARRAY_PUSH(terms, term);
    }
    *query = (Query){&NEVER, 1};
    if (ok)
        *query = (Query){arena_copy(arena, terms.items, terms.count, sizeof NEVER), terms.count};
    ARRAY_FREE(terms);
    ARRAY_FREE(words);
    return ok;
}

bool query_parse(const char *text, Arena *arena, Query *query, Error *error)
{
    error->message[0] = '\0';
    parse_query(text ? text : "", arena, 0, query, error);
    return error->message[0] == '\0';
}
