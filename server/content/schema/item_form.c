/* The keys of items and recipes. */
#include "protocol/model/event.h"
#include "server/content/schema/form.h"

#define STAT WHOLE(0, 1000000)
#define BONUS WHOLE(-1000000, 1000000)
#define SECONDS REAL(0, 1000000)

static const Key AMOUNT[] = {
    KEY("item", NAME, "The id of an item", .required = true),
    KEY("count", WHOLE(1, 9999), "How many", .usual = "1", .alias = "amount"),
    {0},
};

const Form AMOUNTS_FORM = {FORM_LIST, .of = EITHER(NAME, EITHER(OBJECT("amount", {.group = AMOUNT}),
                                                                TABLE_OF(WHOLE(1, 9999))))};

static const Key RECIPE[] = {
    KEY("product", NAME, "The item that it makes", .required = true),
    KEY("count", WHOLE(1, 9999), "How many it makes", .usual = "1"),
    KEY("ingredients", &AMOUNTS_FORM, "The items that it takes", .required = true),
    KEY("time", SECONDS, "In seconds", .usual = "1", .alias = "crafting_time"),
    KEY("id", STRING, "Unique at its desk; the product's by default"),
    {0},
};

const Form RECIPES_FORM = {FORM_LIST, .of = OBJECT("recipe", {.group = RECIPE})};

static const char FOR_CLIENTS[] = "The name of an asset, which is passed on to clients";

static const Key ASSETS[] = {
    KEY("prefab", STRING, FOR_CLIENTS),
    KEY("world_sprites", LIST_OF(STRING), FOR_CLIENTS),
    KEY("drop_sound", STRING, FOR_CLIENTS),
    KEY("pickup_sound", STRING, FOR_CLIENTS),
    KEY("highlight_material", STRING, FOR_CLIENTS),
    KEY("open_sound", STRING, FOR_CLIENTS),
    KEY("close_sound", STRING, FOR_CLIENTS),
    KEY("lock_sound", STRING, FOR_CLIENTS),
    KEY("unlock_sound", STRING, FOR_CLIENTS),
    KEY("container_ui_prefab", STRING, FOR_CLIENTS),
    KEY("consume_sound", STRING, FOR_CLIENTS),
    KEY("consume_effect", STRING, FOR_CLIENTS),
    KEY("crafting_sounds", LIST_OF(STRING), FOR_CLIENTS),
    KEY("active_sound", STRING, FOR_CLIENTS, .alias = "active_suound"),
    KEY("add_fuel_sound", STRING, FOR_CLIENTS),
    KEY("crafting_ui_prefab", STRING, FOR_CLIENTS),
    KEY("hit_particle_effect", STRING, FOR_CLIENTS),
    KEY("ui_image", STRING, FOR_CLIENTS),
    KEY("sprite_library", STRING, FOR_CLIENTS),
    KEY("equipped_sprite", STRING, FOR_CLIENTS),
    KEY("equip_sound", STRING, FOR_CLIENTS),
    KEY("unequip_sound", STRING, FOR_CLIENTS),
    KEY("hit_sound", STRING, FOR_CLIENTS),
    KEY("hit_effect", STRING, FOR_CLIENTS),
    KEY("destroyed_sound", STRING, FOR_CLIENTS),
    KEY("destroyed_particle_effect", STRING, FOR_CLIENTS),
    KEY("hit_sounds", LIST_OF(STRING), FOR_CLIENTS),
    {0},
};

static const Key OF_CLASSES[] = {
    KEY("durability_bonus", BONUS, "A material: added to what is made of it", .usual = "0"),
    KEY("damage_bonus", BONUS, "A material: added to what is made of it", .usual = "0"),
    KEY("defense_bonus", BONUS, "A material: added to what is made of it", .usual = "0",
        .alias = "defence_bonus"),
    KEY("energy_duration_per_unit", SECONDS, "A fuel: the seconds that one burns"),
    KEY("amount", STAT, "Food or a potion: how much it restores", .usual = "0"),
    KEY("health", STAT, "Food or a potion: the health that it restores"),
    KEY("stamina", STAT, "Food or a potion: the stamina that it restores"),
    KEY("max_slots", WHOLE(1, 200), "A chest or bag: how many stacks it holds", .usual = "10"),
    KEY("is_locked", BOOLEAN, "A chest or bag: whether it starts locked", .usual = "false",
        .alias = "locked"),
    KEY("key", NAME, "A chest or bag: the item that locks and unlocks it"),
    KEY("armor", STAT, "Equipment: its protection", .usual = "0", .alias = "armour"),
    KEY("damage", STAT, "Equipment or an arrow: the harm that it does", .usual = "0"),
    KEY("durability", STAT, "Equipment: with 0 it never wears out", .usual = "0"),
    KEY("tool_type", STRING, "Equipment: the `required_tool_type` that it satisfies"),
    KEY("material_data", NAME, "Equipment or an arrow: its usual material"),
    KEY("life_time", SECONDS, "An arrow: the seconds that it flies", .usual = "2"),
    KEY("resource_item", NAME, "A tree or ore: the item that it yields"),
    KEY("resource_amount", WHOLE(1, 1000000), "A tree or ore: how many it yields", .usual = "1"),
    KEY("on_destroy_items", &AMOUNTS_FORM, "A tree or ore: what it drops at the end"),
    KEY("gather_chance_factor", REAL(0, 100), "A tree or ore: scales the chance of a yield",
        .usual = "1"),
    KEY("regrow_time", SECONDS, "A tree or ore: seconds until it is back; 0 is never",
        .usual = "0"),
    KEY("required_tool_type", STRING, "A tree, ore or desk: the `tool_type` that it needs"),
    KEY("stamina_drain", STAT, "A tree, ore or desk: the cost of a blow or craft", .usual = "0"),
    KEY("crafting_recipe_db", EITHER(STRING, &RECIPES_FORM),
        "A desk: its recipes, or the path of a file of them"),
    KEY("fuel_data", NAME, "A desk: the one fuel that it takes"),
    KEY("is_fuel_required", BOOLEAN, "A desk: whether it needs fuel"),
    {0},
};

static const char *const CLASSES[] = {
#define ITEM_CLASS(name, data, worn, rules, other_names) #name,
#include "server/content/item_classes.def"
#undef ITEM_CLASS
    NULL,
};

static const Key CHANNELS[] = {
    KEY("r", REAL(0, 1), "Red", .required = true),
    KEY("g", REAL(0, 1), "Green", .required = true),
    KEY("b", REAL(0, 1), "Blue", .required = true),
    KEY("a", ANYTHING, "Ignored"),
    {0},
};

static const Key ITEM[] = {
    KEY("id", STRING, "Unique in the world. Saves name the item by it", .required = true),
    KEY("name", STRING, "Shown to players; the id by default", .alias = "item_name"),
    KEY("description", STRING, "Shown to players", .alias = "item_description"),
    KEY("type", EITHER(CHOICE_OF("item_type", ITEM_TYPE_NAMES), WHOLE(0, 3)),
        "A standard item goes in the bag; the others are the party's"),
    KEY("class", EITHER(CHOICE_OF("item_class", CLASSES), STRING), "What it does",
        .alias = "full_class_name"),
    KEY("article", STRING, "As in: You found an Old Key!"),
    KEY("icon", STRING, "The name or path of a picture"),
    KEY("color", EITHER(COLOR, OBJECT("channels", {.group = CHANNELS})), "For clients to draw it",
        .alias = "colour"),
    KEY("number", WHOLE(-1, 1000000), "A second way to name it"),
    KEY("money", WHOLE(0, 999999999), "Above 0, it is this much money instead", .usual = "0"),
    KEY("max_stack_size", WHOLE(0, 9999), "How many share a slot", .usual = "1"),
    KEY("essential", BOOLEAN, "Whether the party cannot lose it", .usual = "false"),
    {.group = OF_CLASSES},
    {.group = ASSETS},
    {0},
};

const Form ITEMS_FORM = {FORM_LIST, .of = OBJECT("item", {.group = ITEM})};
