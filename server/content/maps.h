/* Reads one map. */
#pragma once

#include "server/content/painted/painting.h"

enum { MAX_MAP_NUMBER = 1000000 };

typedef struct MapSource {
    Node root;          /* of its JSON file; empty if it has none */
    Painting *painting; /* NULL unless it was painted in Tiled */
} MapSource;

/* Returns whether its solids could be read. */
bool map_read(Loader *loader, MapDef *map, MapSource source);
