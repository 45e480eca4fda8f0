/* Lean snapshots, for clients that ask: the numbers of a usual snapshot, but as differences from a
 * forecast, which leaves most of them small enough for half a byte. */
#pragma once

#include "protocol/wire/snapshot.h"

enum {
    /* On a command of a client that has been sent a lean snapshot: empty ones follow, unsent. */
    BUTTON_REST = 1 << 7,
    LONGEST_FORECAST = SNAPSHOT_HISTORY * FRAMES_PER_SNAPSHOT, /* as an age or a span, in frames */
};

/* A resting client lets what was moving *coast*: go on as between its last two snapshots. */
enum { LONGEST_COAST = 4 * FRAMES_PER_SNAPSHOT };

/* What a lean snapshot builds on. */
typedef struct Bases {
    const View *base;    /* NULL gives a whole snapshot */
    const View *earlier; /* with the base, it shows how things move; or NULL */
} Bases;

/* The rows that were encoded last. The players on one map mostly need the same, and then they are
 * encoded once. Rows are known by their address, so zero `of` before any of them change. */
typedef struct LeanRows {
    struct LeanSources {
        const EntityRow *rows, *base, *earlier;
        size_t count;
        int64_t age, span;
    } of;
    Bytes bytes;
    size_t nibbles;
} LeanRows;

/* Appends `view`. `withheld` counts the snapshots since the last, which were not sent.
 * `shared` may be NULL. */
void lean_encode(Bytes *out, const View *view, Bases bases, int withheld, LeanRows *shared);

/* Whether coasting on from the last two views that were sent comes near enough to `view`.
 * What did not move between them must be exactly as it was. */
bool lean_coasts_to(const View *view, Bases sent);
