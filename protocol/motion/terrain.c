/* A bounding volume hierarchy stored in depth-first order. A query steps to the next node to
 * descend and jumps to `after` to skip a subtree, so it needs no stack and can be resumed. */
#include "protocol/motion/terrain.h"

#include "base/memory.h"

typedef struct TerrainNode {
    Box box;
    uint32_t after;    /* the first node beyond this subtree */
    uint32_t collider; /* a leaf's index, or BRANCH */
} TerrainNode;

static const uint32_t BRANCH = UINT32_MAX;

typedef struct Entry {
    Vec3 centre;
    int32_t key;
    uint32_t collider;
} Entry;

typedef struct Builder {
    const Collider *colliders;
    TerrainNode *nodes;
    uint32_t node_count;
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

/* No two entries compare equal, so every qsort gives the same order. */
static int compare_entries(const void *left, const void *right)
{
    const Entry *a = left;
    const Entry *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->collider > b->collider) - (a->collider < b->collider);
}

static void sort_along_widest_axis(Entry *entries, size_t count)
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
    qsort(entries, count, sizeof(Entry), compare_entries);
}

/* Returns the subtree's bounds. Halving keeps the recursion as shallow as log2(count). */
static Box build_subtree(Builder *builder, Entry *entries, size_t count)
{
    TerrainNode *node = &builder->nodes[builder->node_count++];
    if (count == 1) {
        node->collider = entries->collider;
        node->box = builder->colliders[entries->collider].box;
    } else {
        sort_along_widest_axis(entries, count);
        size_t half = count / 2;
        Box low = build_subtree(builder, entries, half);
        Box high = build_subtree(builder, entries + half, count - half);
        node->collider = BRANCH;
        node->box = box_around(low, high);
    }
    node->after = builder->node_count;
    return node->box;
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
        if (colliders[i].kind != COLLIDER_MOVING)
            entries[fixed++] =
                (Entry){.centre = box_centre(colliders[i].box), .collider = (uint32_t)i};
    }
    if (fixed) {
        Builder builder = {colliders, ARENA_ARRAY(arena, TerrainNode, 2 * fixed - 1), 0};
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

const Collider *space_next(SpaceQuery *query)
{
    const Terrain *terrain = query->space->terrain;
    size_t next = query->node;
    while (next < terrain->node_count) {
        const TerrainNode *node = &terrain->nodes[next];
        if (!box_overlaps(node->box, query->box)) {
            next = node->after;
            continue;
        }
        next++;
        if (node->collider != BRANCH &&
            space_has(query->space, &terrain->colliders[node->collider], query->inside)) {
            query->node = next;
            return &terrain->colliders[node->collider];
        }
    }
    query->node = next;
    return terrain->moving_count ? next_moving(query) : NULL;
}
