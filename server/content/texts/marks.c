#include "server/content/texts/marks.h"

#include <string.h>

/* A built-in line has an item's article here, which few other languages can use. */
#define ARTICLE "|string,1|"

static const char *openers_of(const Text *text)
{
    if (text->uses & USE_PAGE)
        return "{";
    if (text->uses & USE_BUILT_IN)
        return "{|";
    return text->uses || !strchr(text->source, '|') ? "|" : "";
}

TextPieces marks_cut(const Text *text, const char *words, Arena *arena)
{
    const char *openers = openers_of(text);
    ARRAY(TextPiece) pieces = {0};
    while (*words) {
        size_t length = strcspn(words, openers);
        bool is_mark = length == 0;
        if (is_mark) {
            const char *end = strchr(words + 1, *words == '|' ? '|' : '}');
            length = end ? (size_t)(end - words) + 1 : strlen(words);
        }
        TextPiece piece = {arena_slice(arena, words, length), is_mark, pieces.count};
        ARRAY_PUSH(pieces, piece);
        words += length;
    }
    TextPieces cut = {arena_copy(arena, pieces.items, pieces.count, sizeof(TextPiece)),
                      pieces.count};
    ARRAY_FREE(pieces);
    return cut;
}

static bool pair_marks(const Text *text, TextPiece *pieces, size_t count, bool *taken, Error *error)
{
    TextPieces source = text->pieces;
    size_t first_free = 0;
    for (TextPiece *piece = pieces; piece < pieces + count; piece++) {
        if (!piece->is_mark)
            continue;
        while (first_free < source.count &&
               (taken[first_free] || !source.items[first_free].is_mark))
            first_free++;
        size_t i = first_free;
        while (i < source.count && (taken[i] || strcmp(source.items[i].text, piece->text) != 0))
            i++;
        if (i == source.count)
            return error_set(error, "the translation adds %s", text_quote(piece->text).text);
        taken[i] = true;
        piece->origin = i;
    }
    ARRAY_EACH (const TextPiece, piece, source) {
        bool optional = (text->uses & USE_BUILT_IN) && text_equal(piece->text, ARTICLE);
        if (piece->is_mark && !taken[piece->origin] && !optional)
            return error_set(error, "the translation lacks %s", text_quote(piece->text).text);
    }
    return true;
}

bool marks_translate(const Text *text, const char *words, Arena *arena, Translation *translation,
                     Error *error)
{
    TextPieces cut = marks_cut(text, words, arena);
    TextPiece *pieces = arena_copy(arena, cut.items, cut.count, sizeof(TextPiece));
    if (!pair_marks(text, pieces, cut.count, ARENA_ARRAY(arena, bool, text->pieces.count), error))
        return false;
    *translation = (Translation){arena_text(arena, words), {pieces, cut.count}};
    return true;
}

static bool fits(const TextPiece *mark, const char *value)
{
    bool numeric = text_equal(mark->text, "{count}") || text_equal(mark->text, "{price}") ||
                   strncmp(mark->text, "|var,", strlen("|var,")) == 0;
    return !numeric || (*value && !value[strspn(value, "-0123456789")]);
}

/* Where the value starts that ends at `end`: after the last `lead` before it. NULL if none is. */
static const char *value_start(const char *words, const char *end, const char *lead, bool first)
{
    size_t length = strlen(lead);
    if ((size_t)(end - words) < length)
        return NULL;
    for (const char *at = first ? words : end - length;; at--) {
        if (memcmp(at, lead, length) == 0)
            return at + length;
        if (at == words)
            return NULL;
    }
}

/* From the end backwards, since a name comes before its count and may hold anything. */
const char **marks_match(TextPieces pattern, const char *words, Arena *arena)
{
    const char **values = ARENA_ARRAY(arena, const char *, pattern.count);
    const char *end = words + strlen(words);
    for (size_t i = pattern.count; i-- > 0;) {
        const TextPiece *piece = &pattern.items[i];
        if (piece->is_mark) {
            const char *start = i == 0 ? words : value_start(words, end, piece[-1].text, i == 1);
            if (!start)
                return NULL;
            values[i] = arena_slice(arena, start, (size_t)(end - start));
            if (!fits(piece, values[i]))
                return NULL;
            end = start;
        } else {
            size_t length = strlen(piece->text);
            if ((size_t)(end - words) < length || memcmp(end - length, piece->text, length) != 0)
                return NULL;
            end -= length;
        }
    }
    return end == words ? values : NULL;
}
