#include "server/net/replica.h"

#include <string.h>

enum {
    MAX_SPARE_BYTES = 1024 * 1024,
    CAPACITY_STEP = 16,        /* so that a copy still serves when a few more entities wake */
    QUIET_REPEATS = 6,         /* enough for one of them to get through */
    LONGEST_QUIET_FRAMES = 27, /* under the half second of silence after which a client pings */
};

static size_t copy_size(size_t capacity)
{
    return sizeof(RowCopy) + capacity * sizeof(EntityRow);
}

static RowCopy *take_spare(RowPool *pool)
{
    RowCopy *copy = pool->spare;
    if (copy) {
        pool->spare = copy->next_spare;
        pool->spare_bytes -= copy_size(copy->capacity);
    }
    return copy;
}

/* A copy with one reference. */
static RowCopy *copy_rows(RowPool *pool, const EntityRow *rows, size_t count)
{
    RowCopy *copy = take_spare(pool);
    if (!copy || copy->capacity < count) {
        free(copy);
        size_t capacity = (count / CAPACITY_STEP + 1) * CAPACITY_STEP;
        copy = memory_alloc(1, copy_size(capacity));
        copy->capacity = capacity;
    }
    copy->references = 1;
    copy->count = count;
    if (count > 0)
        memcpy(copy->rows, rows, count * sizeof(*rows));
    pool->in_use++;
    return copy;
}

static void release_rows(RowPool *pool, RowCopy *copy)
{
    if (--copy->references > 0)
        return;
    pool->in_use--;
    size_t size = copy_size(copy->capacity);
    if (pool->spare_bytes + size > MAX_SPARE_BYTES) {
        free(copy);
        return;
    }
    copy->next_spare = pool->spare;
    pool->spare = copy;
    pool->spare_bytes += size;
}

/* Moving the rest to the front, unlike a ring, keeps to the same few cache lines. */
static void forget_oldest(Replica *replica, Replicator *replicator, size_t count)
{
    if (count == 0)
        return;
    SentView *sent = replica->sent.items;
    for (size_t i = 0; i < count; i++)
        release_rows(&replicator->pool, sent[i].rows);
    replica->sent.count -= count;
    memmove(sent, sent + count, replica->sent.count * sizeof *sent);
    replica->has_base = false;
}

static void forget_earlier(Replica *replica, Replicator *replicator)
{
    if (replica->earlier.rows)
        release_rows(&replicator->pool, replica->earlier.rows);
    replica->earlier.rows = NULL;
}

static void keep_base_as_earlier(Replica *replica, Replicator *replicator)
{
    forget_earlier(replica, replicator);
    replica->earlier = replica->sent.items[0];
    replica->earlier.rows->references++;
    replica->since_earlier = replica->sent.count;
}

void replica_acknowledge(Replica *replica, Replicator *replicator, int64_t frame)
{
    size_t index = 0;
    while (index < replica->sent.count && replica->sent.items[index].frame != frame)
        index++;
    bool kept = index < replica->sent.count;
    if (!kept)
        forget_earlier(replica, replicator);
    else if (index > 0 && replica->lean && replica->has_base)
        keep_base_as_earlier(replica, replicator);
    if (kept)
        forget_oldest(replica, replicator, index);
    replica->has_base = kept;
}

/* Forgets what the client may no longer hold by the time that `frame` reaches it. */
static void forget_expired(Replica *replica, Replicator *replicator, int64_t frame)
{
    int64_t expired = frame - (int64_t)SNAPSHOT_HISTORY * FRAMES_PER_SNAPSHOT;
    size_t count = replica->sent.count == SNAPSHOT_HISTORY ? 1 : 0;
    while (count < replica->sent.count && replica->sent.items[count].frame <= expired)
        count++;
    forget_oldest(replica, replicator, count);
    if (replica->since_earlier >= SNAPSHOT_HISTORY)
        forget_earlier(replica, replicator);
}

static RowCopy *share_rows(Replicator *replicator, const View *view)
{
    RowCopy *copy = NULL;
    ARRAY_EACH (BatchCopy, made, replicator->batch)
        if (made->source == view->rows && made->copy->count == view->row_count)
            copy = made->copy;
    if (!copy) {
        copy = copy_rows(&replicator->pool, view->rows, view->row_count);
        ARRAY_PUSH(replicator->batch, (BatchCopy){view->rows, copy});
    }
    copy->references++;
    return copy;
}

static size_t encode(Replicator *replicator, const View *view, const View *base)
{
    replicator->encoded.count = 0;
    snapshot_encode(&replicator->encoded, view, base);
    return replicator->encoded.count;
}

static View view_of(const SentView *sent)
{
    return (View){sent->frame, sent->self, sent->rows->rows, sent->rows->count};
}

static size_t encode_lean(const Replica *replica, Replicator *replicator, const View *view,
                          const View *base)
{
    View earlier;
    Bases bases = {.base = base};
    if (replica->earlier.rows) {
        earlier = view_of(&replica->earlier);
        bases.earlier = &earlier;
    }
    replicator->encoded.count = 0;
    lean_encode(&replicator->encoded, view, bases, replica->withheld, &replicator->lean_rows);
    return replicator->encoded.count;
}

/* Encodes as much of the view as fits, and returns a copy of the rows that did. Only a usual
 * snapshot is ever thinned. */
static RowCopy *encode_within(Replica *replica, Replicator *replicator, const View *view,
                              const View *base, size_t budget)
{
    bool may_fit = view->row_count <= budget;
    if (may_fit && (replica->lean ? encode_lean(replica, replicator, view, base)
                                  : encode(replicator, view, base)) <= budget)
        return share_rows(replicator, view);

    View thinned = crowd_thin(&replicator->crowd, &replica->owed, view, base, budget);
    encode(replicator, &thinned, base);
    return copy_rows(&replicator->pool, thinned.rows, thinned.row_count);
}

Slice replica_encode(Replica *replica, Replicator *replicator, const View *view, size_t budget)
{
    if (view->frame <= replica->newest_frame)
        return (Slice){0};
    replica->newest_frame = view->frame;
    forget_expired(replica, replicator, view->frame);

    View base;
    if (replica->has_base)
        base = view_of(&replica->sent.items[0]);
    RowCopy *rows =
        encode_within(replica, replicator, view, replica->has_base ? &base : NULL, budget);
    ARRAY_PUSH(replica->sent, (SentView){view->frame, rows, view->self});
    replica->since_earlier++;
    replica->withheld = 0;
    return (Slice){replicator->encoded.items, replicator->encoded.count};
}

static bool is_repeat(const SentView *sent, const View *view)
{
    return memcmp(&sent->self, &view->self, sizeof view->self) == 0 &&
           sent->rows->count == view->row_count &&
           (view->row_count == 0 ||
            memcmp(sent->rows->rows, view->rows, view->row_count * sizeof *view->rows) == 0);
}

/* A client needs two snapshots from after a sudden change to coast on, so it is sent three. */
static bool can_coast(Replica *replica, const SentView last_two[2], const View *view)
{
    View earlier = view_of(&last_two[0]);
    View last = view_of(&last_two[1]);
    if (!lean_coasts_to(view, (Bases){&last, &earlier})) {
        if (view->frame - last.frame == FRAMES_PER_SNAPSHOT && replica->unsettled == 0)
            replica->unsettled = 1;
        return false;
    }
    if (replica->unsettled == 0)
        return true;
    replica->unsettled--;
    return false;
}

void replica_note_event(Replica *replica)
{
    replica->unsettled = 2;
}

bool replica_withholds(Replica *replica, const View *view, bool resting)
{
    size_t count = replica->sent.count;
    bool spared = false;
    if (!resting || count == 0 || !is_repeat(&replica->sent.items[count - 1], view)) {
        replica->repeats = 0;
        spared = resting && count >= 2 && can_coast(replica, &replica->sent.items[count - 2], view);
    } else if (replica->repeats < QUIET_REPEATS) {
        replica->repeats++;
    } else {
        spared = view->frame - replica->newest_frame < LONGEST_QUIET_FRAMES;
    }
    replica->withheld += spared;
    return spared;
}

void replica_free(Replica *replica, Replicator *replicator)
{
    forget_earlier(replica, replicator);
    forget_oldest(replica, replicator, replica->sent.count);
    ARRAY_FREE(replica->sent);
    ARRAY_FREE(replica->owed);
}

void replicator_end_batch(Replicator *replicator)
{
    ARRAY_EACH (BatchCopy, made, replicator->batch)
        release_rows(&replicator->pool, made->copy);
    replicator->batch.count = 0;
    replicator->lean_rows.of = (struct LeanSources){0};
}

void replicator_free(Replicator *replicator)
{
    replicator_end_batch(replicator);
    ARRAY_FREE(replicator->batch);
    ARRAY_FREE(replicator->encoded);
    ARRAY_FREE(replicator->lean_rows.bytes);
    crowd_free(&replicator->crowd);
    while (replicator->pool.spare)
        free(take_spare(&replicator->pool));
}
