#include "server/sim/vocabulary.h"

#include "server/sim/features.h"
#include "server/sim/script/commands.h"

Vocabulary rules_vocabulary(void)
{
    Vocabulary vocabulary = {&PLAIN_TEXT,
                             .commands = {TEXT_COMMANDS, FLOW_COMMANDS, STATE_COMMANDS},
                             .terms = {SCRIPT_TERMS}};
    const CommandForm **commands = vocabulary.commands;
    const TermForm **terms = vocabulary.terms;
    for (const Feature *const *feature = features_all()->all; *feature; feature++) {
        while (*commands)
            commands++;
        while (*terms)
            terms++;
        *commands = (*feature)->commands;
        *terms = (*feature)->terms;
    }
    return vocabulary;
}

World *world_load(const char *folder, Diagnostics *diagnostics)
{
    return world_read(folder, rules_vocabulary(), diagnostics);
}
