#include "server/content/entities/item.h"

#include <string.h>

#include "server/content/entities/object.h"
#include "server/content/entities/reader.h"
#include "server/content/items/reading.h"
#include "server/content/script/reading.h"

enum { OBJECTTYPE_ITEM = 6, MAX_TIMER = 60 * 60 * FRAMES_PER_SECOND };

static int32_t claim_berry_slot(Placing placing, Node node)
{
    Loader *loader = placing.map->loader;
    int32_t slot = placing_read_once(placing, SLOT_BERRY, "berry",
                                     read_slot_from(loader, node, SLOT_BERRY, 0));
    if (slot == NO_SLOT)
        return slot;
    query_add_number(placing.exists, "!BERRY $0", slot);
    const char *key = arena_format(&loader->scratch, "%d", slot);
    const char *rival = name_table_get(&loader->berry_places, key);
    const char *name = slot_name(&loader->world->names, SLOT_BERRY, slot);
    if (rival)
        report_error(node_origin(node), "berry slot %s is already used in %s", name ? name : key,
                     rival);
    else
        name_table_put(&loader->berry_places, key, (void *)loader_place(loader, node));
    return slot;
}

static bool has_modifier(const EntityDef *def, const char *modifier)
{
    return def->name && strstr(def->name, modifier);
}

static void read_instance(Placing placing, PickupDef *pickup)
{
    const ItemDef *item = pickup->item;
    Node count_node = node_get(placing.node, "count");
    Node material_node = node_get_either(placing.node, "material", "material_data");
    int32_t count = node_int(count_node, 1, MAX_STACK, 1);
    const ItemDef *material =
        item_read_reference(placing.map->loader, material_node, WANT_MATERIAL);
    if (!item || !item->info.item_class)
        return;
    if (count > item->info.max_stack && item->info.money == 0)
        report_error(node_origin(count_node), "a stack of \"%s\" holds at most %d", item->info.id,
                     item->info.max_stack);
    if (material && !item_takes_material(item))
        report_error(node_origin(material_node), "only equipment and arrows have a material");
    if (count > 1 || material)
        pickup->instance = stack_of(item, count, material);
}

/* What the named and the raw form share. */
static PickupDef *read_pickup(Placing placing, const ItemDef *item, ItemType type)
{
    static const char *const DETECTIONS[] = {"anywhere", "nearby", "never", NULL};
    EntityDef *def = placing.def;
    bool pinned = has_modifier(def, "Fixed") || has_modifier(def, "FxdCol");
    Detection detection = has_modifier(def, "NDTCT")   ? DETECT_NEVER
                          : has_modifier(def, "DDIST") ? DETECT_NEARBY
                                                       : DETECT_ANYWHERE;
    PickupDef *pickup = PLACING_OWN(placing, PickupDef);
    *pickup = pickup_def(item, type);
    pickup->fixed = node_bool(node_get(placing.node, "fixed"), pinned);
    pickup->detection =
        (Detection)node_choice(node_get(placing.node, "detect"), DETECTIONS, (int)detection);
    Node timer = node_get(placing.node, "timer");
    pickup->timer = node_int(timer, NO_TIMER, MAX_TIMER, NO_TIMER);
    if (pickup->timer == 0)
        report_warning(node_origin(timer), "this item expires at once; -1 means never");
    read_instance(placing, pickup);
    if (type == ITEM_BERRY)
        return pickup;
    def->activation_flag =
        placing_read_once(placing, SLOT_FLAG, item ? item->info.id : "", def->activation_flag);
    placing_until_activated(placing);
    return pickup;
}

static void read_named(Placing placing, const ItemDef *item, ItemType type)
{
    PickupDef *pickup = read_pickup(placing, item, type);
    pickup->event = read_event(placing.map->loader, node_get(placing.node, "event"));
    pickup->uncatchable = !node_bool(node_get(placing.node, "catchable"), true);
    if (type != ITEM_BERRY)
        return;
    Node slot = node_get(placing.node, "slot");
    pickup->berry_slot = claim_berry_slot(placing, slot);
    if (pickup->berry_slot == NO_SLOT && !node_given(slot))
        node_require(placing.node, "slot");
}

static void check_type(Node node, const ItemDef *item, ItemType type)
{
    if (item && (type == ITEM_BERRY) != (item->info.type == ITEM_BERRY))
        report_error(node_origin(node), "a berry cannot change type, nor an item become one");
    else if (item && type == ITEM_MEDAL && item->info.money > 0)
        report_error(node_origin(node), "only a standard or key item can be money");
}

static const ItemDef *find_item(Placing placing, ItemType type)
{
    Loader *loader = placing.map->loader;
    Node class_name = node_get(placing.node, "item_class_name");
    if (node_given(class_name) && !node_given(node_get(placing.node, "item")))
        return item_of_class(loader, class_name);
    const ItemDef *item = items_find(loader, node_require(placing.node, "item"), type);
    item_check_class(loader, class_name, item);
    return item;
}

static void read_item(Placing placing)
{
    Node type_node = node_get(placing.node, "item_type");
    ItemType type = (ItemType)node_enum(type_node, ITEM_TYPE_NAMES, ITEM_STANDARD);
    const ItemDef *item = find_item(placing, type);
    if (item && item_is_fixture(item)) {
        if (!node_bool(node_peek(placing.node, "once"), true))
            node_get(placing.node, "once"); /* Tiled gives every item that tick box */
        object_place(placing, item);
        return;
    }
    if (item && !node_given(type_node))
        type = item->info.type;
    check_type(type_node, item, type);
    read_named(placing, item, type);
}

static void read_crystal_berry(Placing placing)
{
    read_named(placing, placing.map->loader->world->crystal_berry, ITEM_BERRY);
}

static void read_raw_item(Placing placing)
{
    Loader *loader = placing.map->loader;
    Node type_node = placing_data(placing, 0);
    ItemType type = (ItemType)node_enum(type_node, ITEM_TYPE_NAMES, ITEM_STANDARD);
    const ItemDef *item = loader->world->crystal_berry;
    if (type == ITEM_BERRY)
        node_get(placing.node, "animid"); /* allowed, though a berry has no use for it */
    else
        item = items_find(loader, node_require(placing.node, "animid"), type);
    if (item && item_is_fixture(item)) {
        object_place(placing, item);
        return;
    }
    check_type(type_node, item, type);

    PickupDef *pickup = read_pickup(placing, item, type);
    pickup->event = read_event(placing.map->loader, placing_data(placing, 1));
    pickup->uncatchable = node_int(placing_data(placing, 2), INT32_MIN, INT32_MAX, 0) != 0;
    Node slot = placing_data(placing, 3);
    if (type == ITEM_BERRY && node_given(slot))
        pickup->berry_slot = claim_berry_slot(placing, slot);
    else if (type == ITEM_BERRY)
        report_error(node_origin(slot), "a crystal berry needs its slot in data[3]");
}

static void check_item(const Ground *ground, Node node, const EntityDef *def)
{
    const PickupDef *pickup = as_pickup(def);
    if (!pickup)
        return;
    footing_check_item(ground, node_get(node, "position"), def, pickup->fixed);
    if (pickup->item && pickup->item->info.money > 0 && pickup->event != NO_EVENT)
        report_warning(node_origin(node), "money has no dialogue, so its event never starts");
}

const EntityReader ITEM_READER = {
    .name = "item",
    .objecttype = "Item",
    .objecttype_number = OBJECTTYPE_ITEM,
    .size = {UNIT, UNIT, UNIT},
    .read = read_item,
    .read_raw = read_raw_item,
    .check = check_item,
};

const EntityReader BERRY_READER = {
    .name = "crystal_berry",
    .same_as = &ITEM_READER,
    .size = {UNIT, UNIT, UNIT},
    .read = read_crystal_berry,
    .check = check_item,
};
