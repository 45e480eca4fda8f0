/* Chooses the rows to send when a map has more awake entities than one datagram holds.
 *
 * Players go first, starting with the viewer. Every other row gains urgency with each snapshot
 * that leaves it out, faster the nearer it is, so near rows are sent often and all in their turn.
 */
#pragma once

#include "protocol/wire/snapshot.h"

typedef struct RowUrgency {
    int32_t id;
    uint32_t urgency;
} RowUrgency;

/* What one viewer is owed, in rising order of id. All zeroes is nothing. */
typedef ARRAY(RowUrgency) Urgencies;

/* Working memory, which serves any number of viewers in turn. All zeroes is a new one. */
typedef struct Crowd {
    Urgencies updated;
    ARRAY(uint64_t) heap;
    ARRAY(EntityRow) chosen;
} Crowd;

/* `view` with only as many rows as encode against `base` in `budget` bytes. They last until the
 * next call. */
View crowd_thin(Crowd *crowd, Urgencies *owed, const View *view, const View *base, size_t budget);

void crowd_free(Crowd *crowd);
