/* Writing a query out again, whatever it was lowered from. */
#include <string.h>

#include "server/content/script/query.h"
#include "server/content/slot_names.h"

static void append_word(TextBuffer *out, const char *word)
{
    bool quoted = !*word || word[strcspn(word, " \t\n,\"\\")];
    text_append(out, quoted ? " \"" : " ");
    for (; *word; word++) {
        text_append(out, *word == '"' || *word == '\\' ? "\\" : "");
        text_append_slice(out, word, 1);
    }
    text_append(out, quoted ? "\"" : "");
}

/* A slot that has only a name must not be written as a number, which an edit could change. */
static const char *word_for(const SlotNames *names, const Argument *argument)
{
    if (argument->text || argument->number < FIRST_UNNUMBERED_SLOT)
        return argument->text;
    SlotKind kind = argument->type == ARG_FLAG    ? SLOT_FLAG
                    : argument->type == ARG_BERRY ? SLOT_BERRY
                                                  : SLOT_REGIONAL_FLAG;
    return slot_name(names, kind, argument->number);
}

static void append_argument(TextBuffer *out, const SlotNames *names, const Argument *argument)
{
    const char *word = word_for(names, argument);
    TextBuffer inner = {0};
    if (argument->type == ARG_QUERY)
        query_append_text(&inner, names, *argument->query);
    else if (word)
        text_append(&inner, word);
    else
        text_append_format(&inner, "%d", argument->number);
    append_word(out, text_of(&inner));
    ARRAY_FREE(inner);
}

void query_append_text(TextBuffer *out, const SlotNames *names, Query query)
{
    ARRAY_EACH (const Term, term, query) {
        text_append_format(out, "%s%s%s", out->count ? ", " : "", term->negated ? "!" : "",
                           term->form->name);
        const char *pattern = term->form->pattern;
        if (*pattern && *pattern != '<') /* a word comes only first, as in PLAYER_HAS_ITEM Any */
            text_append_format(out, " %.*s", (int)strcspn(pattern, "|,"), pattern);
        for (size_t i = 0; i < term->argument_count; i++)
            append_argument(out, names, &term->arguments[i]);
    }
}
