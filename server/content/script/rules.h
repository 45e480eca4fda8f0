/* The `rules` of a map or of world.json. docs/make/coop.md describes them. */
#pragma once

#include "server/content/script/trigger.h"

typedef struct RuleDef {
    const char *id; /* what the save and the log call it */
    Trigger trigger;
    unsigned reads; /* the FactKinds of its `when` */
    bool once;
} RuleDef;

typedef LIST(RuleDef) Rules;
