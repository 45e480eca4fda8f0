/* The built-in art: the files of deploy/art, compiled in. */
#pragma once

#include "server/content/art/art.h"
#include "server/content/diagnostics.h"

typedef struct Pack {
    Art art;
    Diagnostics faults; /* a test holds these to none */
    Arena arena;
} Pack;

/* It is read and hashed at the first call, from any thread, and lasts as long as the process. */
const Pack *art_pack(void);
