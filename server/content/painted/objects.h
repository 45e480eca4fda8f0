/* The objects of one Tiled map while they become places and entities. */
#pragma once

#include "server/content/painted/painting.h"

typedef struct Placed {
    const TiledObject *object;
    const TiledLayer *layer;
    Role role;
    const char *alias;
    Vec3 position;
} Placed;

typedef struct Objects {
    Loader *loader;
    const MapDef *map;
    Painting *painting;
    ARRAY(Placed) placed;
    NameTable by_alias; /* of Placed */
    size_t values;      /* how much has been copied from properties */
} Objects;

/* objects.c */

/* Fills in the painting's keys, start and entities, once it has its solids. */
void painted_objects_read(Loader *loader, const MapDef *map, Painting *painting);

/* looks.c */

/* Lists an entity's tile among the looks, and returns its name. NULL if it shows no tile. */
const char *objects_tile_look(const Objects *objects, const Placed *placed);

/* properties.c */

/* What stands for the object of that id wherever a name is wanted. */
const char *objects_alias(const Objects *objects, int32_t id);

/* The point of the world, at y = 0, for a point of a layer. */
Vec3 objects_point(const Objects *objects, const TiledLayer *layer, TiledPoint point);

/* A new list of three lengths in units. */
Json *point_to_json(Vec3 point);

/* A node that the painting owns, with the keys that the properties give. A path starts `from`. */
Node properties_to_keys(Objects *objects, TiledProperties properties, Origin origin, Vec3 from);
