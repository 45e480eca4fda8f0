#include "server/host/admin/duration.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, LONGEST = MAX_DURATION_DAYS * DAY };

static const struct {
    const char *name;
    int32_t seconds;
} UNITS[] = {
    {"seconds", 1},  {"secs", 1},   {"minutes", MINUTE}, {"mins", MINUTE},
    {"hours", HOUR}, {"hrs", HOUR}, {"days", DAY},       {"weeks", 7 * DAY},
};

/* Takes any beginning of a unit's name. Returns its seconds, or 0. */
static int32_t take_unit(const char **text)
{
    const char *word = *text + strspn(*text, " ");
    size_t length = 0;
    while (isalpha((unsigned char)word[length]))
        length++;
    *text = word + length + strspn(word + length, " ");
    for (size_t i = 0; length > 0 && i < COUNT_OF(UNITS); i++)
        if (strncasecmp(word, UNITS[i].name, length) == 0)
            return UNITS[i].seconds;
    return 0;
}

bool duration_parse(const char *text, int32_t *seconds, Error *error)
{
    int64_t total = 0;
    bool valid = true;
    for (const char *next = text; valid && *next;) {
        int64_t count = 0;
        valid = isdigit((unsigned char)*next);
        for (; isdigit((unsigned char)*next) && count <= LONGEST; next++)
            count = 10 * count + (*next - '0');
        int32_t unit = take_unit(&next);
        total += count * unit;
        valid = valid && unit > 0 && total <= LONGEST;
    }
    if (!valid || total == 0)
        return error_set(error, "TIME must be like 90s, 30m, 12h, 7d or 2w, up to %dd, not %s",
                         MAX_DURATION_DAYS, text_quote(text).text);
    *seconds = (int32_t)total;
    return true;
}
