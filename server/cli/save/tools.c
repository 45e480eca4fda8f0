#include "server/cli/save/tools.h"

#include <stdio.h>

#include "base/text.h"
#include "protocol/model/limits.h"
#include "protocol/names/names.h"

int save_fail(const char *command, const Error *error)
{
    TextBuffer message = {0};
    text_append_printable(&message, error->message);
    fprintf(stderr, "%s: %s\n", command, text_of(&message));
    ARRAY_FREE(message);
    return EXIT_FAILURE;
}

bool save_check_name(const char *command, const char *option, const char *name)
{
    if (!name || name_check_new(name, option, &(Error){0}))
        return true;
    fprintf(stderr,
            "%s: --%s must be 1 to %d bytes of printable text, visible and with no space at either "
            "end\n",
            command, option, MAX_NAME_BYTES);
    return false;
}

bool save_take_session(const char *command, const Parsed *parsed, const char **session)
{
    if (parsed->argument_count == 0)
        return true;
    if (*session) {
        fprintf(stderr, "%s: give either --session or NAME, not both\n", command);
        return false;
    }
    *session = parsed->arguments[0];
    return true;
}
