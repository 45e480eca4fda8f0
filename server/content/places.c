/* The names that may stand for a point: a Tiled map's objects, and any map's entities. */
#include <string.h>

#include "server/content/loader.h"

typedef struct Place {
    Vec3 position;
    size_t count; /* of those that have the name */
} Place;

static LooseTable *places_of(const Loader *loader, const MapDef *map)
{
    return &loader->places[map - loader->world->maps.items];
}

void places_add(Loader *loader, const MapDef *map, const char *name, Vec3 position)
{
    Place *place = loose_table_get(places_of(loader, map), name);
    if (!place) {
        place = ARENA_NEW(&loader->scratch, Place);
        place->position = position;
        loose_table_put(places_of(loader, map), arena_text(&loader->scratch, name), place);
    }
    place->count++;
}

bool places_has_one(const Loader *loader, const MapDef *map, const char *name)
{
    const Place *place = loose_table_get(places_of(loader, map), name);
    return place && place->count == 1;
}

/* A slip in "1, 2, 3" is still to be reported as one. */
static const char *name_in(Node node)
{
    const char *text = json_scalar(node.value);
    return text && text[strspn(text, "0123456789+-.eE,; \t()[]")] ? text : NULL;
}

void places_add_entities(Loader *loader, const MapDef *map, Node list)
{
    size_t count = node_count(list, MAX_PLACED_ENTITIES);
    for (size_t i = 0; i < count; i++) {
        Node entity = node_at(list, i);
        const char *name = json_scalar(json_loose_member(entity.value, "name"));
        if (!name || loose_table_get(places_of(loader, map), name))
            continue;
        Node position = node_peek(entity, "position");
        const char *other = name_in(position);
        const Place *at = other ? loose_table_get(places_of(loader, map), other) : NULL;
        if (at || !other)
            places_add(loader, map, name, at ? at->position : node_vec(position, (Vec3){0}));
    }
}

Vec3 places_read(Loader *loader, const MapDef *map, Node node, Vec3 fallback)
{
    const char *text = json_scalar(node.value);
    const Place *place = text && map ? loose_table_get(places_of(loader, map), text) : NULL;
    if (!place && !name_in(node))
        return node_vec(node, fallback);
    if (place && place->count > 1)
        report_error(node_origin(node), "%zu objects of the map \"%s\" are named \"%s\"",
                     place->count, map->id, text);
    else if (!place && map && !name_table_get(&loader->incomplete_maps, map->id))
        report_error(
            node_origin(node),
            "expected [x, y, z] or a name, but nothing on the map \"%s\" is named \"%.*s\"%s",
            map->id, MAX_ID_BYTES, text, loader_suggestion(loader, places_of(loader, map), text));
    return place ? place->position : fallback;
}

void places_free(Loader *loader)
{
    for (size_t i = 0; i < loader->world->maps.count; i++)
        loose_table_free(&loader->places[i]);
}
