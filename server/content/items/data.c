/* The fields of each data class. */
#include "server/content/items/reading.h"

enum { USUAL_SLOTS = 10, USUAL_LIFE_SECONDS = 2, MAX_CHANCE_FACTOR = 100 };

int32_t read_seconds(Node node, double fallback)
{
    double seconds = node_real(node, 0, MAX_ITEM_SECONDS, fallback);
    int32_t frames = round_to_int(seconds * FRAMES_PER_SECOND);
    return seconds > 0 && frames == 0 ? 1 : frames;
}

static int32_t read_lasting(Node node, double fallback)
{
    int32_t frames = read_seconds(node, fallback);
    if (frames == 0)
        node_expected(node, "a time above 0 seconds");
    return frames;
}

static int32_t read_stat(ItemReading reading, const char *key, int32_t fallback)
{
    return node_int(node_get(reading.node, key), 0, MAX_ITEM_STAT, fallback);
}

static int32_t read_bonus(ItemReading reading, const char *key)
{
    return node_int(node_get(reading.node, key), -MAX_ITEM_STAT, MAX_ITEM_STAT, 0);
}

static const ItemDef *read_link(ItemReading reading, const char *key, Wanted wanted)
{
    return item_read_reference(reading.loader, node_get(reading.node, key), wanted);
}

static void read_container(ItemReading reading)
{
    ContainerData *data = &reading.item->container;
    data->max_slots =
        node_int(node_get(reading.node, "max_slots"), 1, MAX_CONTAINER_SLOTS, USUAL_SLOTS);
    data->locked = node_bool(node_get_either(reading.node, "is_locked", "locked"), false);
    data->key = read_link(reading, "key", WANT_KEY);
    if (data->locked)
        data->written = loader_written(reading.loader, node_origin(reading.node));
}

static void read_consumable(ItemReading reading)
{
    ConsumableData *data = &reading.item->consumable;
    int32_t amount = read_stat(reading, "amount", 0);
    bool food = reading.item->item_class == CLASS_food;
    bool spelt_out = node_given(node_get(reading.node, "health")) ||
                     node_given(node_get(reading.node, "stamina"));
    if (spelt_out)
        amount = 0;
    data->health = read_stat(reading, "health", food ? amount / 2 : amount);
    data->stamina = read_stat(reading, "stamina", food ? amount : 0);
}

static void read_desk(ItemReading reading)
{
    DeskData *data = &reading.item->desk;
    desk_read_recipes(reading.loader, node_get(reading.node, "crafting_recipe_db"), data);
    data->required_tool =
        item_read_required_tool(reading, node_get(reading.node, "required_tool_type"));
    data->stamina_drain = read_stat(reading, "stamina_drain", 0);
    data->fuel = read_link(reading, "fuel_data", WANT_FUEL);
    data->needs_fuel = node_bool(node_get(reading.node, "is_fuel_required"), data->fuel != NULL);
}

static void read_equipment(ItemReading reading)
{
    EquipmentData *data = &reading.item->equipment;
    data->armor = node_int(node_get_either(reading.node, "armor", "armour"), 0, MAX_ITEM_STAT, 0);
    data->damage = read_stat(reading, "damage", 0);
    data->durability = read_stat(reading, "durability", 0);
}

static void read_material(ItemReading reading)
{
    MaterialData *data = &reading.item->material;
    data->durability_bonus = read_bonus(reading, "durability_bonus");
    data->damage_bonus = read_bonus(reading, "damage_bonus");
    data->defense_bonus = node_int(node_get_either(reading.node, "defense_bonus", "defence_bonus"),
                                   -MAX_ITEM_STAT, MAX_ITEM_STAT, 0);
}

static void read_fuel(ItemReading reading)
{
    read_material(reading);
    reading.item->material.burn_frames =
        read_lasting(node_require(reading.node, "energy_duration_per_unit"), 1);
}

static void read_projectile(ItemReading reading)
{
    ProjectileData *data = &reading.item->projectile;
    data->life_frames = read_lasting(node_get(reading.node, "life_time"), USUAL_LIFE_SECONDS);
    data->damage = read_stat(reading, "damage", 0);
}

static void read_resource(ItemReading reading)
{
    ResourceData *data = &reading.item->resource;
    Node node = reading.node;
    data->required_tool = item_read_required_tool(reading, node_get(node, "required_tool_type"));
    data->yield = item_require_reference(reading.loader, node, "resource_item", WANT_GRANTABLE);
    data->amount = node_int(node_get(node, "resource_amount"), 1, MAX_ITEM_STAT, 1);
    data->on_destroy =
        item_read_amounts(reading.loader, node_get(node, "on_destroy_items"), WANT_GRANTABLE);
    data->stamina_drain = read_stat(reading, "stamina_drain", 0);
    data->chance = node_real(node_get(node, "gather_chance_factor"), 0, MAX_CHANCE_FACTOR, 1);
    data->regrow_frames = read_seconds(node_get(node, "regrow_time"), 0);
}

static void (*const READERS[])(ItemReading) = {
    [DATA_CONTAINER] = read_container,
    [DATA_CONSUMABLE] = read_consumable,
    [DATA_DESK] = read_desk,
    [DATA_EQUIPMENT] = read_equipment,
    [DATA_MATERIAL] = read_material,
    [DATA_FUEL] = read_fuel,
    [DATA_PROJECTILE] = read_projectile,
    [DATA_RESOURCE] = read_resource,
};

/* Editors export 0 for a size that was left alone. */
static void read_stack_size(ItemReading reading)
{
    ItemDef *item = reading.item;
    Node node = node_get(reading.node, "max_stack_size");
    int32_t size = node_int(node, 0, MAX_STACK, 1);
    bool single = item->data == DATA_EQUIPMENT || item->data == DATA_CONTAINER;
    if (single && size > 1)
        report_warning(node_origin(node), "equipment and containers do not stack");
    item->info.max_stack = single || size == 0 ? 1 : size;
}

void item_read_data(ItemReading reading)
{
    read_stack_size(reading);
    if (item_takes_material(reading.item))
        reading.item->made_of = read_link(reading, "material_data", WANT_MATERIAL);
    if (READERS[reading.item->data])
        READERS[reading.item->data](reading);
}
