#include "server/prove/reason/ground/links.h"

int32_t links_add_nodes(Links *links, size_t count)
{
    int32_t first = (int32_t)links->last_from.count;
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(links->last_from, -1);
    return first;
}

void links_join(Links *links, int32_t from, int32_t to)
{
    if (from == to || links->last_from.items[to] == from)
        return;
    links->last_from.items[to] = from;
    ARRAY_PUSH(links->ways, (Way){from, to, WAY_OPEN, -1});
}

size_t *links_index(Links *links, size_t count)
{
    size_t *first = NEW_ARRAY(size_t, count + 2);
    ARRAY_EACH (const Way, way, links->ways)
        first[way->from + 2]++;
    for (size_t i = 2; i < count + 2; i++)
        first[i] += first[i - 1];
    Way *sorted = NEW_ARRAY(Way, links->ways.count);
    ARRAY_EACH (const Way, way, links->ways)
        sorted[first[way->from + 1]++] = *way;
    free(links->ways.items);
    links->ways.items = sorted;
    links->ways.capacity = links->ways.count;
    return first;
}

/* Tarjan's strongly connected components, with a stack of its own. */
typedef struct Walk {
    const Way *ways;
    const size_t *first;
    size_t *next;         /* by node: the way to try next */
    int32_t *order, *low; /* from 1 */
    int32_t *region_of;   /* -1 until it is known */
    ARRAY(int32_t) path, open;
    int32_t visited, regions;
} Walk;

static void descend(Walk *walk, int32_t node)
{
    walk->order[node] = walk->low[node] = ++walk->visited;
    walk->next[node] = walk->first[node];
    walk->region_of[node] = -1;
    ARRAY_PUSH(walk->path, node);
    ARRAY_PUSH(walk->open, node);
}

static void ascend(Walk *walk, int32_t node)
{
    walk->path.count--;
    if (walk->low[node] != walk->order[node])
        return;
    while (walk->region_of[node] < 0)
        walk->region_of[walk->open.items[--walk->open.count]] = walk->regions;
    walk->regions++;
}

static void walk_from(Walk *walk, int32_t root)
{
    descend(walk, root);
    while (walk->path.count) {
        int32_t node = walk->path.items[walk->path.count - 1];
        if (walk->next[node] == walk->first[node + 1]) {
            ascend(walk, node);
            continue;
        }
        const Way *way = &walk->ways[walk->next[node]];
        if (way->kind == WAY_OPEN && !walk->order[way->to]) {
            descend(walk, way->to);
            continue;
        }
        if (way->kind == WAY_OPEN && walk->region_of[way->to] < 0 &&
            walk->low[way->to] < walk->low[node])
            walk->low[node] = walk->low[way->to];
        walk->next[node]++;
    }
}

static int compare_ways(const void *a, const void *b)
{
    const Way *one = a, *other = b;
    return one->from != other->from       ? one->from - other->from
           : one->to != other->to         ? one->to - other->to
           : one->entity != other->entity ? one->entity - other->entity
                                          : (int)one->kind - (int)other->kind;
}

static void renumber(Links *links, const int32_t *region_of)
{
    Way *ways = links->ways.items;
    size_t between = 0, kept = 0;
    ARRAY_EACH (const Way, way, links->ways) {
        Way joined = {region_of[way->from], region_of[way->to], way->kind, way->entity};
        if (joined.from != joined.to && (!between || compare_ways(&joined, &ways[between - 1])))
            ways[between++] = joined;
    }
    qsort(ways, between, sizeof *ways, compare_ways);
    for (size_t i = 0; i < between; i++)
        if (!kept || compare_ways(&ways[i], &ways[kept - 1]))
            ways[kept++] = ways[i];
    links->ways.count = kept;
}

int32_t links_condense(Links *links, int32_t *region_of)
{
    size_t count = links->last_from.count;
    size_t *first = links_index(links, count);
    Walk walk = {.ways = links->ways.items,
                 .first = first,
                 .next = NEW_ARRAY(size_t, count),
                 .order = NEW_ARRAY(int32_t, count),
                 .low = NEW_ARRAY(int32_t, count)};
    walk.region_of = region_of;
    for (size_t i = 0; i < count; i++)
        if (!walk.order[i])
            walk_from(&walk, (int32_t)i);
    renumber(links, region_of);
    free(first);
    free(walk.next);
    free(walk.order);
    free(walk.low);
    ARRAY_FREE(walk.path);
    ARRAY_FREE(walk.open);
    ARRAY_FREE(links->last_from);
    return walk.regions;
}

void links_free(Links *links)
{
    ARRAY_FREE(links->ways);
    ARRAY_FREE(links->last_from);
}
