#include "server/content/script/query_advice.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"

enum { AND = 1, OR = 2, NOT = 4, LONGEST_ADVICE = 140 };

static unsigned operator_of(const char *word, bool exactly)
{
    static const struct {
        const char *word;
        unsigned is;
    } WORDS[] = {{"AND", AND}, {"&&", AND},  {"&", AND}, {"OR", OR},
                 {"||", OR},   {"NOT", NOT}, {"!", NOT}};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if ((exactly ? strcmp : strcasecmp)(word, WORDS[i].word) == 0)
            return WORDS[i].is;
    return 0;
}

static bool is_term_name(const Vocabulary *vocabulary, const char *word)
{
    EACH_FORM (TermForm, form, vocabulary->terms)
        if (text_equal_loosely(form->name, word + (*word == '!')))
            return true;
    return false;
}

/* A term that leaves out its name, as in FLAG a AND b, gets that of the one before. */
static void rewrite(const Vocabulary *vocabulary, Words words, bool fits, TextBuffer *out)
{
    const char *name = NULL;
    bool begins = true;
    while (words.left) {
        const char *word = words_take(&words);
        unsigned is = operator_of(word, fits);
        if (is == NOT || (is && name && words.left)) {
            text_append(out, is == NOT ? "!" : is == AND ? ", " : "\" \"");
            begins = true;
        }
        if (is)
            continue;
        if (begins && name && !is_term_name(vocabulary, word))
            text_append_format(out, "%s ", name);
        else if (begins)
            name = word;
        text_append_format(out, "%s%s", begins ? "" : " ", word);
        begins = false;
    }
}

bool query_advise(const Vocabulary *vocabulary, Words words, bool fits, Error *error)
{
    unsigned found = 0;
    bool plain = true; /* so that the rewritten query needs no quotes of its own */
    bool begins = true;
    for (Words rest = words; rest.left;) {
        const char *word = words_take(&rest);
        unsigned is = operator_of(word, fits);
        if (is == NOT ? begins : !fits || rest.left)
            found |= is;
        plain &= !strpbrk(word, " ,\"()") && (is != NOT || begins);
        begins = is != 0;
    }
    if (!found || (fits && found == NOT))
        return false;
    TextBuffer out = {0};
    rewrite(vocabulary, words, fits, &out);
    bool shown = plain && out.count <= LONGEST_ADVICE;
    if (found & OR)
        error_set(error, "a query has no OR; write `ANY \"%s\"`",
                  shown ? text_of(&out) : "FLAG a\" \"FLAG b");
    else if (found & AND)
        error_set(error, "a query has no AND, but commas between its terms; write `%s`",
                  shown ? text_of(&out) : "FLAG a, FLAG b");
    else
        error_set(error, "a query has no NOT, but ! directly before a term; write `%s`",
                  shown ? text_of(&out) : "!FLAG a");
    ARRAY_FREE(out);
    return true;
}
