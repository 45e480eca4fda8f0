#include "server/net/replica.h"

static SentView *sent_at(Replica *replica, size_t index)
{
    return &replica->sent[(replica->oldest + index) % SNAPSHOT_HISTORY];
}

static void forget_oldest(Replica *replica, Replicator *replicator)
{
    row_pool_release(&replicator->pool, sent_at(replica, 0)->rows);
    replica->oldest = (replica->oldest + 1) % SNAPSHOT_HISTORY;
    replica->count--;
    replica->has_base = false;
}

void replica_acknowledge(Replica *replica, Replicator *replicator, int64_t frame)
{
    size_t index = 0;
    while (index < replica->count && sent_at(replica, index)->frame != frame)
        index++;
    bool kept = index < replica->count;
    for (; kept && index > 0; index--)
        forget_oldest(replica, replicator);
    replica->has_base = kept;
}

/* Forgets what the client may no longer hold by the time that `frame` reaches it. */
static void forget_expired(Replica *replica, Replicator *replicator, int64_t frame)
{
    int64_t expired = frame - (int64_t)SNAPSHOT_HISTORY * FRAMES_PER_SNAPSHOT;
    while (replica->count == SNAPSHOT_HISTORY ||
           (replica->count > 0 && sent_at(replica, 0)->frame <= expired))
        forget_oldest(replica, replicator);
}

static RowCopy *share_rows(Replicator *replicator, const View *view)
{
    ARRAY_EACH (BatchCopy, made, replicator->batch) {
        if (made->source == view->rows && made->copy->count == view->row_count)
            return row_copy_share(made->copy);
    }
    RowCopy *copy = row_pool_copy(&replicator->pool, view->rows, view->row_count);
    ARRAY_PUSH(replicator->batch, (BatchCopy){view->rows, copy});
    return row_copy_share(copy);
}

static size_t encode(Replicator *replicator, const View *view, const View *base)
{
    replicator->encoded.count = 0;
    snapshot_encode(&replicator->encoded, view, base);
    return replicator->encoded.count;
}

/* Encodes as much of the view as fits, and returns a copy of the rows that did. */
static RowCopy *encode_within(Replica *replica, Replicator *replicator, const View *view,
                              const View *base, size_t budget)
{
    bool may_fit = view->row_count <= budget;
    if (may_fit && encode(replicator, view, base) <= budget)
        return share_rows(replicator, view);

    View thinned = crowd_thin(&replicator->crowd, &replica->owed, view, base, budget);
    encode(replicator, &thinned, base);
    return row_pool_copy(&replicator->pool, thinned.rows, thinned.row_count);
}

Slice replica_encode(Replica *replica, Replicator *replicator, const View *view, size_t budget)
{
    if (view->frame <= replica->newest_frame)
        return (Slice){0};
    replica->newest_frame = view->frame;
    forget_expired(replica, replicator, view->frame);

    View base;
    if (replica->has_base) {
        const SentView *sent = sent_at(replica, 0);
        base = (View){sent->frame, sent->self, sent->rows->rows, sent->rows->count};
    }
    RowCopy *rows =
        encode_within(replica, replicator, view, replica->has_base ? &base : NULL, budget);
    *sent_at(replica, replica->count++) = (SentView){view->frame, rows, view->self};
    return (Slice){replicator->encoded.items, replicator->encoded.count};
}

void replica_free(Replica *replica, Replicator *replicator)
{
    while (replica->count > 0)
        forget_oldest(replica, replicator);
    ARRAY_FREE(replica->owed);
}

void replicator_end_batch(Replicator *replicator)
{
    ARRAY_EACH (BatchCopy, made, replicator->batch)
        row_pool_release(&replicator->pool, made->copy);
    replicator->batch.count = 0;
}

void replicator_free(Replicator *replicator)
{
    replicator_end_batch(replicator);
    ARRAY_FREE(replicator->batch);
    ARRAY_FREE(replicator->encoded);
    crowd_free(&replicator->crowd);
    row_pool_free(&replicator->pool);
}
