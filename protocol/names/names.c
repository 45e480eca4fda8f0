#include "protocol/names/names.h"

#include <string.h>
#include <utf8proc.h>

#include "base/text.h"
#include "protocol/model/limits.h"

/* The empty Braille cell and the null notehead are symbols to Unicode, but draw nothing. */
static bool is_blank(uint32_t c)
{
    return utf8proc_category((int32_t)c) == UTF8PROC_CATEGORY_ZS || c == 0x2800 || c == 0x1D159;
}

/* Unassigned, but set aside for invisible characters. utf8proc drops only the assigned ones. */
static bool is_reserved_invisible(uint32_t c)
{
    return c == 0x2065 || (c >= 0xFFF0 && c <= 0xFFF8) || (c >= 0xE0000 && c <= 0xE0FFF);
}

char *name_fold(const char *name)
{
    char *folded = (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)name);
    if (!folded)
        return memory_copy_text(name);
    size_t length = strlen(folded);
    size_t kept = 0;
    bool gap = false;
    for (size_t at = 0, size = 0; at < length; at += size) {
        uint32_t character = 0;
        size = text_decode(folded + at, length - at, &character);
        if (is_blank(character)) {
            gap = kept > 0;
        } else if (!is_reserved_invisible(character)) {
            if (gap)
                folded[kept++] = ' ';
            gap = false;
            memmove(folded + kept, folded + at, size);
            kept += size;
        }
    }
    folded[kept] = '\0';
    return folded;
}

bool names_match(const char *a, const char *b)
{
    if (!a || !b || text_equal(a, b))
        return text_equal(a, b);
    char *first = name_fold(a);
    char *second = name_fold(b);
    bool same = text_equal(first, second);
    free(first);
    free(second);
    return same;
}

NameChoice name_choose(Names names, const char *typed)
{
    for (size_t i = 0; i < names.count; i++)
        if (text_equal(names.items[i], typed))
            return (NameChoice){.name = names.items[i]};
    NameChoice choice = {0};
    for (size_t i = 0; i < names.count && !choice.ambiguous; i++)
        if (names_match(names.items[i], typed))
            choice = (NameChoice){choice.name ? choice.name : names.items[i], choice.name != NULL};
    return choice;
}

/* Marks and format characters only change how their neighbours look. */
static bool shows_alone(uint32_t c)
{
    utf8proc_category_t category = utf8proc_category((int32_t)c);
    return category != UTF8PROC_CATEGORY_MN && category != UTF8PROC_CATEGORY_ME &&
           category != UTF8PROC_CATEGORY_CF && !is_blank(c);
}

static bool is_visible(const char *name)
{
    char *folded = name_fold(name);
    size_t length = strlen(folded);
    bool visible = false;
    for (size_t at = 0; at < length && !visible;) {
        uint32_t character = 0;
        at += text_decode(folded + at, length - at, &character);
        visible = shows_alone(character);
    }
    free(folded);
    return visible;
}

bool name_check_new(const char *name, const char *whose, Error *error)
{
    if (!name_is_valid(name))
        return error_set(error,
                         "a %s's name must be 1 to %d bytes of printable UTF-8, with no space at "
                         "either end",
                         whose, MAX_NAME_BYTES);
    return is_visible(name) || error_set(error, "a %s's name must have a visible character", whose);
}
