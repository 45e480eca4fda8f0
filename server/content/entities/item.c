/* Placed items and crystal berries. */
#include "server/content/entities/reader.h"

static int32_t claim_berry_slot(Loader *loader, Node node)
{
    int32_t slot = node_int(node, 0, loader->world->sizes.crystalbfflags - 1, NO_SLOT);
    if (slot == NO_SLOT)
        return slot;
    if (loader->berry_places[slot])
        report_error(node_origin(node), "berry slot %d is already used in %s", slot,
                     loader->berry_places[slot]);
    else
        loader->berry_places[slot] = loader_place(loader, node);
    return slot;
}

static PickupDef read_pickup(Loader *loader, Node node, const ItemDef *item, ItemType type)
{
    PickupDef pickup = {.item = item, .type = type, .berry_slot = NO_SLOT};
    pickup.fixed = node_bool(node_get(node, "fixed"), false);
    if (type == ITEM_BERRY)
        pickup.berry_slot = claim_berry_slot(loader, node_require(node, "slot"));
    return pickup;
}

static void read_item(Placing placing)
{
    Node type_node = node_get(placing.node, "item_type");
    ItemType type = (ItemType)node_enum(type_node, ITEM_TYPE_NAMES, ITEM_STANDARD);
    const ItemDef *item = items_find(placing.map->loader, node_require(placing.node, "item"), type);
    if (item && !node_given(type_node))
        type = item->info.type;
    else if (item && (type == ITEM_BERRY) != (item->info.type == ITEM_BERRY))
        report_error(node_origin(type_node), "a berry cannot change type, nor an item become one");
    else if (item && type == ITEM_MEDAL && item->info.money > 0)
        report_error(node_origin(type_node), "only a standard or key item can be money");
    placing.def->pickup = read_pickup(placing.map->loader, placing.node, item, type);
}

static void read_crystal_berry(Placing placing)
{
    placing.def->pickup = read_pickup(placing.map->loader, placing.node,
                                      placing.map->loader->world->crystal_berry, ITEM_BERRY);
}

static void check_item(const Ground *ground, Node node, const EntityDef *def)
{
    footing_check_item(ground, node_get(node, "position"), def);
}

const EntityReader ITEM_READER = {
    .name = "item",
    .type = PLACED_ITEM,
    .size = {UNIT, UNIT, UNIT},
    .read = read_item,
    .check = check_item,
};

const EntityReader BERRY_READER = {
    .name = "crystal_berry",
    .type = PLACED_ITEM,
    .size = {UNIT, UNIT, UNIT},
    .read = read_crystal_berry,
    .check = check_item,
};
