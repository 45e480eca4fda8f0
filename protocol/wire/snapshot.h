/* Snapshots: a View as its differences from an earlier one, the base.
 *
 * A snapshot lists every row of its view, so it stands alone: a row that the base lacks differs
 * from zeroes, and a row that is not listed is simply not in this view. */
#pragma once

#include "protocol/model/view.h"
#include "protocol/wire/message.h"

enum {
    FRAMES_PER_SNAPSHOT = 3,
    SNAPSHOT_HISTORY = 32, /* a base is fewer than this many snapshots old */
};

/* Appends `view`. A NULL base gives a whole snapshot. */
void snapshot_encode(Bytes *out, const View *view, const View *base);

/* The most bytes that a snapshot takes besides its rows. */
size_t snapshot_overhead(const View *view, const View *base);

/* The most bytes that one row takes, wherever it stands. `base` may be NULL. */
size_t snapshot_row_size(const EntityRow *row, const EntityRow *base);

/* The views that a client has decoded lately. All zeroes is an empty history. */
typedef struct SnapshotHistory {
    struct KeptView {
        View view;
        ARRAY(EntityRow) rows;
    } kept[SNAPSHOT_HISTORY + 1];
    size_t newest;
    bool lean;        /* the newest was: see lean.h */
    int64_t withheld; /* the snapshots just before it that were not sent */
} SnapshotHistory;

/* Decodes either kind of snapshot into the history, and points `view` at it. One that is no newer
 * than the last, or whose base is no longer kept, is ignored. A failure loses no usable base. */
Decoded snapshot_decode(Slice message, SnapshotHistory *history, const View **view, Error *error);

void snapshot_history_free(SnapshotHistory *history);
