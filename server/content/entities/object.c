#include "server/content/entities/object.h"

#include <string.h>

#include "server/content/entities/reader.h"
#include "server/content/items/reading.h"

static const char STORAGE[] = "storage";

/* The save knows an object by this id alone, so the map's entities may be reordered and moved. */
static void read_id(Placing placing, ObjectDef *object)
{
    Loader *loader = placing.map->loader;
    Node node = node_get(placing.node, "id");
    if (!node_given(node))
        node = node_get(placing.node, "name");
    if (!node_given(node))
        report_error(node_origin(placing.node), "\"id\" is missing; it names this in the save");
    object->id = node_name(node, NULL);
    if (!object->id)
        return;
    object->container =
        arena_format(&loader->world->arena, "%s/%s", placing.map->map->id, object->id);
    const char *rival = loose_table_get(&loader->object_places, object->container);
    if (strchr(object->id, '/'))
        node_expected(node, "an id without a slash");
    else if (rival)
        report_error(node_origin(node), "the id \"%s\" is already used in %s", object->id, rival);
    else
        loose_table_put(&loader->object_places, object->container,
                        arena_text(&loader->scratch, loader_place(loader, placing.node)));
}

static int32_t slots_for(ItemAmounts amounts)
{
    int32_t slots = 0;
    ARRAY_EACH (const ItemAmount, amount, amounts)
        slots += 1 + (amount->count - 1) / amount->item->info.max_stack;
    return slots;
}

static void read_chest(Placing placing, ObjectDef *object)
{
    Loader *loader = placing.map->loader;
    const ContainerData *data = &object->item->container;
    Node key = node_get(placing.node, "key");
    Node contents = node_get(placing.node, "contents");
    object->key = node_given(key) ? item_read_reference(loader, key, WANT_KEY) : data->key;
    object->locked = node_bool(node_get_either(placing.node, "locked", "is_locked"), data->locked);
    object->contents = item_read_amounts(loader, contents, WANT_GRANTABLE);
    bool storage = node_bool(node_get(placing.node, STORAGE), false);
    if (storage)
        object->container = STORAGE;

    int32_t slots = slots_for(object->contents);
    if (storage && slots > 0)
        report_error(node_origin(contents), "the party's storage starts empty");
    else if (slots > data->max_slots)
        report_error(node_origin(contents), "these take %d slots, and \"%s\" has %d", slots,
                     object->item->info.id, data->max_slots);
}

void object_place(Placing placing, const ItemDef *item)
{
    placing.def->type = &OBJECT_READER;
    ObjectDef *object = PLACING_OWN(placing, ObjectDef);
    *object = (ObjectDef){.item = item};
    read_id(placing, object);
    object->material =
        item_read_reference(placing.map->loader, node_get(placing.node, "material"), WANT_MATERIAL);
    if (item && item->data == DATA_CONTAINER)
        read_chest(placing, object);
    else
        object->container = NULL;
    if (node_bool(node_get(placing.node, "solid"), true))
        placing_add_collider(placing, COLLIDER_SOLID);
}

static void read_object(Placing placing)
{
    object_place(placing,
                 item_require_reference(placing.map->loader, placing.node, "item", WANT_FIXTURE));
}

const EntityReader OBJECT_READER = {
    .name = "object",
    .size = {UNIT, UNIT, UNIT},
    .read = read_object,
};
