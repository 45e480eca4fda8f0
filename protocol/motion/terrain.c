/* A bounding volume hierarchy stored in depth-first order. A query steps to the next node to
 * descend and jumps to `after` to skip a subtree, so it needs no stack and can be resumed.
 * The lowest branches hold up to 64 leaves each, and a sieve picks the few that are worth testing.
 */
#include "protocol/motion/terrain.h"

#include "base/memory.h"

enum { MOST_LEAVES = 64, STRIPS = 32 };

/* A branch cut into equal strips along one axis. The sets have a bit for each of its leaves. */
typedef struct Strips {
    int32_t origin;
    int shift;               /* a strip is 1 << shift wide */
    uint64_t begun[STRIPS];  /* the leaves that begin in this strip or before it */
    uint64_t ending[STRIPS]; /* those that end in it or after it */
} Strips;

typedef struct Sieve {
    uint32_t first_leaf;
    Strips x, z;
} Sieve;

typedef struct TerrainNode {
    Box box;
    uint32_t after;     /* the first node beyond a branch's subtree, or beyond a leaf's branch */
    uint32_t collider;  /* a leaf's index */
    const Sieve *sieve; /* of a leaf's branch; NULL in a branch */
} TerrainNode;

typedef struct Entry {
    Vec3 centre;
    int32_t key;
    uint32_t collider;
} Entry;

typedef struct Builder {
    const Collider *colliders;
    TerrainNode *nodes;
    uint32_t node_count;
    Arena *arena;
} Builder;

static int32_t lesser(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static int32_t greater(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static Box box_around(Box a, Box b)
{
    return (Box){{lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y), lesser(a.min.z, b.min.z)},
                 {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y), greater(a.max.z, b.max.z)}};
}

static Vec3 box_centre(Box box)
{
    return vec_add(box.min, vec_scale(vec_sub(box.max, box.min), 0.5));
}

/* No two entries rank equally, so every way of sorting gives the same order. */
static int64_t rank_of(const Entry *entry)
{
    return entry->key * (INT64_C(1) << 32) + entry->collider;
}

static int compare_entries(const void *a, const void *b)
{
    return (rank_of(a) > rank_of(b)) - (rank_of(a) < rank_of(b));
}

static void rank_along_widest_axis(Entry *entries, size_t count)
{
    Box centres = {entries[0].centre, entries[0].centre};
    for (size_t i = 1; i < count; i++)
        centres = box_around(centres, (Box){entries[i].centre, entries[i].centre});

    Vec3 spread = vec_sub(centres.max, centres.min);
    int32_t widest = greater(spread.x, greater(spread.y, spread.z));
    for (size_t i = 0; i < count; i++) {
        Vec3 centre = entries[i].centre;
        entries[i].key = spread.x == widest ? centre.x : spread.z == widest ? centre.z : centre.y;
    }
}

static void swap_entries(Entry *a, Entry *b)
{
    Entry was = *a;
    *a = *b;
    *b = was;
}

/* Moves one entry to its place in the order, with the lower ones before it. Returns that place. */
static size_t partition(Entry *entries, size_t count, size_t pivot)
{
    Entry *last = &entries[count - 1];
    swap_entries(&entries[pivot], last);
    int64_t rank = rank_of(last);
    size_t lower = 0;
    for (Entry *entry = entries; entry < last; entry++)
        if (rank_of(entry) < rank)
            swap_entries(entry, &entries[lower++]);
    swap_entries(&entries[lower], last);
    return lower;
}

/* Puts the `wanted` lowest first, in any order. Sorting bounds the cost of unlucky pivots. */
static void take_lowest(Entry *entries, size_t count, size_t wanted)
{
    enum { MOST_PIVOTS = 24 };
    for (int pivots = 0; wanted > 0 && wanted < count; pivots++) {
        if (pivots == MOST_PIVOTS) {
            qsort(entries, count, sizeof(Entry), compare_entries);
            return;
        }
        size_t place = partition(entries, count, count / 2);
        if (place >= wanted) {
            count = place;
        } else {
            entries += place + 1;
            count -= place + 1;
            wanted -= place + 1;
        }
    }
}

/* The order in which queries visit them, which recordings and predicting clients rely on. Halving
 * keeps the recursion as shallow as log2(count). */
static void put_in_order(Entry *entries, size_t count)
{
    if (count < 2)
        return;
    rank_along_widest_axis(entries, count);
    take_lowest(entries, count, count / 2);
    put_in_order(entries, count / 2);
    put_in_order(entries + count / 2, count - count / 2);
}

/* What lies outside the branch counts as in the nearest strip. */
static inline int strip_at(const Strips *strips, int32_t coordinate)
{
    int64_t offset = (int64_t)coordinate - strips->origin;
    int64_t strip = (offset > 0 ? offset : 0) >> strips->shift;
    return strip < STRIPS ? (int)strip : STRIPS - 1;
}

static void cut_strips(Strips *strips, int32_t min, int32_t max)
{
    *strips = (Strips){.origin = min};
    while ((int64_t)max - min >= (int64_t)STRIPS << strips->shift)
        strips->shift++;
}

static void add_to_strips(Strips *strips, size_t leaf, int32_t min, int32_t max)
{
    for (int i = strip_at(strips, min); i < STRIPS; i++)
        strips->begun[i] |= UINT64_C(1) << leaf;
    for (int i = strip_at(strips, max); i >= 0; i--)
        strips->ending[i] |= UINT64_C(1) << leaf;
}

static inline uint64_t leaves_between(const Strips *strips, int32_t min, int32_t max)
{
    return strips->begun[strip_at(strips, max)] & strips->ending[strip_at(strips, min)];
}

/* Returns their bounds. */
static Box build_leaves(Builder *builder, const Entry *entries, size_t count)
{
    Box bounds = builder->colliders[entries[0].collider].box;
    for (size_t i = 1; i < count; i++)
        bounds = box_around(bounds, builder->colliders[entries[i].collider].box);

    Sieve *sieve = ARENA_ARRAY(builder->arena, Sieve, 1);
    sieve->first_leaf = builder->node_count;
    cut_strips(&sieve->x, bounds.min.x, bounds.max.x);
    cut_strips(&sieve->z, bounds.min.z, bounds.max.z);
    for (size_t i = 0; i < count; i++) {
        Box box = builder->colliders[entries[i].collider].box;
        add_to_strips(&sieve->x, i, box.min.x, box.max.x);
        add_to_strips(&sieve->z, i, box.min.z, box.max.z);
        builder->nodes[builder->node_count++] =
            (TerrainNode){box, sieve->first_leaf + (uint32_t)count, entries[i].collider, sieve};
    }
    return bounds;
}

/* Returns the subtree's bounds. */
static Box build_subtree(Builder *builder, const Entry *entries, size_t count)
{
    TerrainNode *node = &builder->nodes[builder->node_count++];
    Box bounds;
    if (count <= MOST_LEAVES) {
        bounds = build_leaves(builder, entries, count);
    } else {
        size_t half = count / 2;
        Box low = build_subtree(builder, entries, half);
        bounds = box_around(low, build_subtree(builder, entries + half, count - half));
    }
    *node = (TerrainNode){.box = bounds, .after = builder->node_count};
    return bounds;
}

static size_t count_nodes(size_t leaves)
{
    if (leaves <= MOST_LEAVES)
        return 1 + leaves;
    return 1 + count_nodes(leaves / 2) + count_nodes(leaves - leaves / 2);
}

static void list_moving(Terrain *terrain, Arena *arena)
{
    Collider *next = ARENA_ARRAY(arena, Collider, terrain->moving_count);
    terrain->moving = next;
    for (size_t i = 0; i < terrain->count; i++) {
        if (terrain->colliders[i].kind != COLLIDER_MOVING)
            continue;
        *next = terrain->colliders[i];
        terrain->has_platforms |= next->route.count > 0;
        next++->kind = COLLIDER_SOLID;
    }
}

Terrain terrain_build(const Collider *colliders, size_t count, Arena *arena)
{
    Terrain terrain = {.colliders = colliders, .count = count};
    if (count == 0)
        return terrain;

    Entry *entries = NEW_ARRAY(Entry, count);
    size_t fixed = 0;
    for (size_t i = 0; i < count; i++) {
        terrain.has_ramps |= colliders[i].ramp != 0;
        terrain.has_springs |= colliders[i].kind == COLLIDER_SPRING;
        if (colliders[i].kind != COLLIDER_MOVING)
            entries[fixed++] =
                (Entry){.centre = box_centre(colliders[i].box), .collider = (uint32_t)i};
    }
    if (fixed) {
        put_in_order(entries, fixed);
        Builder builder = {colliders, ARENA_ARRAY(arena, TerrainNode, count_nodes(fixed)), 0,
                           arena};
        build_subtree(&builder, entries, fixed);
        terrain.nodes = builder.nodes;
        terrain.node_count = builder.node_count;
    }
    free(entries);
    terrain.moving_count = count - fixed;
    if (terrain.moving_count)
        list_moving(&terrain, arena);
    return terrain;
}

Collider *moving_solid_of(const Terrain *terrain, Collider *moving, int32_t entity)
{
    for (size_t i = 0; i < terrain->moving_count; i++)
        if (moving[i].entity == entity)
            return &moving[i];
    return NULL;
}

static const Collider *next_moving(SpaceQuery *query)
{
    const Terrain *terrain = query->space->terrain;
    const Collider *moving = query->space->moving ? query->space->moving : terrain->moving;
    while (query->node - terrain->node_count < terrain->moving_count) {
        const Collider *solid = &moving[query->node++ - terrain->node_count];
        if (box_overlaps(solid->box, query->box) && space_has(query->space, solid, query->inside))
            return solid;
    }
    return NULL;
}

/* The first leaf that the query finds in a branch, from the one at `index` on. */
static inline const TerrainNode *next_leaf(const SpaceQuery *query, size_t index)
{
    const Terrain *terrain = query->space->terrain;
    const TerrainNode *from = &terrain->nodes[index];
    const Sieve *sieve = from->sieve;
    uint64_t likely = leaves_between(&sieve->x, query->box.min.x, query->box.max.x) &
                      leaves_between(&sieve->z, query->box.min.z, query->box.max.z);
    for (likely >>= index - sieve->first_leaf; likely; likely &= likely - 1) {
        const TerrainNode *leaf = from + __builtin_ctzll(likely);
        if (box_overlaps(leaf->box, query->box) &&
            space_has(query->space, &terrain->colliders[leaf->collider], query->inside))
            return leaf;
    }
    return NULL;
}

const Collider *space_next(SpaceQuery *query)
{
    const Terrain *terrain = query->space->terrain;
    size_t next = query->node;
    while (next < terrain->node_count) {
        const TerrainNode *node = &terrain->nodes[next];
        if (!node->sieve) {
            next = box_overlaps(node->box, query->box) ? next + 1 : node->after;
            continue;
        }
        const TerrainNode *leaf = next_leaf(query, next);
        if (leaf) {
            query->node = (size_t)(leaf - terrain->nodes) + 1;
            return &terrain->colliders[leaf->collider];
        }
        next = node->after;
    }
    query->node = next;
    return terrain->moving_count ? next_moving(query) : NULL;
}
