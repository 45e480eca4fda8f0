#include "server/content/script/argument.h"

#include <string.h>
#include <strings.h>

#include "base/vec.h"
#include "server/content/script/forms.h"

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

/* A number, `vN` or `varN` for a flagvar, or `money`. */
static bool parse_value(const Placeholder *placeholder, const char *word, Argument *argument)
{
    if (strcasecmp(word, "money") == 0) {
        argument->source = FROM_MONEY;
        return true;
    }
    size_t prefix = strncasecmp(word, "var", 3) == 0 ? 3 : strncasecmp(word, "v", 1) == 0;
    argument->source = prefix ? FROM_FLAGVAR : FROM_NUMBER;
    return parse_integer(placeholder, word + prefix, argument);
}

static bool parse_length(const Placeholder *placeholder, const char *word, Argument *argument)
{
    double length = 0;
    if (!text_to_real(word, &length) || length < placeholder->min || length > placeholder->max)
        return false;
    argument->number = round_to_int(length * UNIT);
    return true;
}

static bool parse_word(const Placeholder *placeholder, const char *word, Argument *argument)
{
    (void)placeholder, (void)word, (void)argument;
    return true;
}

static bool parse_flag_list(const Placeholder *placeholder, const char *word, Argument *argument)
{
    (void)placeholder;
    bool any = false;
    while (flag_list_next(&word, &argument->number))
        any = true;
    return any && *word == '\0';
}

static bool parse_cancel(const Placeholder *placeholder, const char *word, Argument *argument)
{
    argument->number = NO_CANCEL;
    return strcasecmp(word, "none") == 0 ||
           parse_integer(placeholder, word + (*word == '$'), argument);
}

static bool parse_bare_command(const Placeholder *placeholder, const char *word, Argument *argument)
{
    (void)placeholder;
    for (const Form *form = SCRIPT_FORMS; form->name; form++) {
        size_t length = strlen(form->pattern);
        bool bare =
            length == 0 || (!strchr(form->pattern, ',') && form->pattern[length - 1] == '?');
        if (bare && strcasecmp(form->name, word) == 0) {
            argument->number = (int32_t)form->code;
            argument->text = form->name;
            return true;
        }
    }
    return false;
}

#define SLOT parse_integer, 0, INT32_MAX
#define COORDINATE parse_length, -MAX_COORDINATE / UNIT, MAX_COORDINATE / UNIT

static const Placeholder PLACEHOLDERS[] = {
    {"<number>", ARG_NUMBER, "a whole number", parse_value, -INT32_MAX, INT32_MAX, true},
    {"<bool>", ARG_NUMBER, "true or false", parse_bool, 0, 1, false},
    {"<seconds>", ARG_NUMBER, "0 to 60 seconds", parse_seconds, 0, 60, false},
    {"<timer>", ARG_NUMBER, "a number of frames, or -1", parse_integer, -1, 1000000, false},
    {"<style>", ARG_NUMBER, "a box style from -1 to 7", parse_integer, -1, 7, false},
    {"<color>", ARG_NUMBER, "a colour from 0 to 9", parse_integer, 0, 9, false},
    {"<count>", ARG_NUMBER, "from 1 to 16 choices", parse_integer, 1, MAX_CHOICES, false},
    {"<x>", ARG_NUMBER, "an x coordinate", COORDINATE, false},
    {"<y>", ARG_NUMBER, "a y coordinate", COORDINATE, false},
    {"<z>", ARG_NUMBER, "a z coordinate", COORDINATE, false},
    {"<word>", ARG_NUMBER, "an argument", parse_word, 0, 0, false},
    {"<flag>", ARG_FLAG, "a flag's slot", SLOT, true},
    {"<flags>", ARG_FLAG_LIST, "a flag's slot, or several joined by @", parse_flag_list, 0, 0,
     false},
    {"<regionalflag>", ARG_REGIONAL_FLAG, "a regional flag's slot", SLOT, true},
    {"<berry>", ARG_BERRY, "a crystal berry's slot", SLOT, true},
    {"<flagvar>", ARG_FLAGVAR, "a flagvar's slot", SLOT, false},
    {"<flagstring>", ARG_FLAGSTRING, "a flagstring's slot", SLOT, false},
    {"<type>", ARG_ITEM_TYPE, "an item type from 0 to 3", parse_integer, 0, 3, false},
    {"<inventory>", ARG_CONTAINER, "an inventory from 0 to 3", parse_integer, 0, 3, false},
    {"<item>", ARG_ITEM, "an item's id or number", parse_number_or_name, 0, INT32_MAX, true},
    {"<amount>", ARG_NUMBER, "from 1 to 9999 items", parse_integer, 1, 9999, false},
    {"<material>", ARG_MATERIAL, "a material's id", parse_word, 0, 0, false},
    {"<line>", ARG_LINE, "a line's number or name", parse_number_or_name, -INT32_MAX, INT32_MAX,
     false},
    {"<label>", ARG_LABEL, "a label: a line or @text", parse_number_or_name, -INT32_MAX, INT32_MAX,
     false},
    {"<cancel>", ARG_CANCEL, "$ and a choice's index, or none", parse_cancel, 0, MAX_CHOICES - 1,
     false},
    {"<command>", ARG_COMMAND, "a command without arguments", parse_bare_command, 0, 0, false},
    {"<event>", ARG_EVENT, "an event's number", SLOT, false},
    {"<map>", ARG_MAP, "a map's id or number", parse_number_or_name, 0, INT32_MAX, false},
    {"<actor>", ARG_ACTOR, "an actor's CodeName", parse_word, 0, 0, false},
    {"<path>", ARG_PATH, "a path's name", parse_word, 0, 0, false},
    {"<point>", ARG_NUMBER, "an appear point's number", SLOT, false},
    {"<companion>", ARG_COMPANION, "a companion's id, or none", parse_word, 0, 0, false},
    {"<who>", ARG_WHO, "an entity's index or name", parse_number_or_name, -6, INT32_MAX, false},
};

bool flag_list_next(const char **list, int32_t *slot)
{
    char *end = NULL;
    long number = strtol(*list, &end, 10);
    if (end == *list || number < -INT32_MAX || number > INT32_MAX)
        return false;
    *slot = (int32_t)number;
    *list = end + (end[0] == '@' && end[1] != '\0');
    return true;
}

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
