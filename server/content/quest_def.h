/* The entries of a world's quest log. Their queries read only what the party has saved. */
#pragma once

#include "server/content/script/language.h"

typedef struct QuestStep {
    Query when;
    const char *text;
} QuestStep;

typedef struct QuestDef {
    const char *id, *title;
    const char *text, *done_text; /* before any step, and at the end; either may be NULL */
    Query when, done;
    LIST(QuestStep) steps; /* the last that holds gives the text */
} QuestDef;

typedef LIST(QuestDef) Quests;
