#include "server/content/entities/reader.h"

enum { MAX_RAW_VALUES = 10 };

void *placing_own(Placing placing, size_t size)
{
    if (!placing.def->own)
        placing.def->own = ARENA_ARRAY(&placing.map->loader->world->arena, char, size);
    return placing.def->own;
}

Collider *placing_add_collider(Placing placing, ColliderKind kind)
{
    const EntityDef *def = placing.def;
    MapLoader *map = placing.map;
    ARRAY_PUSH(
        map->colliders,
        (Collider){.box = def->box, .kind = kind, .inside = def->inside, .entity = placing.id});
    return &map->colliders.items[map->colliders.count - 1];
}

Vec3 placing_point(Placing placing, Node node, Vec3 fallback)
{
    return places_read(placing.map->loader, placing.map->map, node, fallback);
}

static Node raw_value(Node list, size_t index)
{
    return index < node_count(list, MAX_RAW_VALUES) ? node_at(list, index)
                                                    : (Node){list.file, NULL, list.step};
}

Node placing_data(Placing placing, size_t index)
{
    return raw_value(node_get(placing.node, "data"), index);
}

Node placing_vectordata(Placing placing, size_t index)
{
    return raw_value(node_get(placing.node, "vectordata"), index);
}

int32_t placing_find(Placing placing, Node reference, const EntityReader *type)
{
    const MapDef *map = placing.map->map;
    int32_t index = -1;
    if (node_is_number(reference)) {
        index = node_int(reference, INT32_MIN, (int32_t)map->entities.count - 1, -1);
    } else {
        const char *name = node_name(reference, NULL);
        const EntityDef *named = name ? loose_table_get(&placing.map->entities, name) : NULL;
        index = named ? (int32_t)(named - map->entities.items) : -1;
        if (name && index < 0)
            report_error(node_origin(reference), "no entity on this map is named \"%s\"", name);
    }
    if (index < 0)
        return 0;
    if (map->entities.items[index].type == type)
        return FIRST_PLACED_ID + index;
    if (placing.map->painted)
        report_error(node_origin(reference), "this must name an entity of the type %s", type->name);
    else
        report_error(node_origin(reference), "entities[%d] is of the wrong type for this", index);
    return 0;
}
