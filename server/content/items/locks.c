/* Finds the locks that no player could open, by following every way that the world hands out an
 * item. It errs towards silence: flags, prices, tools and ingredients are taken to be no obstacle.
 */
#include "server/content/entities/item.h"
#include "server/content/entities/object.h"
#include "server/content/items/reading.h"

/* A locked chest or kind of bag. */
typedef struct Keyhole {
    Origin origin;
    const ItemDef *key;
    const ItemDef *bag; /* NULL for a chest */
} Keyhole;

/* One of the chests that a key opens. */
typedef struct Chest {
    ItemAmounts contents;
    const struct Chest *next;
} Chest;

/* What is known of one item. */
typedef struct Stock {
    bool obtainable;
    bool placed;        /* a fixture whose yield or products have been counted */
    const Chest *opens; /* as a key */
} Stock;

typedef struct Supply {
    const World *world;
    Stock *stocks;                  /* as in World.items */
    ARRAY(const ItemDef *) untried; /* obtainable, but not yet tried as a key */
    Arena *scratch;
} Supply;

void locks_check_later(Loader *loader, Node place, const ItemDef *key, const ItemDef *bag)
{
    ARRAY_PUSH(loader->keyholes, (Keyhole){loader_keep_origin(loader, place), key, bag});
}

static Stock *stock_of(const Supply *supply, const ItemDef *item)
{
    return &supply->stocks[item - supply->world->items.items];
}

static bool is_obtainable(const Supply *supply, const ItemDef *item)
{
    return item && stock_of(supply, item)->obtainable;
}

static void add(Supply *supply, const ItemDef *item)
{
    if (!item || is_obtainable(supply, item))
        return;
    stock_of(supply, item)->obtainable = true;
    ARRAY_PUSH(supply->untried, item);
}

static void add_amounts(Supply *supply, ItemAmounts amounts)
{
    ARRAY_EACH (const ItemAmount, amount, amounts)
        add(supply, amount->item);
}

static void add_from_object(Supply *supply, const ObjectDef *object)
{
    const ItemDef *item = object->item;
    if (stock_of(supply, item)->placed)
        return;
    stock_of(supply, item)->placed = item->data != DATA_CONTAINER;
    if (item->data == DATA_RESOURCE) {
        add(supply, item->resource.yield);
        add_amounts(supply, item->resource.on_destroy);
    } else if (item->data == DATA_DESK) {
        ARRAY_EACH (const Recipe, recipe, item->desk.recipes)
            add(supply, recipe->product.item);
    } else if (!object->locked) {
        add_amounts(supply, object->contents);
    } else if (object->key) {
        Stock *key = stock_of(supply, object->key);
        Chest *chest = ARENA_NEW(supply->scratch, Chest);
        *chest = (Chest){object->contents, key->opens};
        key->opens = chest;
    }
}

static void add_from_entity(Supply *supply, const EntityDef *def)
{
    if (as_pickup(def))
        add(supply, as_pickup(def)->item);
    else if (as_object(def))
        add_from_object(supply, as_object(def));
    else if (as_actor(def) && as_actor(def)->drops)
        for (size_t i = 0; i < DROP_COLUMNS; i++)
            add(supply, as_actor(def)->drops->items[i]);
}

static void add_from_scripts(Supply *supply, const Loader *loader)
{
    const World *world = supply->world;
    bool any_number = false; /* a flagvar names the item */
    ARRAY_EACH (const ScriptUse, use, loader->scripts) {
        ARRAY_EACH (const Op, op, use->script) {
            const Argument *item = op->form->does & DOES_GIVE ? op_argument(op, ARG_ITEM) : NULL;
            if (item && item->source == FROM_NAME)
                add(supply, world_item(world, item->text));
            else if (item && item->source == FROM_NUMBER)
                add(supply, world_item_numbered(world, op_item_range(op), item->number));
            else
                any_number |= item != NULL;
        }
    }
    ARRAY_EACH (const ItemDef, item, world->items)
        if (any_number && item->number != NO_NUMBER)
            add(supply, item);
}

/* A chest may hold the key to another. */
static void add_from_locked_chests(Supply *supply)
{
    while (supply->untried.count > 0) {
        const ItemDef *key = supply->untried.items[--supply->untried.count];
        for (const Chest *chest = stock_of(supply, key)->opens; chest; chest = chest->next)
            add_amounts(supply, chest->contents);
    }
    ARRAY_FREE(supply->untried);
}

void locks_check(Loader *loader)
{
    const World *world = loader->world;
    if (!loader->keyholes.count)
        return;
    Supply supply = {.world = world, .scratch = &loader->scratch};
    supply.stocks = ARENA_ARRAY(&loader->scratch, Stock, world->items.count);
    add_from_scripts(&supply, loader);
    ARRAY_EACH (const MapDef, map, world->maps)
        ARRAY_EACH (const EntityDef, def, map->entities)
            add_from_entity(&supply, def);
    add_from_locked_chests(&supply);

    ARRAY_EACH (const Keyhole, keyhole, loader->keyholes) {
        if (!keyhole->key)
            report_warning(keyhole->origin, "this is locked and has no \"key\", so it never opens");
        else if (!is_obtainable(&supply, keyhole->key) &&
                 (!keyhole->bag || is_obtainable(&supply, keyhole->bag)))
            report_warning(keyhole->origin, "this is locked, and no player can get its key \"%s\"",
                           keyhole->key->info.id);
    }
}
