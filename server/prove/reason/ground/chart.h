/* Says what each kind of entity means for getting about, and so links up the nodes of a map. */
#pragma once

#include "server/prove/reason/ground/flight.h"

typedef struct Chart {
    const World *world;
    const MapDef *map;
    Prowess prowess;
    Links links;
    ARRAY(Sheet) sheets; /* the outdoors, and then each inside that a door leads to */
    Indexes first_nodes; /* by sheet: the node of its layer 0 */
    bool *everything;    /* a Space.exists in which every entity does */
    int64_t budget;      /* the steps that are left; below 0, nothing here can be trusted */
} Chart;

Chart chart_map(const World *world, const MapDef *map);
void chart_free(Chart *chart);

/* The node for a player who is let go there. NODE_EVERYWHERE unless they simply land. */
int32_t chart_node_at(const Chart *chart, Vec3 feet, int32_t inside);
