#include "server/content/texts/texts.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "server/content/script/passage.h"

typedef struct Key {
    char text[sizeof "page 0123456789abcdef"];
} Key;

static Key text_key(uint64_t passage, bool of_page)
{
    Key key;
    snprintf(key.text, sizeof key.text, "%s%" PRIx64, of_page ? "page " : "", passage);
    return key;
}

Text *texts_find(const Texts *texts, const char *source, bool of_page)
{
    Text *text = name_table_get(&texts->by_key, text_key(passage_key(source), of_page).text);
    return text && text_equal(text->source, source) ? text : NULL;
}

Text *texts_find_passage(const Texts *texts, uint64_t passage)
{
    return name_table_get(&texts->by_key, text_key(passage, false).text);
}

void texts_add(Texts *texts, Text text)
{
    if (!text.source || !*text.source)
        return;
    bool of_page = text.uses & USE_PAGE;
    Text *known = texts_find(texts, text.source, of_page);
    if (known) {
        known->uses |= text.uses;
        return;
    }
    Arena *arena = &texts->arena;
    Text *kept = ARENA_NEW(arena, Text);
    *kept = (Text){arena_text(arena, text.source), arena_text(arena, text.file),
                   arena_text(arena, text.note), text.uses, .index = texts->all.count};
    ARRAY_PUSH(texts->all, kept);
    Key key = text_key(passage_key(text.source), of_page);
    name_table_put(&texts->by_key, arena_text(arena, key.text), kept);
}

void texts_free(Texts *texts)
{
    ARRAY_FREE(texts->all);
    ARRAY_FREE(texts->patterns);
    name_table_free(&texts->by_key);
    arena_free(&texts->arena);
}

/* The language of that tag, or of a shorter one, or else another region's. It cuts the tag. */
static const Language *nearest(const Texts *texts, char *tag)
{
    tag[strcspn(tag, ".@; ")] = '\0';
    for (size_t length = strlen(tag); length > 0; length--) {
        if (tag[length] && !strchr("-_", tag[length]))
            continue;
        tag[length] = '\0';
        ARRAY_EACH (const Language, language, texts->languages)
            if (text_equal_loosely(language->code, tag))
                return language;
    }
    ARRAY_EACH (const Language, language, texts->languages) {
        size_t length = strcspn(language->code, "-");
        if (length == strlen(tag) && strncasecmp(language->code, tag, length) == 0)
            return language;
    }
    return NULL;
}

const Language *texts_choose(const Texts *texts, const char *preferences)
{
    if (texts->languages.count == 1 || !preferences)
        return texts->languages.items;
    char list[MAX_PREFERENCE_BYTES + 1];
    snprintf(list, sizeof list, "%s", preferences);
    for (char *rest = list; rest;) {
        char *tag = strsep(&rest, ",:");
        const Language *language = nearest(texts, tag + strspn(tag, " "));
        if (language)
            return language;
    }
    return texts->languages.items;
}

const Translation *language_find(const Language *language, const Text *text)
{
    for (; text && language; language = language->fallback)
        if (language->translations && language->translations[text->index].text)
            return &language->translations[text->index];
    return NULL;
}
