#include "server/content/script/joining.h"

#include <stdio.h>
#include <string.h>

enum { MAX_NAME = 32 };

static bool starts_a_line(const char *command)
{
    static const char *const NAMES[] = {"next", "blank", "line", "halfline"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (text_equal_loosely(command, NAMES[i]))
            return true;
    return false;
}

static bool shows_text(const Vocabulary *vocabulary, const char *command, size_t arguments)
{
    EACH_FORM (CommandForm, form, vocabulary->commands)
        if ((form->does & (DOES_SHOW | DOES_CALL)) && text_equal_loosely(command, form->name))
            return !text_equal(form->name, "var") || arguments == 1; /* with two, it sets */
    return false;
}

/* Chinese and Japanese, from U+3000 to U+9FFF and in full-width forms, are written unspaced. */
static bool is_unspaced(unsigned char lead)
{
    return (lead >= 0xE3 && lead <= 0xE9) || lead == 0xEF;
}

static void add_words(Joiner *joiner, const char *words, size_t length)
{
    bool attaches = strchr(" \t\n.,;:!?)", *words) || is_unspaced((unsigned char)*words);
    bool spaced = joiner->after_break && joiner->after_word && !attaches;
    text_append_format(&joiner->source, "%s%.*s", spaced ? " " : "", (int)length, words);
    const char *last = words + length - 1;
    while (last > words && (*last & 0xC0) == 0x80)
        last--;
    joiner->after_word = !strchr(" \t\n", *last) && !is_unspaced((unsigned char)*last);
    joiner->after_break = false;
}

/* Once its closing bar is next. */
static void end_command(Joiner *joiner, const Vocabulary *vocabulary)
{
    const char *command = text_of(&joiner->source) + joiner->command;
    char name[MAX_NAME];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(command, ","), command);
    size_t arguments = 0;
    for (const char *c = command; *c; c++)
        arguments += *c == ',';
    if (starts_a_line(name)) {
        joiner->after_word = false;
    } else if (shows_text(vocabulary, name, arguments)) {
        if (joiner->after_break && joiner->after_word) {
            text_append(&joiner->source, " ");
            char *bar = joiner->source.items + joiner->command - 1;
            memmove(bar + 1, bar, joiner->source.count - joiner->command);
            *bar = ' ';
        }
        joiner->after_word = true;
        joiner->after_break = false;
    }
    joiner->command = 0;
}

void joiner_add(Joiner *joiner, const Vocabulary *vocabulary, const char *text)
{
    while (*text) {
        size_t length = strcspn(text, "|");
        if (joiner->command)
            text_append_format(&joiner->source, "%.*s", (int)length, text);
        else if (length)
            add_words(joiner, text, length);
        text += length;
        if (!*text++)
            break;
        bool opens = !joiner->command;
        if (!opens)
            end_command(joiner, vocabulary);
        text_append(&joiner->source, "|");
        joiner->command = opens ? joiner->source.count : 0;
    }
    joiner->after_break |= !joiner->command;
}
