#include "server/cli/options.h"
#include "persistence/database.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "server/cli/commands.h"
#include "server/cli/settings.h"

enum { HELP_COLUMN = 24 };

typedef ARRAY(const char *) Names;

static bool asks_help(const char *word)
{
    return text_equal(word, "--help") || text_equal(word, "-h");
}

static void print_version(void)
{
    puts("springberry " SPRINGBERRY_VERSION);
}

int command_fail(const char *command, const Error *error)
{
    TextBuffer safe = {0};
    text_append_printable(&safe, error->message);
    fprintf(stderr, "%s: %s\n", command, text_of(&safe));
    ARRAY_FREE(safe);
    return EXIT_FAILURE;
}

Error options_hide_url(const Error *error)
{
    Error shown = *error;
    for (const char *at = error->message; *at; at++)
        if (database_is_url(at)) {
            error_set(&shown, "%.*spostgresql://...'", (int)(at - error->message), error->message);
            break;
        }
    return shown;
}

int options_complain(const char *command, const Error *error)
{
    Error shown = options_hide_url(error);
    command_fail(command, &shown);
    fprintf(stderr, "Try '%s --help'.\n", command);
    return EXIT_USAGE;
}

/* Reports that `word` is not among `known`, which it frees. */
static bool unknown(const char *kind, const char *dashes, const char *word, Names known,
                    Error *error)
{
    ARRAY_PUSH(known, NULL);
    const char *nearest = text_nearest(known.items, word + strspn(word, "-"));
    ARRAY_FREE(known);
    if (!nearest)
        return error_set(error, "unknown %s '%s'", kind, word);
    return error_set(error, "unknown %s '%s'; did you mean '%s%s'?", kind, word, dashes, nearest);
}

/* Starts a row of the help, and leaves the cursor in its second column. */
static void print_label(const char *dashes, const char *name, const char *value)
{
    int width = printf("  %s%s %s", dashes, name, value ? value : "");
    printf("%*s", width < HELP_COLUMN ? HELP_COLUMN - width : 2, "");
}

static TextBuffer list_choices(const Option *option)
{
    TextBuffer list = {0};
    for (const char *const *choice = option->choices; *choice; choice++) {
        if (choice != option->choices)
            text_append(&list, choice[1] ? ", " : " or ");
        text_append(&list, *choice);
    }
    return list;
}

static void print_option(const Option *option)
{
    print_label("--", option->name, option->value);
    fputs(option->help, stdout);
    if (option->choices) {
        TextBuffer list = list_choices(option);
        printf(": %s", text_of(&list));
        ARRAY_FREE(list);
    }
    if (option->required)
        fputs(" (required)", stdout);
    else if (option->choices)
        printf(" (default %s)", option->choices[*option->number]);
    else if (option->text && *option->text)
        printf(" (default %s)", *option->text);
    else if (option->number && *option->number >= option->min && *option->number <= option->max)
        printf(" (default %d)", *option->number);
    putchar('\n');
}

static void print_common_options(void)
{
    print_option(&(Option){.name = "help", .help = "Show this help"});
    print_option(&(Option){.name = "version", .help = "Show the version"});
}

static void print_usage(const Usage *usage)
{
    printf("Usage: %s", usage->command);
    for (const Option *option = usage->options; option && option->name; option++)
        if (option->required)
            printf(" --%s %s", option->name, option->value);
    printf(" [options]%s%s\n\n%s\n\nOptions:\n", usage->arguments ? " " : "",
           usage->arguments ? usage->arguments : "", usage->summary);
    for (const Option *option = usage->options; option && option->name; option++)
        print_option(option);
    print_common_options();
}

/* Answers --help or --version wherever it stands, before any value has replaced a default. */
static bool answer_enquiry(const Usage *usage, int argc, char **argv)
{
    for (int i = 1; i < argc && !text_equal(argv[i], "--"); i++) {
        if (asks_help(argv[i])) {
            print_usage(usage);
            return true;
        }
        if (text_equal(argv[i], "--version")) {
            print_version();
            return true;
        }
    }
    return false;
}

static Names names_of(const Option *options)
{
    Names names = {0};
    for (const Option *option = options; option && option->name; option++)
        ARRAY_PUSH(names, option->name);
    return names;
}

/* The option that `word`, which is `--name` or `--name=value`, sets. */
static const Option *find_option(const Usage *usage, const char *word, Error *error)
{
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    for (const Option *option = usage->options; option && option->name; option++)
        if (strncmp(name, "--", 2) == 0 && text_equal(name + 2, option->name))
            return option;

    Names known = names_of(usage->options);
    ARRAY_PUSH(known, "help");
    ARRAY_PUSH(known, "version");
    unknown("option", "--", name, known, error);
    return NULL;
}

size_t options_count(const Option *options)
{
    size_t count = 0;
    while (options && options[count].name)
        count++;
    return count;
}

const Option *option_named(const Option *options, const char *name, Error *error)
{
    for (const Option *option = options; option->name; option++)
        if (text_equal_loosely(name, option->name))
            return option;
    unknown("setting", "", name, names_of(options), error);
    return NULL;
}

static bool set_choice(const Option *option, const char *label, const char *value, Error *error)
{
    *option->number = text_find_loosely(option->choices, value);
    if (*option->number >= 0)
        return true;
    TextBuffer list = list_choices(option);
    error_set(error, "%s must be %s, not '%s'", label, text_of(&list), value);
    ARRAY_FREE(list);
    return false;
}

static bool set_flag(const Option *option, const char *label, const char *value, Error *error)
{
    static const char *const OFF_THEN_ON[] = {"false", "true", "no", "yes", "off",
                                              "on",    "0",    "1",  NULL};
    int index = value ? text_find_loosely(OFF_THEN_ON, value) : 1;
    *option->flag = index % 2 == 1;
    return index >= 0 || error_set(error, "%s must be true or false, not '%s'", label, value);
}

bool option_set(const Option *option, const char *label, const char *value, Error *error)
{
    if (option->flag)
        return set_flag(option, label, value, error);
    if (!value || !*value)
        return error_set(error, "%s needs a value: %s", label, option->value);
    if (option->text) {
        *option->text = value;
        return true;
    }
    if (option->choices)
        return set_choice(option, label, value, error);
    int64_t number;
    if (!text_to_integer(value, option->min, option->max, &number))
        return error_set(error, "%s must be a whole number from %d to %d, not '%s'", label,
                         option->min, option->max, value);
    *option->number = (int)number;
    return true;
}

/* Sets the options, marks them in `given`, and moves the other words to the front of argv. */
static bool read_words(const Usage *usage, int argc, char **argv, bool *given, Arguments *arguments,
                       Error *error)
{
    bool options_ended = false;
    for (int i = 1; i < argc; i++) {
        char *word = argv[i];
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            arguments->items[arguments->count++] = word;
            continue;
        }
        options_ended = text_equal(word, "--");
        if (options_ended)
            continue;

        const Option *option = find_option(usage, word, error);
        if (!option)
            return false;
        const char *value = strchr(word, '=');
        if (value)
            value++;
        else if (!option->flag && i + 1 < argc && strncmp(argv[i + 1], "--", 2) != 0)
            value = argv[++i];
        char label[64];
        snprintf(label, sizeof label, "--%s", option->name);
        if (!option_set(option, label, value, error))
            return false;
        given[option - usage->options] = true;
    }
    return true;
}

static bool read_settings(const Usage *usage, bool *given, Error *error)
{
    if (!usage->settings)
        return true;
    return settings_read_environment(usage->options, given, error) &&
           (!*usage->config ||
            settings_read_file(*usage->config, usage->options, given, usage->settings, error));
}

/* Prints nothing for a setting that is left at its default. Returns the exit status. */
static int show_setting(const Usage *usage, const bool *given)
{
    Error error;
    const Option *option = option_named(usage->options, *usage->shown, &error);
    if (!option)
        return options_complain(usage->command, &error);
    if (!given[option - usage->options])
        return EXIT_SUCCESS;
    if (option->text)
        puts(*option->text);
    else if (option->flag)
        puts(*option->flag ? "true" : "false");
    else if (option->choices)
        puts(option->choices[*option->number]);
    else
        printf("%d\n", *option->number);
    return EXIT_SUCCESS;
}

static int count_character(const char *text, char character)
{
    int count = 0;
    for (; *text; text++)
        count += *text == character;
    return count;
}

static bool check_complete(const Usage *usage, const bool *given, const Arguments *arguments,
                           Error *error)
{
    const char *names = usage->arguments_taken ? NULL : usage->arguments;
    int most = names ? count_character(names, ' ') + 1 : 0;
    if (arguments->count > most)
        return error_set(error, "unexpected argument '%s'", arguments->items[most]);
    for (const Option *option = usage->options; option && option->name; option++)
        if (option->required && !given[option - usage->options])
            return error_set(error, "--%s %s is required", option->name, option->value);
    if (names && arguments->count < most - count_character(names, '['))
        return error_set(error, "missing %s", usage->arguments);
    return true;
}

Arguments options_parse(const Usage *usage, int argc, char **argv)
{
    if (answer_enquiry(usage, argc, argv))
        exit(EXIT_SUCCESS);
    bool *given = NEW_ARRAY(bool, options_count(usage->options) + 1);
    Arguments arguments = {.items = argv + 1};
    Error error;
    bool valid = read_words(usage, argc, argv, given, &arguments, &error) &&
                 read_settings(usage, given, &error);
    if (valid && usage->shown && *usage->shown) {
        int status = show_setting(usage, given);
        free(given);
        exit(status);
    }
    valid = valid && check_complete(usage, given, &arguments, &error);
    free(given);
    if (!valid)
        exit(options_complain(usage->command, &error));
    return arguments;
}

static void print_subcommands(const char *command, const char *summary,
                              const Subcommand *subcommands)
{
    printf("Usage: %s COMMAND [options]\n\n%s\n\nCommands:\n", command, summary);
    for (const Subcommand *subcommand = subcommands; subcommand->name; subcommand++) {
        print_label("", subcommand->name, NULL);
        puts(subcommand->summary);
    }
    puts("\nOptions:");
    print_common_options();
    printf("\n'%s COMMAND --help' describes a command.\n", command);
}

int options_dispatch(const char *command, const char *summary, const Subcommand *subcommands,
                     int argc, char **argv)
{
    const char *word = argc > 1 ? argv[1] : NULL;
    if (text_equal(word, "--version")) {
        print_version();
        return EXIT_SUCCESS;
    }
    if (!word || asks_help(word) || text_equal(word, "help")) {
        print_subcommands(command, summary, subcommands);
        return word ? EXIT_SUCCESS : EXIT_USAGE;
    }
    for (const Subcommand *subcommand = subcommands; subcommand->name; subcommand++)
        if (text_equal(word, subcommand->name))
            return subcommand->run(argc - 1, argv + 1);

    Error error;
    if (word[0] == '-') {
        error_set(&error, "a command must come before '%s'", word);
        return options_complain(command, &error);
    }
    Names known = {0};
    for (const Subcommand *subcommand = subcommands; subcommand->name; subcommand++)
        ARRAY_PUSH(known, subcommand->name);
    unknown("command", "", word, known, &error);
    return options_complain(command, &error);
}
