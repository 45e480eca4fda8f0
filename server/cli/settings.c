#include "server/cli/settings.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "persistence/database.h"
#include "server/content/source.h"

bool settings_read_environment(const Option *options, bool *given, Error *error)
{
    for (size_t i = 0; options[i].name; i++) {
        char variable[96];
        snprintf(variable, sizeof variable, "SPRINGBERRY_%s", options[i].name);
        for (char *c = variable; *c; c++)
            *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
        const char *value = getenv(variable);
        if (given[i] || options[i].not_a_setting || !value || !*value)
            continue;
        if (!option_set(&options[i], variable, value, error))
            return false;
        given[i] = true;
    }
    return true;
}

typedef struct ConfigFile {
    const char *path;
    const Option *options;
    bool *given;
    int *set_on_line; /* by option */
    Arena *arena;
} ConfigFile;

/* No-break spaces count, since they come along with an example copied from a page. */
static size_t space_length(const char *text)
{
    return isspace((unsigned char)*text) ? 1 : strncmp(text, "\u00A0", 2) == 0 ? 2 : 0;
}

static char *trim(char *text)
{
    while (space_length(text))
        text += space_length(text);
    char *end = text;
    for (char *at = text; *at;) {
        size_t space = space_length(at);
        at += space ? space : 1;
        end = space ? end : at;
    }
    *end = '\0';
    return text;
}

/* A value is quoted, or ends at a # or ; that follows a space. NULL if a quote is left open. */
static char *unquote(char *value)
{
    if (*value == '"' || *value == '\'') {
        char *end = strchr(value + 1, *value);
        if (!end || !strchr("#;", *trim(end + 1)))
            return NULL;
        *end = '\0';
        return value + 1;
    }
    for (char *mark = value; (mark = strpbrk(mark, "#;")); mark++)
        if (mark > value && isspace((unsigned char)mark[-1]))
            *mark = '\0';
    return trim(value);
}

/* A file means the same wherever the server is started from. */
static const char *beside_file(const ConfigFile *file, const char *path)
{
    const char *slash = strrchr(file->path, '/');
    if (!slash || path[0] == '/' || path[0] == '\0' || database_is_url(path))
        return path;
    return arena_format(file->arena, "%.*s/%s", (int)(slash - file->path), file->path, path);
}

/* Checks a value that a flag or the environment has overridden, without keeping it. */
static bool check_only(Option option, const char *key, const char *value, Error *error)
{
    const char *text = NULL;
    int number = 0;
    bool flag = false;
    option.text = option.text ? &text : NULL;
    option.number = option.number ? &number : NULL;
    option.flag = option.flag ? &flag : NULL;
    return option_set(&option, key, value, error);
}

static bool read_line(ConfigFile *file, char *line, int number, Error *error)
{
    line = trim(line);
    if (strchr("#;[", line[0]) || strncmp(line, "//", 2) == 0)
        return true;
    char *separator = strpbrk(line, "=:");
    if (!separator)
        return error_set(error, "expected KEY = VALUE");
    *separator = '\0';
    const char *key = trim(line);
    const Option *option = option_named(file->options, key, error);
    if (!option)
        return false;
    if (option->not_a_setting)
        return error_set(error, "%s is not a setting; give it as the flag --%s", key, option->name);
    size_t index = (size_t)(option - file->options);
    if (file->set_on_line[index])
        return error_set(error, "%s is already set on line %d", key, file->set_on_line[index]);
    file->set_on_line[index] = number;

    const char *value = unquote(trim(separator + 1));
    if (!value)
        return error_set(error, "the quotes around the value of %s do not match", key);
    if (file->given[index])
        return check_only(*option, key, value, error);
    file->given[index] = true;
    return option_set(option, key, option->path ? beside_file(file, value) : value, error);
}

bool settings_read_file(const char *path, const Option *options, bool *given, Arena *arena,
                        Error *error)
{
    Diagnostics diagnostics = {0};
    Source source;
    bool readable = source_read(&source, (Origin){&diagnostics, path, ""}, arena);
    if (!readable) {
        const Diagnostic *fault = &diagnostics.list.items[0];
        error_set(error, "%s: %s%s%s", path, fault->place, *fault->place ? ": " : "", fault->cause);
    }
    diagnostics_free(&diagnostics);

    ConfigFile file = {path, options, given, ARENA_ARRAY(arena, int, options_count(options)),
                       arena};
    char *rest = readable ? arena_text(arena, source.text) : NULL;
    const char *line_end = rest && strchr(rest, '\n') ? "\n" : "\r";
    for (int number = 1; rest; number++)
        if (!read_line(&file, strsep(&rest, line_end), number, error))
            return error_set(error, "%s: line %d: %s", path, number, error->message);
    return readable;
}
