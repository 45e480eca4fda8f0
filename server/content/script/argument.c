#include "server/content/script/argument.h"

#include <string.h>
#include <strings.h>

#include "base/vec.h"

typedef struct Placeholder {
    const char *name;
    ArgumentType type;
    const char *expected;
    bool (*parse)(const struct Placeholder *placeholder, const char *word, Argument *argument);
    int32_t min, max;
    bool from_flagvar; /* may be written `var,slot` */
} Placeholder;

static bool parse_integer(const Placeholder *placeholder, const char *word, Argument *argument)
{
    int64_t number = 0;
    if (!text_to_integer(word, placeholder->min, placeholder->max, &number))
        return false;
    argument->number = (int32_t)number;
    return true;
}

static bool parse_bool(const Placeholder *placeholder, const char *word, Argument *argument)
{
    (void)placeholder;
    argument->number = strcasecmp(word, "true") == 0;
    return argument->number || strcasecmp(word, "false") == 0;
}

static bool parse_seconds(const Placeholder *placeholder, const char *word, Argument *argument)
{
    double seconds = 0;
    if (!text_to_real(word, &seconds) || seconds < placeholder->min || seconds > placeholder->max)
        return false;
    argument->number = round_to_int(seconds * 1000);
    return true;
}

static bool parse_number_or_name(const Placeholder *placeholder, const char *word,
                                 Argument *argument)
{
    double number = 0;
    if (text_to_real(word, &number))
        return parse_integer(placeholder, word, argument);
    argument->source = FROM_NAME;
    return *word != '\0';
}

static const Placeholder PLACEHOLDERS[] = {
    {"<number>", ARG_NUMBER, "a whole number", parse_integer, INT32_MIN, INT32_MAX, true},
    {"<bool>", ARG_BOOL, "true or false", parse_bool, 0, 1, false},
    {"<seconds>", ARG_SECONDS, "0 to 60 seconds", parse_seconds, 0, 60, false},
    {"<style>", ARG_BOX_STYLE, "a box style from -1 to 7", parse_integer, -1, 7, false},
    {"<color>", ARG_COLOR, "a colour from 0 to 9", parse_integer, 0, 9, false},
    {"<flag>", ARG_FLAG, "a flag's slot", parse_integer, 0, INT32_MAX, true},
    {"<regionalflag>", ARG_REGIONAL_FLAG, "a regional flag's slot", parse_integer, 0, INT32_MAX,
     true},
    {"<flagstring>", ARG_FLAGSTRING, "a flagstring's slot", parse_integer, 0, INT32_MAX, false},
    {"<type>", ARG_ITEM_TYPE, "an item type from 0 to 3", parse_integer, 0, 3, false},
    {"<item>", ARG_ITEM, "an item's id or number", parse_number_or_name, 0, INT32_MAX, true},
    {"<who>", ARG_WHO, "an entity's index or name", parse_number_or_name, -6, INT32_MAX, false},
};

static const Placeholder *find_placeholder(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(PLACEHOLDERS); i++)
        if (strcmp(PLACEHOLDERS[i].name, name) == 0)
            return &PLACEHOLDERS[i];
    abort(); /* a mistake in the table of forms */
}

static const char *take_word(Words *words)
{
    words->left--;
    return *words->next++;
}

bool argument_parse(const char *placeholder_name, Words *words, Argument *argument, Error *error)
{
    const Placeholder *placeholder = find_placeholder(placeholder_name);
    if (words->left == 0)
        return error_set(error, "%s is missing", placeholder->expected);
    const char *word = take_word(words);
    *argument = (Argument){.type = placeholder->type, .text = word};

    if (placeholder->from_flagvar && strcasecmp(word, "var") == 0) {
        int64_t slot = 0;
        if (words->left == 0 || !text_to_integer(take_word(words), 0, INT32_MAX, &slot))
            return error_set(error, "`var` must be followed by a flagvar's slot");
        argument->source = FROM_FLAGVAR;
        argument->number = (int32_t)slot;
        return true;
    }
    return placeholder->parse(placeholder, word, argument) ||
           error_set(error, "expected %s, not \"%.40s\"", placeholder->expected, word);
}
