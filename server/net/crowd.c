#include "server/net/crowd.h"

#include <string.h>

enum {
    NEAR_UNITS = 12, /* at this distance a row has half the advantage of one underfoot */
    NEAR_ADVANTAGE = 15,
    PLAYER_URGENCY = 1 << 30, /* more than waiting can earn */
};

/* In rows' own grain. */
static int64_t distance_squared(const EntityRow *row, Vec3 viewer)
{
    int64_t x = (int64_t)row->x - viewer.x / ROW_GRAIN;
    int64_t y = (int64_t)row->y - viewer.y / ROW_GRAIN;
    int64_t z = (int64_t)row->z - viewer.z / ROW_GRAIN;
    return x * x + y * y + z * z;
}

static uint32_t raised_urgency(const EntityRow *row, Vec3 viewer, uint32_t before)
{
    int64_t distance = distance_squared(row, viewer);
    if (row->id <= seat_entity(MAX_SEATS - 1))
        return UINT32_MAX - (uint32_t)clamp_int(distance, 0, PLAYER_URGENCY);
    int64_t near = NEAR_UNITS * UNIT / ROW_GRAIN;
    return before + 1 + (uint32_t)(NEAR_ADVANTAGE * near * near / (near * near + distance));
}

/* Gives `owed` one entry for each of the view's rows, at the same index. */
static void raise_urgencies(Crowd *crowd, Urgencies *owed, const View *view)
{
    ARRAY_RESERVE(crowd->updated, view->row_count);
    size_t old = 0;
    for (size_t i = 0; i < view->row_count; i++) {
        const EntityRow *row = &view->rows[i];
        while (old < owed->count && owed->items[old].id < row->id)
            old++;
        bool known = old < owed->count && owed->items[old].id == row->id;
        uint32_t before = known ? owed->items[old].urgency : 0;
        crowd->updated.items[i] =
            (RowUrgency){row->id, raised_urgency(row, view->self.body.position, before)};
    }
    ARRAY_RESERVE(*owed, view->row_count);
    owed->count = view->row_count;
    memcpy(owed->items, crowd->updated.items, owed->count * sizeof(RowUrgency));
}

static void sift_down(uint64_t *heap, size_t count, size_t at)
{
    uint64_t sinking = heap[at];
    for (size_t child = 2 * at + 1; child < count; child = 2 * at + 1) {
        if (child + 1 < count && heap[child + 1] > heap[child])
            child++;
        if (heap[child] <= sinking)
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = sinking;
}

/* A heap rather than a sort, because only the first hundred or so of many thousands are wanted.
 * A key is the urgency above the row's index. */
static void build_heap(Crowd *crowd, const Urgencies *owed)
{
    ARRAY_RESERVE(crowd->heap, owed->count);
    crowd->heap.count = owed->count;
    for (size_t i = 0; i < owed->count; i++)
        crowd->heap.items[i] = (uint64_t)owed->items[i].urgency << 32 | i;
    for (size_t i = owed->count / 2; i-- > 0;)
        sift_down(crowd->heap.items, owed->count, i);
}

static size_t pop_most_urgent(Crowd *crowd)
{
    size_t index = (uint32_t)crowd->heap.items[0];
    crowd->heap.items[0] = crowd->heap.items[--crowd->heap.count];
    sift_down(crowd->heap.items, crowd->heap.count, 0);
    return index;
}

static int compare_ids(const void *a, const void *b)
{
    int32_t left = ((const EntityRow *)a)->id;
    int32_t right = ((const EntityRow *)b)->id;
    return (left > right) - (left < right);
}

View crowd_thin(Crowd *crowd, Urgencies *owed, const View *view, const View *base, size_t budget)
{
    raise_urgencies(crowd, owed, view);
    build_heap(crowd, owed);

    crowd->chosen.count = 0;
    size_t size = snapshot_overhead(view, base);
    while (crowd->heap.count > 0) {
        size_t index = pop_most_urgent(crowd);
        const EntityRow *row = &view->rows[index];
        const EntityRow *old =
            base ? bsearch(row, base->rows, base->row_count, sizeof(*row), compare_ids) : NULL;
        size += snapshot_row_size(row, old);
        if (size > budget)
            break;
        ARRAY_PUSH(crowd->chosen, *row);
        owed->items[index].urgency = 0;
    }
    if (crowd->chosen.count > 1)
        qsort(crowd->chosen.items, crowd->chosen.count, sizeof(EntityRow), compare_ids);
    return (View){view->frame, view->self, crowd->chosen.items, crowd->chosen.count};
}

void crowd_free(Crowd *crowd)
{
    ARRAY_FREE(crowd->updated);
    ARRAY_FREE(crowd->heap);
    ARRAY_FREE(crowd->chosen);
}
