#include "server/prove/reason/ground/ground.h"

#include "server/prove/reason/ground/chart.h"

struct Regions {
    Chart chart; /* whose ways now join regions */
    int32_t count;
    int32_t *region_of; /* by node; NULL if the map was too much, and is one region */
    size_t *first_way;  /* by region */
};

static int32_t region_of(const Regions *regions, int32_t node)
{
    return regions->region_of ? regions->region_of[node] : 0;
}

Regions *regions_build(const World *world, const MapDef *map)
{
    Regions *regions = NEW(Regions);
    *regions = (Regions){chart_map(world, map), .count = 1};
    Links *links = &regions->chart.links;
    if (regions->chart.budget < 0) {
        links_free(links);
    } else {
        regions->region_of = NEW_ARRAY(int32_t, links->last_from.count);
        regions->count = links_condense(links, regions->region_of);
    }
    int32_t everywhere = regions_everywhere(regions);
    for (int32_t i = 0; i < regions->count; i++)
        if (i != everywhere)
            ARRAY_PUSH(links->ways, (Way){everywhere, i, WAY_OPEN, -1});
    regions->first_way = links_index(links, (size_t)regions->count);
    return regions;
}

void regions_free(Regions *regions)
{
    if (!regions)
        return;
    chart_free(&regions->chart);
    free(regions->region_of);
    free(regions->first_way);
    free(regions);
}

int32_t regions_count(const Regions *regions)
{
    return regions->count;
}

Ways regions_ways_from(const Regions *regions, int32_t region)
{
    const size_t *first = &regions->first_way[region];
    return (Ways){regions->chart.links.ways.items + first[0], first[1] - first[0]};
}

int32_t regions_everywhere(const Regions *regions)
{
    return region_of(regions, NODE_EVERYWHERE);
}

int32_t regions_lost(const Regions *regions)
{
    return region_of(regions, NODE_LOST);
}

int32_t regions_at(const Regions *regions, Vec3 feet, int32_t inside)
{
    return region_of(regions, chart_node_at(&regions->chart, feet, inside));
}

void regions_after_exit(const Regions *regions, const ExitDef *exit, int32_t found[2])
{
    found[0] = regions_at(regions, exit->arrive, INSIDE_OUTDOORS);
    /* A jump out flies through whatever is in between. */
    found[1] = exit->jump_height ? regions_everywhere(regions)
                                 : regions_at(regions, exit->walk_out, INSIDE_OUTDOORS);
}

int32_t regions_of_entity(const Regions *regions, size_t index)
{
    return region_of(regions, NODE_FIRST_ENTITY + (int32_t)index);
}

bool regions_floor(const Regions *regions, size_t index, Floor *floor)
{
    const Chart *chart = &regions->chart;
    for (size_t i = 0; regions->region_of && i < chart->sheets.count; i++) {
        const Sheet *sheet = &chart->sheets.items[i];
        if (index >= sheet->layers.count) {
            index -= sheet->layers.count;
            continue;
        }
        const Layer *layer = &sheet->layers.items[index];
        *floor = (Floor){sheet->cells.items[layer->cell].box, .region = -1};
        floor->feet.min.y = floor->feet.max.y = layer->floor;
        if (layer->has_floor)
            floor->region = region_of(regions, chart->first_nodes.items[i] + (int32_t)index);
        return true;
    }
    return false;
}
