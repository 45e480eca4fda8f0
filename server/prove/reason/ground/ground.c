#include "server/prove/reason/ground/ground.h"

#include "base/memory.h"

/* The coarsest sound answer: the whole map is one region. */
struct Regions {
    int32_t count;
};

Regions *regions_build(const World *world, const MapDef *map)
{
    (void)world, (void)map;
    Regions *regions = NEW(Regions);
    regions->count = 1;
    return regions;
}

void regions_free(Regions *regions)
{
    free(regions);
}

int32_t regions_count(const Regions *regions)
{
    return regions->count;
}

Ways regions_ways_from(const Regions *regions, int32_t region)
{
    (void)regions, (void)region;
    return (Ways){0};
}

int32_t regions_everywhere(const Regions *regions)
{
    return regions->count - 1;
}

int32_t regions_at(const Regions *regions, Vec3 feet, int32_t inside)
{
    (void)feet, (void)inside;
    return regions_everywhere(regions);
}

void regions_after_exit(const Regions *regions, const ExitDef *exit, int32_t found[2])
{
    (void)exit;
    found[0] = found[1] = regions_everywhere(regions);
}

int32_t regions_of_entity(const Regions *regions, size_t index)
{
    (void)index;
    return regions_everywhere(regions);
}
