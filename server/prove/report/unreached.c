#include "server/prove/report/unreached.h"

#include <string.h>

#include "server/content/entities/item.h"

const char *const MISS_KIND_NAMES[] = {"map", "berry", "pickup", "line", NULL};

static void count(Unreached *unreached, bool reached, Miss miss)
{
    unreached->total[miss.kind]++;
    if (reached)
        return;
    unreached->missed[miss.kind]++;
    miss.order = unreached->misses.count;
    ARRAY_PUSH(unreached->misses, miss);
}

/* Whether it is one of the pages and sayings that a shop is made of, as "stall/thanks" is. */
static bool is_part_of_shop(const Lines *lines, const Line *line, Arena *arena)
{
    const char *slash = strrchr(line->key, '/');
    return slash && lines_named(lines, arena_slice(arena, line->key, (size_t)(slash - line->key)));
}

/* What each script of a table is called, by its first op: NULL if it is not worth listing. */
typedef struct Titles {
    KeyTable indexes;
    ARRAY(const char *) list;
} Titles;

static void add_titles(Titles *titles, const Lines *lines, const char *prefix, Arena *arena)
{
    ARRAY_EACH (const Line, line, *lines) {
        if (line->script.count == 0)
            continue;
        key_table_put(&titles->indexes, (uintptr_t)line->script.items, (int32_t)titles->list.count);
        ARRAY_PUSH(titles->list, is_part_of_shop(lines, line, arena)
                                     ? NULL
                                     : arena_format(arena, "%s%s", prefix, line->key));
    }
}

/* Every script that an author wrote. One that is in no table goes by its place. */
static void count_lines(Unreached *unreached, const Coverage *coverage)
{
    const World *world = coverage->world;
    Titles titles = {0};
    ARRAY_RESERVE(titles.list, world->scripts.count + 1);
    ARRAY_EACH (const MapDef, map, world->maps)
        add_titles(&titles, &map->lines, "", &unreached->arena);
    add_titles(&titles, &world->common_lines, "", &unreached->arena);
    add_titles(&titles, &world->events, "event ", &unreached->arena);
    ARRAY_EACH (const WrittenScript, script, world->scripts) {
        if (script->script.count == 0)
            continue;
        int32_t index = key_table_get(&titles.indexes, (uintptr_t)script->script.items);
        const char *title = index == NO_VALUE ? script->written.place : titles.list.items[index];
        if (title)
            count(
                unreached, coverage_has_script(coverage, script->script),
                (Miss){MISS_LINE, title, title, {.map = script->map}, .written = script->written});
    }
    key_table_free(&titles.indexes);
    ARRAY_FREE(titles.list);
}

static void count_pickups(Unreached *unreached, const Coverage *coverage, const MapDef *map)
{
    for (size_t i = 0; i < map->entities.count; i++) {
        const EntityDef *def = &map->entities.items[i];
        const PickupDef *pickup = def->type == &BERRY_READER ? def->own : as_pickup(def);
        if (!pickup)
            continue;
        bool is_berry = pickup->type == ITEM_BERRY;
        bool reached = coverage_has_pickup(coverage, map, i) ||
                       (is_berry && coverage_has_berry(coverage, pickup->berry_slot));
        const ItemInfo *info = &pickup->item->info;
        count(unreached, reached,
              (Miss){is_berry ? MISS_BERRY : MISS_PICKUP,
                     info->id,
                     info->name,
                     {map, def->position},
                     .written = def->written});
    }
}

static int by_map(const void *a, const void *b)
{
    const Miss *first = a, *second = b;
    if (first->spot.map == second->spot.map)
        return (first->order > second->order) - (first->order < second->order);
    return !second->spot.map || (first->spot.map && first->spot.map < second->spot.map) ? -1 : 1;
}

Unreached unreached_in(const Coverage *coverage)
{
    const World *world = coverage->world;
    Unreached unreached = {0};
    for (size_t i = 0; i < world->maps.count; i++) {
        const MapDef *map = &world->maps.items[i];
        count(&unreached, coverage->maps[i].entered,
              (Miss){MISS_MAP, map->id, map->name, .spot.map = map});
        count_pickups(&unreached, coverage, map);
    }
    count_lines(&unreached, coverage);
    if (unreached.misses.count > 0)
        qsort(unreached.misses.items, unreached.misses.count, sizeof(Miss), by_map);
    return unreached;
}

void unreached_free(Unreached *unreached)
{
    ARRAY_FREE(unreached->misses);
    arena_free(&unreached->arena);
}
