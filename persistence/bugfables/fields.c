#include "persistence/bugfables/fields.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"

bool line_fail(const Line *line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *cause = arena_vformat(line->arena, format, arguments);
    va_end(arguments);
    return error_set(line->error, "line %zu (%s): %s", line->number, line->subject, cause);
}

static bool field_fail(const Line *line, const char *text, const char *expected)
{
    return error_set(line->error, "line %zu (%s), field %zu: expected %s, found \"%.40s\"",
                     line->number, line->subject, line->field, expected, text);
}

/* The length of the field at the start of `text`. */
static size_t field_length(const char *text, const char *separator)
{
    size_t size = strlen(separator);
    size_t length = 0;
    while (text[length] &&
           (text[length] != *separator || strncasecmp(text + length, separator, size) != 0))
        length++;
    return length;
}

bool line_split(const Line *line, const char *text, const char *separator, Fields *fields)
{
    *fields = (Fields){0};
    if (!text[strspn(text, " \t")])
        return true;
    ARRAY(const char *) found = {0};
    while (found.count <= BUGFABLES_MAX_LIST) {
        size_t length = field_length(text, separator);
        ARRAY_PUSH(found, arena_slice(line->arena, text, length));
        if (!text[length])
            break;
        text += length + strlen(separator);
    }
    fields->items =
        (const char **)arena_copy(line->arena, (void *)found.items, found.count, sizeof(char *));
    fields->count = found.count;
    ARRAY_FREE(found);
    return fields->count <= BUGFABLES_MAX_LIST ||
           line_fail(line, "a list has more than %d fields", BUGFABLES_MAX_LIST);
}

bool line_split_exactly(const Line *line, const char *text, const char *separator, size_t count,
                        size_t older_count, Fields *fields)
{
    if (!line_split(line, text, separator, fields))
        return false;
    if (fields->count == count || fields->count == older_count)
        return true;
    const char *older =
        older_count == count ? "" : arena_format(line->arena, " or %zu", older_count);
    const char *place =
        line->field ? arena_format(line->arena, " after field %zu", line->field) : "";
    return line_fail(line, "expected %zu%s fields separated by \"%s\"%s, found %zu", count, older,
                     separator, place, fields->count);
}

bool field_integer(Line *line, const char *text, int32_t min, int32_t *value)
{
    line->field++;
    int64_t number = 0;
    if (!text_to_integer(text, min, INT32_MAX, &number))
        return field_fail(
            line, text, arena_format(line->arena, "a whole number from %d to %d", min, INT32_MAX));
    *value = (int32_t)number;
    return true;
}

bool field_real(Line *line, const char *text, double *value)
{
    line->field++;
    return text_to_real(text, value) || field_fail(line, text, "a number");
}

bool field_boolean(Line *line, const char *text, bool *value)
{
    line->field++;
    const char *word = text + strspn(text, " \t");
    size_t length = strcspn(word, " \t");
    *value = length == 4 && strncasecmp(word, "true", length) == 0;
    bool known = *value || (length == 5 && strncasecmp(word, "false", length) == 0);
    return (known && !word[length + strspn(word + length, " \t")]) ||
           field_fail(line, text, "True or False");
}

bool field_text(Line *line, const char *text, const char **value)
{
    line->field++;
    *value = text;
    size_t length = strlen(text);
    if (length > BUGFABLES_MAX_FIELD_BYTES)
        return field_fail(line, text,
                          arena_format(line->arena, "at most %d bytes", BUGFABLES_MAX_FIELD_BYTES));
    return text_is_utf8(text, length) || field_fail(line, text, "UTF-8 text");
}
