/* What the readers of item files, and of maps that place items, share. Private to content/. */
#pragma once

#include "server/content/loader.h"

enum {
    MAX_STACK = 9999, /* and the most of one item in any list */
    MAX_CONTAINER_SLOTS = 200,
    MAX_ITEM_STAT = 1000000,
    MAX_ITEM_SECONDS = 1000000,
    MAX_LISTED_ITEMS = 200,
};

/* One item while its fields are read. Every item's id, type and class is known by then. */
typedef struct ItemReading {
    Loader *loader;
    LooseTable *tools; /* the tool types that some item is, each as it was first spelt */
    Node node;
    ItemDef *item;
} ItemReading;

/* classes.c */

/* Sets the item's class and what follows from it. An unknown one leaves `info.item_class` NULL. */
void item_read_class(ItemReading reading);

/* The item that a placement's `ItemClassName` stands for: the one with that id, or else the only
 * one of that class. NULL after an error. */
const ItemDef *item_of_class(Loader *loader, Node class_name);

/* Warns if an `ItemClassName` beside an item's id names another class than the item's. */
void item_check_class(Loader *loader, Node class_name, const ItemDef *item);

/* The tool type that a node asks for, in the spelling that the tools have; NULL for none. */
const char *item_read_required_tool(ItemReading reading, Node node);

/* data.c */

/* Reads the fields of the item's data class. */
void item_read_data(ItemReading reading);

/* Seconds, as frames. A time above zero is at least one frame. */
int32_t read_seconds(Node node, double fallback);

/* presentation.c */

void item_read_assets(ItemReading reading);

/* Tells clients the numbers of the item's data class. */
void item_list_stats(ItemDef *item, Arena *arena);

/* "#rrggbb" from a text, or from {"r", "g", "b"} with each from 0 to 1. */
const char *item_read_color(Node node, const char *fallback);

/* recipes.c */

/* A list of recipes, or the path of a file that holds one. */
void desk_read_recipes(Loader *loader, Node node, DeskData *desk);

/* The file that a desk's "crafting_recipe_db" names, or NULL if it names none in the world. */
const char *desk_recipe_path(Loader *loader, Node node);

/* references.c */

/* What a reference must name. */
typedef enum Wanted {
    WANT_GRANTABLE, /* anything that a player can be given, money included */
    WANT_CARRIED,   /* what takes a slot in a bag */
    WANT_KEY,       /* that, or a key item */
    WANT_MATERIAL,
    WANT_FUEL,
    WANT_FIXTURE,
} Wanted;

/* The item that a node names. NULL if the node is blank, or after an error. */
const ItemDef *item_read_reference(Loader *loader, Node node, Wanted wanted);

/* The same, and an error if the object leaves that key out or blank. */
const ItemDef *item_require_reference(Loader *loader, Node object, const char *key, Wanted wanted);

/* {ID: COUNT}, or a list of ids and {"item", "count"}. An item that is repeated adds up. */
ItemAmounts item_read_amounts(Loader *loader, Node node, Wanted wanted);

/* The path of a file or folder that must lie within the world's folder, or NULL if it leaves it. */
const char *path_within_world(Loader *loader, const char *relative);
