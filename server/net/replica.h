/* What each client has been sent, so that its next snapshot can be a delta from what it has. */
#pragma once

#include "protocol/wire/lean.h"
#include "server/net/crowd.h"

/* An unchanging copy of a view's rows, shared by all who were sent them and then recycled. */
typedef struct RowCopy {
    struct RowCopy *next_spare;
    size_t references, count, capacity;
    EntityRow rows[];
} RowCopy;

typedef struct RowPool {
    RowCopy *spare;
    size_t spare_bytes, in_use;
} RowPool;

typedef struct BatchCopy {
    const EntityRow *source;
    RowCopy *copy;
} BatchCopy;

/* What all of a server's replicas share. All zeroes is a new one. */
typedef struct Replicator {
    RowPool pool;
    Crowd crowd;
    Bytes encoded;
    ARRAY(BatchCopy) batch;
    LeanRows lean_rows;
} Replicator;

typedef struct SentView {
    int64_t frame;
    RowCopy *rows;
    SelfState self;
} SentView;

/* One client's. All zeroes is a new one. */
typedef struct Replica {
    int64_t newest_frame;
    bool has_base;        /* the oldest of `sent` is the one acknowledged */
    ARRAY(SentView) sent; /* oldest first: a round trip's worth, and at most SNAPSHOT_HISTORY */
    bool lean;            /* the client has asked for lean snapshots */
    int repeats;   /* views on end that were the same as the last one sent, up to QUIET_REPEATS */
    int withheld;  /* since that one */
    int unsettled; /* views to send yet, although the client might coast to them */
    size_t since_earlier; /* snapshots sent, from `earlier` on */
    SentView earlier;     /* a lean client's base before this one, if it has `rows` */
    Urgencies owed;
} Replica;

/* Makes that frame the base. One that is not kept, such as 0, makes snapshots whole. */
void replica_acknowledge(Replica *replica, Replicator *replicator, int64_t frame);

/* Encodes `view` in at most `budget` bytes, which last until the next call, and keeps it as sent.
 * A view no newer than the last gives no bytes, since the client would ignore it. */
Slice replica_encode(Replica *replica, Replicator *replicator, const View *view, size_t budget);

/* Whether a resting client can do without `view`, since it has been sent the same several times, or
 * gets near enough by coasting. */
bool replica_withholds(Replica *replica, const View *view, bool resting);

/* An event that describes an entity ends its coast, and it takes snapshots to start another. */
void replica_note_event(Replica *replica);

void replica_free(Replica *replica, Replicator *replicator);

/* Views with the same `rows` pointer share one copy until this is called. Call it before the rows
 * change. */
void replicator_end_batch(Replicator *replicator);

/* Its replicas must have been freed. */
void replicator_free(Replicator *replicator);
