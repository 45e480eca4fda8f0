/* The files that Bug Fables keeps a save's text in. They are told apart by content, not by name. */
#pragma once

#include "base/file.h"

enum {
    BUGFABLES_MAX_SLOTS = 3,
    BUGFABLES_MAX_FILE_BYTES = 16 << 20, /* the largest real one, the Switch's, is 1 MiB */
};

typedef struct BugFablesFile {
    const char *form; /* "PC", "Switch", "Xbox" or "plain text" */
    int slot_count;
    /* Each slot's text, empty if it is unused. Whatever could not be decoded is left as invalid
     * UTF-8, so that the parser can say where it is. */
    FileBytes slots[BUGFABLES_MAX_SLOTS];
} BugFablesFile;

bool bugfables_unpack(FileBytes bytes, Arena *arena, BugFablesFile *file, Error *error);
