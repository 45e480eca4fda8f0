#include "server/prove/moves/path.h"

#include "server/prove/moves/footing.h"

enum { DEEPEST_DROP = 30 * UNIT, LONGEST_GAP = 8 * UNIT, NO_NODE = -1 };

typedef struct Node {
    Vec3 feet;
    int32_t parent;
    int32_t walked; /* in units */
} Node;

typedef struct Candidate {
    int64_t promise; /* the least is tried first */
    int32_t node;
} Candidate;

typedef struct Finder {
    const Sight *sight;
    Vec3 goal;
    ARRAY(Node) nodes;
    ARRAY(Candidate) heap;
    ARRAY(int32_t) seen; /* a hash table of nodes, each plus one */
} Finder;

static Vec3 cell_of(Vec3 feet)
{
    return (Vec3){(feet.x + MAX_COORDINATE) / UNIT, (feet.y + MAX_COORDINATE) / UNIT,
                  (feet.z + MAX_COORDINATE) / UNIT};
}

/* Where the table has that place's cell, or would put it. */
static int32_t *slot_of(const Finder *finder, Vec3 feet)
{
    Vec3 cell = cell_of(feet);
    uint32_t hash =
        (uint32_t)cell.x * 73856093U ^ (uint32_t)cell.y * 19349663U ^ (uint32_t)cell.z * 83492791U;
    for (;; hash++) {
        int32_t *slot = &finder->seen.items[hash % finder->seen.count];
        if (!*slot || vec_equal(cell_of(finder->nodes.items[*slot - 1].feet), cell))
            return slot;
    }
}

static int64_t distance_left(const Finder *finder, Vec3 feet)
{
    return (int64_t)flat_distance(feet, finder->goal) + abs(finder->goal.y - feet.y);
}

static void add_node(Finder *finder, Node node)
{
    int32_t *slot = slot_of(finder, node.feet);
    if (*slot)
        return;
    /* Counting what is left double gives up the shortest way for a quick answer. */
    Candidate added = {(int64_t)node.walked * UNIT + 2 * distance_left(finder, node.feet),
                       (int32_t)finder->nodes.count};
    ARRAY_PUSH(finder->nodes, node);
    *slot = added.node + 1;
    ARRAY_PUSH(finder->heap, added);
    Candidate *heap = finder->heap.items;
    size_t at = finder->heap.count - 1;
    for (; at > 0 && added.promise < heap[(at - 1) / 2].promise; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = added;
}

static int32_t take_best(Finder *finder)
{
    Candidate *heap = finder->heap.items;
    int32_t best = heap[0].node;
    size_t count = --finder->heap.count, at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].promise < heap[child].promise;
        if (heap[child].promise >= heap[count].promise)
            break;
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return best;
}

/* Moves `feet` a unit along, unless something is in the way. */
static bool pass(const Sight *sight, Vec3 *feet, Vec3 way)
{
    Vec3 reached = footing_slide(sight, *feet, way).position;
    if (reached.x != feet->x + way.x || reached.z != feet->z + way.z)
        return false;
    *feet = reached;
    return true;
}

static void look_along(Finder *finder, int32_t index, Vec3 way)
{
    const Sight *sight = finder->sight;
    Node from = finder->nodes.items[index];
    Vec3 feet = from.feet;
    if (*slot_of(finder, vec_add(feet, way)))
        return;
    if (pass(sight, &feet, way) && footing_below(sight, &feet, DEEPEST_DROP)) {
        add_node(finder, (Node){feet, index, from.walked + 1});
        if (feet.y >= from.feet.y - STEP_HEIGHT)
            return;
    }
    /* A body in the air steps onto nothing, but the hull that slides does. */
    int32_t lift = footing_jump_height(sight) - STEP_HEIGHT;
    if (lift <= 0)
        return;
    Vec3 aloft = footing_slide(sight, from.feet, (Vec3){0, lift, 0}).position;
    int32_t span = clamp_int(footing_jump_length(sight) + UNIT, 0, LONGEST_GAP) / UNIT;
    for (int32_t units = 1; units <= span && pass(sight, &aloft, way); units++) {
        feet = aloft;
        if (footing_below(sight, &feet, lift + 2 * UNIT) && feet.y >= from.feet.y - UNIT) {
            add_node(finder, (Node){feet, index, from.walked + 2 * units + 1});
            return;
        }
    }
}

/* Keeps the places where the way turns, rises or falls. */
static void trace(const Finder *finder, int32_t last, Path *path)
{
    const Node *nodes = finder->nodes.items;
    ARRAY(Vec3) backwards = {0};
    Vec3 onward = {0};
    for (int32_t at = last; at != NO_NODE && last != 0; at = nodes[at].parent) {
        int32_t parent = nodes[at].parent;
        Vec3 way = parent == NO_NODE ? (Vec3){0} : vec_sub(nodes[at].feet, nodes[parent].feet);
        if (!vec_equal(way, onward))
            ARRAY_PUSH(backwards, nodes[at].feet);
        onward = way;
    }
    for (path->count = 0; backwards.count && path->count < MAX_CORNERS;)
        path->corners[path->count++] = backwards.items[--backwards.count];
    ARRAY_FREE(backwards);
}

/* The middle of the player's cell, since gaps in walls are mostly on whole units. */
static Vec3 starting_point(const Sight *sight)
{
    Vec3 feet = sight->body->position;
    Vec3 cell = cell_of(feet);
    Vec3 middle = {cell.x * UNIT - MAX_COORDINATE + UNIT / 2, 0,
                   cell.z * UNIT - MAX_COORDINATE + UNIT / 2};
    Vec3 moved = footing_slide(sight, feet, flat_way(feet, middle)).position;
    return footing_below(sight, &moved, STEP_HEIGHT) ? moved : feet;
}

void path_find(Path *path, const Sight *sight, Vec3 goal, int32_t near, int32_t effort)
{
    static const Vec3 WAYS[] = {{UNIT, 0, 0}, {-UNIT, 0, 0}, {0, 0, UNIT}, {0, 0, -UNIT}};
    enum { MOST_NEW_NODES = 2 * COUNT_OF(WAYS) };
    Finder finder = {.sight = sight, .goal = goal};
    ARRAY_FILL(finder.seen, 2 * (size_t)(effort + MOST_NEW_NODES) + 1);
    add_node(&finder, (Node){starting_point(sight), NO_NODE, 0});
    int32_t nearest = 0;
    int64_t least = INT64_MAX;
    while (finder.heap.count && finder.nodes.count < (size_t)effort && least > near) {
        int32_t index = take_best(&finder);
        int64_t left = distance_left(&finder, finder.nodes.items[index].feet);
        if (left < least) {
            least = left;
            nearest = index;
        }
        for (size_t i = 0; i < COUNT_OF(WAYS); i++)
            look_along(&finder, index, WAYS[i]);
    }
    trace(&finder, nearest, path);
    path->arrives = least <= near;
    ARRAY_FREE(finder.nodes);
    ARRAY_FREE(finder.heap);
    ARRAY_FREE(finder.seen);
}
