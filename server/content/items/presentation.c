/* What only clients use: an item's asset names, colour and numbers. */
#include "server/content/art/reading.h"
#include "server/content/items/reading.h"

enum { MAX_ASSETS_PER_ROLE = 64, MAX_ASSET_BYTES = 256, MAX_STATS = 4 };

typedef struct AssetField {
    DataType data;
    const char *role;
    bool list;
    const char *other_key; /* or NULL */
} AssetField;

static const AssetField ASSET_FIELDS[] = {
    {DATA_ITEM, .role = "prefab"},
    {DATA_ITEM, .role = "icon"},
    {DATA_ITEM, "world_sprites", .list = true},
    {DATA_ITEM, .role = "drop_sound"},
    {DATA_ITEM, .role = "pickup_sound"},
    {DATA_ITEM, .role = "highlight_material"},
    {DATA_CONTAINER, .role = "open_sound"},
    {DATA_CONTAINER, .role = "close_sound"},
    {DATA_CONTAINER, .role = "lock_sound"},
    {DATA_CONTAINER, .role = "unlock_sound"},
    {DATA_CONTAINER, .role = "container_ui_prefab"},
    {DATA_CONSUMABLE, .role = "consume_sound"},
    {DATA_CONSUMABLE, .role = "consume_effect"},
    {DATA_DESK, "crafting_sounds", .list = true},
    {DATA_DESK, "active_sound", .other_key = "active_suound"},
    {DATA_DESK, .role = "add_fuel_sound"},
    {DATA_DESK, .role = "crafting_ui_prefab"},
    {DATA_DESK, .role = "hit_particle_effect"},
    {DATA_DESK, .role = "ui_image"},
    {DATA_EQUIPMENT, .role = "sprite_library"},
    {DATA_EQUIPMENT, .role = "equipped_sprite"},
    {DATA_EQUIPMENT, .role = "equip_sound"},
    {DATA_EQUIPMENT, .role = "unequip_sound"},
    {DATA_PROJECTILE, .role = "hit_sound"},
    {DATA_PROJECTILE, .role = "hit_effect"},
    {DATA_RESOURCE, .role = "destroyed_sound"},
    {DATA_RESOURCE, .role = "destroyed_particle_effect"},
    {DATA_RESOURCE, .role = "hit_particle_effect"},
    {DATA_RESOURCE, "hit_sounds", .list = true},
};

typedef ARRAY(Asset) AssetArray;

static void read_asset_field(Node item, const AssetField *field, AssetArray *assets)
{
    Node node = field->other_key ? node_get_either(item, field->role, field->other_key)
                                 : node_get(item, field->role);
    size_t count = node_count(node, field->list ? MAX_ASSETS_PER_ROLE : 1);
    for (size_t i = 0; i < count; i++) {
        const char *name = node_text(node_at(node, i), MAX_ASSET_BYTES, "");
        if (*name)
            ARRAY_PUSH(*assets, (Asset){field->role, name});
    }
}

void item_read_assets(ItemReading reading)
{
    AssetArray assets = {0};
    for (size_t i = 0; i < COUNT_OF(ASSET_FIELDS); i++)
        if (ASSET_FIELDS[i].data == DATA_ITEM || ASSET_FIELDS[i].data == reading.item->data)
            read_asset_field(reading.node, &ASSET_FIELDS[i], &assets);
    art_read_icon(reading.loader, node_get(reading.node, "icon"), reading.item->info.id);
    LIST_KEEP(reading.item->info.assets, assets, &reading.loader->world->arena);
}

static int read_channel(Node color, const char *key)
{
    return round_to_int(UINT8_MAX * node_real(node_require(color, key), 0, 1, 0));
}

const char *item_read_color(Node node, const char *fallback)
{
    if (!node_is_object(node))
        return node_color(node, fallback);
    int red = read_channel(node, "r");
    int green = read_channel(node, "g");
    int blue = read_channel(node, "b");
    node_get(node, "a"); /* allowed, though a tint has no use for it */
    node_finish(node);
    return arena_format(node.file->keep, "#%02x%02x%02x", red, green, blue);
}

typedef struct Stats {
    ItemStat items[MAX_STATS];
} Stats;

static int32_t whole_seconds(int32_t frames)
{
    return (frames + FRAMES_PER_SECOND - 1) / FRAMES_PER_SECOND;
}

static Stats stats_of(const ItemDef *item)
{
    switch (item->data) {
    case DATA_CONTAINER:
        return (Stats){{{"slots", item->container.max_slots}}};
    case DATA_CONSUMABLE:
        return (Stats){
            {{"health", item->consumable.health}, {"stamina", item->consumable.stamina}}};
    case DATA_DESK:
        return (Stats){{{"stamina_drain", item->desk.stamina_drain}}};
    case DATA_EQUIPMENT:
        return (Stats){{{"damage", item->equipment.damage},
                        {"armor", item->equipment.armor},
                        {"durability", item->equipment.durability}}};
    case DATA_MATERIAL:
    case DATA_FUEL:
        return (Stats){{{"damage_bonus", item->material.damage_bonus},
                        {"defense_bonus", item->material.defense_bonus},
                        {"durability_bonus", item->material.durability_bonus},
                        {"burn_seconds", whole_seconds(item->material.burn_frames)}}};
    case DATA_PROJECTILE:
        return (Stats){{{"damage", item->projectile.damage}}};
    case DATA_RESOURCE:
        return (Stats){
            {{"amount", item->resource.amount}, {"stamina_drain", item->resource.stamina_drain}}};
    case DATA_ITEM:
        break;
    }
    return (Stats){0};
}

void item_list_stats(ItemDef *item, Arena *arena)
{
    Stats stats = stats_of(item);
    size_t count = 0;
    for (size_t i = 0; i < MAX_STATS; i++)
        if (stats.items[i].value != 0)
            stats.items[count++] = stats.items[i];
    LIST_SET(item->info.stats, arena_copy(arena, stats.items, count, sizeof(ItemStat)), count);
}
