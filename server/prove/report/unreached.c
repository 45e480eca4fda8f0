#include "server/prove/report/unreached.h"

#include "server/content/entities/item.h"

const char *const MISS_KIND_NAMES[] = {"map", "berry", "pickup", "line", NULL};

static void count(Unreached *unreached, bool reached, Miss miss)
{
    unreached->total[miss.kind]++;
    if (reached)
        return;
    unreached->missed[miss.kind]++;
    ARRAY_PUSH(unreached->misses, miss);
}

static void count_lines(Unreached *unreached, const Coverage *coverage, const MapDef *map,
                        const Lines *lines, const char *prefix)
{
    ARRAY_EACH (const Line, line, *lines) {
        if (line->script.count == 0)
            continue;
        const char *name = arena_format(&unreached->arena, "%s%s", prefix, line->key);
        count(unreached, coverage_has_script(coverage, line->script),
              (Miss){MISS_LINE, line->key, name, {.map = map}});
    }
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
              (Miss){
                  is_berry ? MISS_BERRY : MISS_PICKUP, info->id, info->name, {map, def->position}});
    }
}

Unreached unreached_in(const Coverage *coverage)
{
    const World *world = coverage->world;
    Unreached unreached = {0};
    for (size_t i = 0; i < world->maps.count; i++) {
        const MapDef *map = &world->maps.items[i];
        count(&unreached, coverage->maps[i].entered,
              (Miss){MISS_MAP, map->id, map->name, {.map = map}});
        count_pickups(&unreached, coverage, map);
        count_lines(&unreached, coverage, map, &map->lines, "");
    }
    count_lines(&unreached, coverage, NULL, &world->common_lines, "");
    count_lines(&unreached, coverage, NULL, &world->events, "event ");
    return unreached;
}

void unreached_free(Unreached *unreached)
{
    ARRAY_FREE(unreached->misses);
    arena_free(&unreached->arena);
}
