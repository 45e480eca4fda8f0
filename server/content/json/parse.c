/* json-c checks the grammar and builds the values. Each token is first respelled as standard JSON,
 * which is also the only chance to see a repeated key: json-c silently keeps the last. */
#include "server/content/json/parse.h"

#include <ctype.h>
#include <json.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_QUOTED = 40 };

/* Where a token starts in the source and in the respelled text. */
typedef struct Mark {
    uint32_t source, respelled;
} Mark;

typedef struct Level {
    size_t start; /* of its opening bracket */
    NameTable keys;
} Level;

typedef struct Scanner {
    const Source *source;
    const char *at;
    TextBuffer out;
    ARRAY(Mark) marks;
    Level levels[MAX_JSON_DEPTH];
    size_t depth, values, objects;
    Arena scratch;
} Scanner;

static const char *const DOUBLE_QUOTES[] = {"\"", "\u201C", "\u201D", "\u201E", NULL};
static const char *const SINGLE_QUOTES[] = {"'", "\u2018", "\u2019", NULL};
/* A Markdown fence comes along when an example is copied from a page. */
static const char *const LINE_COMMENTS[] = {"//", "#", "```", NULL};
static const char *const ODD_SPACES[] = {"\u00A0", "\u200B", "\u202F", "\u3000", "\uFEFF", NULL};

bool json_key_is_note(const char *key)
{
    return strncmp(key, "//", 2) == 0 || text_equal_loosely(key, "comment") ||
           text_equal_loosely(key, "$schema");
}

static size_t space_length(const char *text)
{
    return isspace((unsigned char)*text) ? 1 : prefix_length(text, ODD_SPACES);
}

/* Skips spaces and comments, but stops at a comment that never ends. */
static const char *skip_blank(const char *text)
{
    for (;;) {
        const char *comment_end = strncmp(text, "/*", 2) == 0 ? strstr(text + 2, "*/") : NULL;
        if (comment_end)
            text = comment_end + 2;
        else if (prefix_length(text, LINE_COMMENTS))
            text += strcspn(text, "\r\n");
        else if (space_length(text))
            text += space_length(text);
        else
            return text;
    }
}

static size_t offset_of(const Scanner *scanner, const char *at)
{
    return (size_t)(at - scanner->source->text);
}

static bool fail(const Scanner *scanner, const char *at, const char *cause)
{
    return source_error(scanner->source, offset_of(scanner, at), "%s", cause);
}

static bool scan_escape(Scanner *scanner)
{
    const char *at = scanner->at;
    if (strncmp(at, "\\u0000", 6) == 0)
        return fail(scanner, at, "text cannot hold a NUL character");
    if (at[1] == '\'')
        text_append(&scanner->out, "'");
    else if (at[1] && strchr("\"\\/bfnrtu", at[1]))
        text_append_slice(&scanner->out, at, 2);
    else
        return fail(scanner, at, "unknown escape; write a backslash as \\\\");
    scanner->at += 2;
    return true;
}

/* The length of the quote at `at` if it ends the text that began at `start`, or 0. Curly quotes
 * are also apostrophes and speech marks, so they end a text only where a value can end. */
static size_t closing_quote(const char *start, const char *at)
{
    if (*start == '"' || *start == '\'')
        return *at == *start;
    size_t length =
        prefix_length(at, prefix_length(start, DOUBLE_QUOTES) ? DOUBLE_QUOTES : SINGLE_QUOTES);
    if (length == 0)
        return 0;
    const char *next = at + length + strspn(at + length, " \t");
    return strchr(",:]}/#\r\n", *next) ? length : 0;
}

static bool scan_text(Scanner *scanner, size_t opening)
{
    const char *start = scanner->at;
    scanner->at += opening;
    text_append(&scanner->out, "\"");
    while (!closing_quote(start, scanner->at)) {
        unsigned char byte = (unsigned char)*scanner->at;
        if (byte == '\0' || byte == '\n' || byte == '\r')
            return fail(scanner, start, "this text has no closing quote on its line");
        if (byte == '\\') {
            if (!scan_escape(scanner))
                return false;
            continue;
        }
        if (byte < ' ' || byte == '"')
            text_append_format(&scanner->out, "\\u%04x", byte);
        else
            text_append_slice(&scanner->out, scanner->at, 1);
        scanner->at++;
    }
    scanner->at += closing_quote(start, scanner->at);
    text_append(&scanner->out, "\"");
    return true;
}

static bool ends_word(const char *at)
{
    return strchr("{}[],:\"'/#`", *at) || space_length(at);
}

static bool respell_value(Scanner *scanner, const char *word, const char *start)
{
    char *end = NULL;
    double number = strtod(word, &end);
    int64_t integer = 0;
    if (!strcasecmp(word, "true") || !strcasecmp(word, "false") || !strcasecmp(word, "null"))
        text_append(&scanner->out, word);
    else if (text_to_integer(word, INT64_MIN, INT64_MAX, &integer))
        text_append_format(&scanner->out, "%jd", (intmax_t)integer);
    else if (text_to_real(word, &number))
        text_append_format(&scanner->out, "%.15g", number);
    else
        return source_error(scanner->source, offset_of(scanner, start), "%.*s %s", LONGEST_QUOTED,
                            word,
                            !*end && !isfinite(number) ? "is not a finite number"
                                                       : "is not a value; text goes in quotes");
    return true;
}

static bool scan_word(Scanner *scanner)
{
    const char *start = scanner->at;
    if (strncmp(start, "/*", 2) == 0)
        return fail(scanner, start, "this comment is never closed");
    do
        scanner->at++;
    while (!ends_word(scanner->at));
    char *word = strndup(start, (size_t)(scanner->at - start));
    bool ok = word != NULL;
    if (ok && *skip_blank(scanner->at) == ':')
        text_append_json(&scanner->out, word);
    else if (ok)
        ok = respell_value(scanner, word, start);
    free(word);
    return ok;
}

/* Called at a colon, with the token before it. */
static bool note_key(Scanner *scanner, Mark token)
{
    const char *quoted = scanner->out.items + token.respelled;
    if (*quoted != '"')
        return true;
    size_t length = scanner->out.count - token.respelled - strlen("\"\" ");
    char *key = arena_slice(&scanner->scratch, quoted + 1, length);
    NameTable *keys = &scanner->levels[scanner->depth - 1].keys;
    if (name_table_get(keys, key) && !json_key_is_note(key))
        return source_error(scanner->source, token.source, "the key \"%.*s\" is given twice",
                            LONGEST_QUOTED, key);
    name_table_put(keys, key, key);
    return true;
}

static bool scan_punctuation(Scanner *scanner)
{
    char symbol = *scanner->at;
    size_t offset = offset_of(scanner, scanner->at);
    if (symbol == '{' || symbol == '[') {
        if (scanner->depth == MAX_JSON_DEPTH)
            return source_error(scanner->source, offset, "values are nested more than %d deep",
                                MAX_JSON_DEPTH);
        scanner->levels[scanner->depth++].start = offset;
    } else if (scanner->depth == 0) {
        return fail(scanner, scanner->at, "expected { or [");
    } else if (symbol == '}' || symbol == ']') {
        name_table_free(&scanner->levels[--scanner->depth].keys);
        scanner->levels[scanner->depth] = (Level){0};
    } else if (symbol == ':' &&
               !note_key(scanner, scanner->marks.items[scanner->marks.count - 2])) {
        return false;
    }
    text_append_slice(&scanner->out, scanner->at++, 1);
    return true;
}

static bool scan_token(Scanner *scanner)
{
    char first = *scanner->at;
    size_t offset = offset_of(scanner, scanner->at);
    scanner->objects += first == '{';
    scanner->values += strchr("{[,", first) != NULL;
    if (scanner->objects > MAX_JSON_OBJECTS || scanner->values > MAX_JSON_VALUES)
        return source_error(scanner->source, offset,
                            "a file holds at most %d objects and %d values", MAX_JSON_OBJECTS,
                            MAX_JSON_VALUES);
    ARRAY_PUSH(scanner->marks, (Mark){(uint32_t)offset, (uint32_t)scanner->out.count});
    size_t quote =
        prefix_length(scanner->at, DOUBLE_QUOTES) + prefix_length(scanner->at, SINGLE_QUOTES);
    bool ok = quote                     ? scan_text(scanner, quote)
              : strchr("{}[],:", first) ? scan_punctuation(scanner)
                                        : scan_word(scanner);
    text_append(&scanner->out, " ");
    return ok;
}

/* Respells tokens until the outermost value or the source ends. */
static bool scan_value(Scanner *scanner)
{
    scanner->at = skip_blank(scanner->source->text);
    if (!*scanner->at)
        return fail(scanner, scanner->at, "the file is empty");
    do {
        if (!scan_token(scanner))
            return false;
        scanner->at = skip_blank(scanner->at);
    } while (*scanner->at && scanner->depth > 0);
    return true;
}

static const char *describe(enum json_tokener_error error)
{
    switch (error) {
    case json_tokener_error_parse_array:
        return "expected a comma or ] before this";
    case json_tokener_error_parse_object_value_sep:
        return "expected a comma or } before this";
    case json_tokener_error_parse_object_key_name:
        return "expected a key and a colon, or }";
    case json_tokener_error_parse_object_key_sep:
        return "expected a colon before this";
    case json_tokener_error_parse_string:
        return "\\u needs four hexadecimal digits";
    default:
        return "expected a value";
    }
}

static bool report_grammar(const Scanner *scanner, json_tokener *tokener)
{
    enum json_tokener_error error = json_tokener_get_error(tokener);
    if (error == json_tokener_continue && scanner->depth > 0) {
        const char *bracket = scanner->source->text + scanner->levels[scanner->depth - 1].start;
        return fail(scanner, bracket, "the file ends before this bracket is closed");
    }
    const Mark *mark = &scanner->marks.items[scanner->marks.count - 1];
    while (mark->respelled > json_tokener_get_parse_end(tokener))
        mark--;
    return source_error(scanner->source, mark->source, "%s", describe(error));
}

static bool build_values(Scanner *scanner, json_object **root)
{
    json_tokener *tokener = json_tokener_new_ex(MAX_JSON_DEPTH + 1);
    *root = json_tokener_parse_ex(tokener, text_of(&scanner->out), (int)scanner->out.count);
    bool ok = json_tokener_get_error(tokener) == json_tokener_success;
    if (!ok)
        report_grammar(scanner, tokener);
    else if (*scanner->at)
        ok = fail(scanner, scanner->at, "more follows the file's value; check the brackets");
    json_tokener_free(tokener);
    return ok;
}

bool json_source_parse(const Source *source, json_object **root)
{
    Scanner scanner = {.source = source};
    *root = NULL;
    bool ok = scan_value(&scanner) && build_values(&scanner, root);
    if (!ok) {
        json_object_put(*root);
        *root = NULL;
    }
    while (scanner.depth > 0)
        name_table_free(&scanner.levels[--scanner.depth].keys);
    ARRAY_FREE(scanner.out);
    ARRAY_FREE(scanner.marks);
    arena_free(&scanner.scratch);
    return ok;
}

bool json_source_is_likely(const Source *source)
{
    const char *start = skip_blank(source->text);
    return *start == '{' || (*start == '[' && strchr("{[]\"", *skip_blank(start + 1)));
}
