/* Commands that share a bar, where the bars still pair up: the middle one becomes text. */
#include <string.h>

#include "server/prove/lint/linter.h"

/* A lone word may be one that the commands around it colour, or go on with. */
static bool may_be_prose(const Op *text)
{
    return !strchr(text->source, ',') &&
           ((text[-1].form->does & (DOES_STYLE | DOES_SHOW)) ||
            (text[1].form->does & (DOES_STYLE | DOES_SHOW | DOES_WAIT)));
}

static bool reads_as_a_command(const Linter *linter, const char *text)
{
    if (*text < 'a' || *text > 'z' || strchr(text, ' '))
        return false;
    Arena arena = {0};
    Script script;
    bool parses = script_parse(&linter->world->vocabulary, arena_format(&arena, "|%s|", text),
                               &arena, &script, (ScriptFaults){0});
    arena_free(&arena);
    return parses;
}

void lint_bars(Linter *linter)
{
    ARRAY_EACH (const Site, site, linter->sites) {
        for (size_t i = 1; i + 1 < site->script.count; i++) {
            const Op *op = &site->script.items[i];
            if (op->form == linter->world->vocabulary.text && !may_be_prose(op) &&
                reads_as_a_command(linter, op->source))
                report_finding(site->origin, FINDING_MISSING_BAR,
                               "\"%s\" is shown as text, since each command needs two bars of its "
                               "own; write %s|%s|%s",
                               op->source, op[-1].source, op->source, op[1].source);
        }
    }
}
