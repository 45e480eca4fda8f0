#include "server/content/script/argument.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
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

/* A number, `vN` or `varN` for a flagvar, or `money`. */
static bool parse_value(const Placeholder *placeholder, const char *word, Argument *argument)
{
    if (strcasecmp(word, "money") == 0) {
        argument->source = FROM_MONEY;
        return true;
    }
    size_t prefix = strncasecmp(word, "var", 3) == 0 ? 3 : strncasecmp(word, "v", 1) == 0;
    argument->source = prefix ? FROM_FLAGVAR : FROM_NUMBER;
    return parse_integer(placeholder, word + prefix, argument) &&
           (!prefix || argument->number < FIRST_UNNUMBERED_SLOT);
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

static bool parse_cancel(const Placeholder *placeholder, const char *word, Argument *argument)
{
    argument->number = NO_CANCEL;
    return strcasecmp(word, "none") == 0 ||
           parse_integer(placeholder, word + (*word == '$'), argument);
}

static bool parse_chance(const Placeholder *placeholder, const char *word, Argument *argument)
{
    (void)placeholder;
    return text_to_real(word, &argument->chance);
}

#define WHOLE parse_integer, 0, INT32_MAX
#define SLOT parse_integer, 0, FIRST_UNNUMBERED_SLOT - 1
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
    {"<flags>", ARG_FLAG_LIST, "a flag's slot, or several joined by @", NULL, 0, 0, false},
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
    {"<event>", ARG_EVENT, "an event's number", WHOLE, false},
    {"<map>", ARG_MAP, "a map's id or number", parse_number_or_name, 0, INT32_MAX, false},
    {"<actor>", ARG_ACTOR, "an actor's CodeName", parse_word, 0, 0, false},
    {"<path>", ARG_PATH, "a path's name", parse_word, 0, 0, false},
    {"<point>", ARG_POINT, "an appear point's number", WHOLE, false},
    {"<companion>", ARG_COMPANION, "a companion's id, or none", parse_word, 0, 0, false},
    {"<who>", ARG_WHO, "an entity's index or name", parse_number_or_name, -6, INT32_MAX, false},
    {"<integer>", ARG_NUMBER, "a whole number", parse_integer, INT32_MIN, INT32_MAX, false},
    {"<max>", ARG_MAX, "a whole number", parse_integer, INT32_MIN, INT32_MAX, false},
    {"<index>", ARG_NUMBER, "a number from 0", WHOLE, false},
    {"<room>", ARG_NUMBER, "a room's number, or -1", parse_integer, -1, INT32_MAX, false},
    {"<range>", ARG_NUMBER, "a distance", parse_length, 0, MAX_COORDINATE / UNIT, false},
    {"<chance>", ARG_NUMBER, "a chance from 0 to 1", parse_chance, 0, 0, false},
    {"<plate>", ARG_PLATE, "a plate's name", parse_word, 0, 0, false},
    {"<zone>", ARG_ZONE, "a zone's name", parse_word, 0, 0, false},
    {"<switch>", ARG_SWITCH, "a switch's name", parse_word, 0, 0, false},
    {"<timer_name>", ARG_TIMER, "a timer's name", parse_word, 0, 0, false},
    {"<duration>", ARG_NUMBER, "0 to 86400 seconds, or stop", parse_seconds, 0, 86400, false},
    {"<item_id>", ARG_ITEM_ID, "an item's id", parse_word, 0, 0, false},
    {"<map_id>", ARG_MAP_ID, "a map's id", parse_word, 0, 0, false},
};

/* A minus sign asks for the opposite, and so does the number 0 among several. */
bool flag_list_next(FlagList *list)
{
    if (!list->rest)
        return false;
    int length = (int)strcspn(list->rest, "@");
    const char *next = list->rest[length] ? list->rest + length + 1 : NULL;
    snprintf(list->word, sizeof list->word, "%.*s", length, list->rest);
    list->several |= next != NULL;
    int64_t number = 0;
    if (text_to_integer(list->word, 1 - FIRST_UNNUMBERED_SLOT, FIRST_UNNUMBERED_SLOT - 1,
                        &number)) {
        list->slot = abs((int32_t)number);
        list->negated = number < 0 || (number == 0 && list->several);
    } else {
        list->negated = list->word[strspn(list->word, " ")] == '-';
        if (!slot_find(list->names, SLOT_FLAG, list->word, &list->slot))
            return false;
    }
    list->rest = next;
    return true;
}

const Argument *argument_find(const Argument *arguments, size_t count, ArgumentType type)
{
    for (size_t i = 0; i < count; i++)
        if (arguments[i].type == type)
            return &arguments[i];
    return NULL;
}

const char *words_take(Words *words)
{
    words->left--;
    return *words->next++;
}

/* What a name in this place would be the name of. */
static SlotKind kind_named(const Placeholder *placeholder)
{
    switch (placeholder->type) {
    case ARG_FLAG:
        return SLOT_FLAG;
    case ARG_REGIONAL_FLAG:
        return SLOT_REGIONAL_FLAG;
    case ARG_BERRY:
        return SLOT_BERRY;
    case ARG_FLAGVAR:
        return SLOT_VARIABLE;
    case ARG_EVENT:
        return SLOT_EVENT;
    default:
        return placeholder->parse == parse_value ? SLOT_VARIABLE : SLOT_UNKNOWN;
    }
}

/* An unknown name passes for now, to be the complaint if all else fits. */
static bool take_name(Fitting *fitting, SlotKind kind, const char *word, int32_t *slot)
{
    if (kind == SLOT_UNKNOWN || !slot_name_is_valid(word))
        return false;
    if (!slot_find(fitting->names, kind, word, slot) && !fitting->misnamed) {
        slot_unknown(fitting->names, kind, word, &fitting->error);
        fitting->misnamed = true;
    }
    return true;
}

static bool take_flag_list(Fitting *fitting, const char *word)
{
    FlagList list = {fitting->names, .rest = word};
    while (flag_list_next(&list))
        continue;
    return !list.rest || take_name(fitting, SLOT_FLAG, list.word + list.negated, &list.slot);
}

static bool take_variable(Fitting *fitting, Argument *argument)
{
    const char *word = fitting->words.left ? words_take(&fitting->words) : "";
    int64_t slot = 0;
    argument->source = FROM_FLAGVAR;
    if (text_to_integer(word, 0, FIRST_UNNUMBERED_SLOT - 1, &slot))
        argument->number = (int32_t)slot;
    else if (!take_name(fitting, SLOT_VARIABLE, word, &argument->number))
        return error_set(&fitting->error, "`var` must be followed by a flagvar's slot or name");
    return true;
}

static bool take_word(Fitting *fitting, const Placeholder *placeholder, Argument *argument)
{
    if (placeholder->type == ARG_FLAG_LIST)
        return take_flag_list(fitting, argument->text);
    if (placeholder->parse(placeholder, argument->text, argument))
        return placeholder->type != ARG_MAX || argument->number >= argument[-1].number;
    if (placeholder->parse == parse_value) {
        if (!fitting->names || fitting->names->kinds[SLOT_VARIABLE].slots.ids.count == 0)
            return false; /* more likely a slip in a number */
        argument->source = FROM_FLAGVAR;
    }
    return take_name(fitting, kind_named(placeholder), argument->text, &argument->number);
}

static bool parse_argument(Fitting *fitting, const Placeholder *placeholder, Argument *argument)
{
    Words *words = &fitting->words;
    if (words->left == 0)
        return error_set(&fitting->error, "%s is missing", placeholder->expected);
    const char *word = words_take(words);
    *argument = (Argument){.text = word};
    if (fitting->values && *word == '$') {
        *argument = fitting->values[strtol(word + 1, NULL, 10)];
        return true;
    }
    if (placeholder->from_flagvar && !fitting->in_query && strcasecmp(word, "var") == 0)
        return take_variable(fitting, argument);
    return take_word(fitting, placeholder, argument) ||
           error_set(&fitting->error, "expected %s, not \"%.40s\"", placeholder->expected, word);
}

bool fitting_take(Fitting *fitting, const char *placeholder)
{
    for (size_t i = 0; i < COUNT_OF(PLACEHOLDERS); i++) {
        if (strcmp(PLACEHOLDERS[i].name, placeholder) != 0)
            continue;
        ARRAY_PUSH(fitting->arguments, (Argument){0});
        Argument *argument = &fitting->arguments.items[fitting->arguments.count - 1];
        bool parsed = parse_argument(fitting, &PLACEHOLDERS[i], argument);
        argument->type = PLACEHOLDERS[i].type;
        return parsed;
    }
    return fitting->take_other(fitting, placeholder);
}

static bool take_literal(Fitting *fitting, char *part)
{
    Words *words = &fitting->words;
    for (char *rest = part; words->left && rest;) {
        const char *literal = strsep(&rest, "|");
        if (fitting->in_query ? text_equal_loosely(*words->next, literal)
                              : strcasecmp(*words->next, literal) == 0) {
            words_take(words);
            return true;
        }
    }
    return error_set(&fitting->error, "expected `%s`", part);
}

static bool fit_part(Fitting *fitting, char *part)
{
    if (part[0] != '<')
        return take_literal(fitting, part);
    char *suffix = part + strcspn(part, "?*");
    char mark = *suffix;
    *suffix = '\0';
    if (mark == '\0' || (mark == '?' && fitting->words.left))
        return fitting_take(fitting, part);
    while (fitting->words.left)
        if (!fitting_take(fitting, part))
            return false;
    return true;
}

static bool fit_pattern(Fitting *fitting, const char *pattern)
{
    for (const char *rest = pattern; *rest; rest += *rest == ',') {
        char part[64] = {0};
        size_t length = strcspn(rest, ",");
        memcpy(part, rest, length);
        rest += length;
        if (!fit_part(fitting, part))
            return false;
    }
    return fitting->words.left == 0 ||
           error_set(&fitting->error, "\"%.40s\" is one argument too many", *fitting->words.next);
}

bool fitting_fit(Fitting *fitting, Words words, const char *pattern)
{
    fitting->words = words;
    fitting->arguments.count = 0;
    fitting->misnamed = false;
    bool fits = fit_pattern(fitting, pattern);
    fitting->misnamed &= fits;
    return fits && !fitting->misnamed;
}
