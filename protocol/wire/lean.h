/* Lean snapshots, for clients that ask: the numbers of a usual snapshot, but as differences from a
 * forecast, which leaves most of them small enough for half a byte. */
#pragma once

#include "protocol/wire/snapshot.h"

enum {
    /* On a command of a client that has been sent a lean snapshot: empty ones follow, unsent. */
    BUTTON_REST = 1 << 7,
    LONGEST_FORECAST = SNAPSHOT_HISTORY * FRAMES_PER_SNAPSHOT, /* as an age or a span, in frames */
};

/* What a lean snapshot builds on. */
typedef struct Bases {
    const View *base;    /* NULL gives a whole snapshot */
    const View *earlier; /* with the base, it shows how things move; or NULL */
} Bases;

/* Appends `view`. `withheld` counts the snapshots since the last, unsent for being the same. */
void lean_encode(Bytes *out, const View *view, Bases bases, int withheld);
