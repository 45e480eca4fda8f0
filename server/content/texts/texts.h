/* What a world says, and its translations. See docs/make/translations.md.
 *
 * The rules know no language. They speak the world's own, and each event is translated on its way
 * to a player, so a save and a recording are the same whoever reads what. */
#pragma once

#include "base/name_table.h"
#include "protocol/model/event.h"

#define TRANSLATIONS_FOLDER "translations"

enum { MAX_LANGUAGES = 200, MAX_PREFERENCE_BYTES = 128 };

/* How a text is used, and so what its translation must keep. Each is a bit. */
typedef enum TextUse {
    USE_PASSAGE = 1 << 0,  /* its |commands| */
    USE_LABEL = 1 << 1,    /* the same, but it is sent with their values filled in */
    USE_BUILT_IN = 1 << 2, /* both its commands and its {values} */
    USE_PAGE = 1 << 3,
} TextUse;

/* A stretch of words, a |command| or a {value}. */
typedef struct TextPiece {
    const char *text;
    bool is_mark;
    size_t origin; /* for a mark of a translation: which piece of the source it is */
} TextPiece;
typedef LIST(TextPiece) TextPieces;

typedef struct Text {
    const char *source;
    const char *file; /* where it first appears, within the world; or NULL */
    const char *note; /* for translators */
    unsigned uses;
    size_t index;      /* in Texts.all */
    TextPieces pieces; /* only once there is a translation to read */
} Text;

typedef struct Translation {
    const char *text; /* NULL if it is missing */
    TextPieces pieces;
} Translation;

typedef struct Language {
    const char *code;
    bool machine_made;
    Translation *translations;       /* by Text.index; NULL without a file */
    const struct Language *fallback; /* for what it lacks; or NULL */
    const char *page_json;           /* all that the page asks for */
} Language;

typedef struct Texts {
    ARRAY(Text *) all;
    NameTable by_key;       /* see text_key */
    ARRAY(Text *) patterns; /* those that are sent with values filled in */
    bool has_built_in;
    LIST(Language) languages; /* the world's own first */
    Arena arena;
} Texts;

/* The text with that source, or with that passage_key. NULL if there is none. */
Text *texts_find(const Texts *texts, const char *source, bool of_page);
Text *texts_find_passage(const Texts *texts, uint64_t passage);

/* Adds a use to the text with that source, which is copied if it is new. */
void texts_add(Texts *texts, Text text);

/* Adds the lines of the rules and the words of the page, once. */
void texts_add_built_in(Texts *texts);

void texts_free(Texts *texts);

/* The best language for a list such as "es-MX,en", which may be NULL. Failing all, the world's. */
const Language *texts_choose(const Texts *texts, const char *preferences);

/* From the language or those that it falls back on. NULL if none has it, or `text` is NULL. */
const Translation *language_find(const Language *language, const Text *text);

/* Whether it leaves every text as it is. */
static inline bool language_is_source(const Language *language)
{
    return !language->translations && !language->fallback;
}
