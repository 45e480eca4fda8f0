/* The 18 lines of a Bug Fables save. All are checked, and what a session can hold is kept. */
#pragma once

#include <stdint.h>

#include "base/file.h"
#include "base/shape.h"

enum {
    BUGFABLES_FLAGS = 750,
    BUGFABLES_REGIONAL_FLAGS = 100,
    BUGFABLES_BERRIES = 50,
    BUGFABLES_FLAGVARS = 70,
    BUGFABLES_FLAGSTRINGS = 15,
};

typedef LIST(int32_t) BugFablesIds;

typedef struct BugFablesSave {
    const char *file_name; /* as the player typed it; empty in a demo save */
    double position[3];
    int32_t money, area;
    BugFablesIds bag, key_items, storage, medals;
    bool flags[BUGFABLES_FLAGS];
    bool regional_flags[BUGFABLES_REGIONAL_FLAGS];
    bool berries[BUGFABLES_BERRIES];
    int32_t flagvars[BUGFABLES_FLAGVARS];
    const char *flagstrings[BUGFABLES_FLAGSTRINGS];
} BugFablesSave;

/* The error names the line and the field, both counted from 1, and may quote the file. */
bool bugfables_parse(FileBytes text, Arena *arena, BugFablesSave *save, Error *error);
