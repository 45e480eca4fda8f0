/* Finds the locks that no player could open, by following every way that the world hands out an
 * item. It errs towards silence: flags, prices, tools and ingredients are taken to be no obstacle.
 */
#include "server/content/items/reading.h"

typedef struct Lock {
    Origin origin;
    const ItemDef *key;
    const ItemDef *bag; /* NULL for a chest */
} Lock;

typedef struct Supply {
    const World *world;
    bool *obtainable; /* as in World.items */
    bool grew;
} Supply;

void locks_check_later(Loader *loader, Node place, const ItemDef *key, const ItemDef *bag)
{
    ARRAY_PUSH(loader->locks, (Lock){loader_keep_origin(loader, place), key, bag});
}

static bool is_obtainable(const Supply *supply, const ItemDef *item)
{
    return item && supply->obtainable[item - supply->world->items.items];
}

static void add(Supply *supply, const ItemDef *item)
{
    if (!item || is_obtainable(supply, item))
        return;
    supply->obtainable[item - supply->world->items.items] = true;
    supply->grew = true;
}

static void add_amounts(Supply *supply, ItemAmounts amounts)
{
    ARRAY_EACH (const ItemAmount, amount, amounts)
        add(supply, amount->item);
}

static void add_from_object(Supply *supply, const ObjectDef *object)
{
    const ItemDef *item = object->item;
    if (item->data == DATA_RESOURCE) {
        add(supply, item->resource.yield);
        add_amounts(supply, item->resource.on_destroy);
    } else if (item->data == DATA_DESK) {
        ARRAY_EACH (const Recipe, recipe, item->desk.recipes)
            add(supply, recipe->product.item);
    } else if (!object->locked || is_obtainable(supply, object->key)) {
        add_amounts(supply, object->contents);
    }
}

static void add_from_entity(Supply *supply, const EntityDef *def)
{
    if (def->type == PLACED_ITEM)
        add(supply, def->pickup.item);
    else if (def->type == PLACED_OBJECT)
        add_from_object(supply, &def->object);
    else if (def->type == PLACED_ACTOR && def->actor.drops)
        for (size_t i = 0; i < DROP_COLUMNS; i++)
            add(supply, def->actor.drops->items[i]);
}

static bool hands_out(Opcode code)
{
    return code == OP_ADD_ITEM || code == OP_ADD_ITEM_TOSS || code == OP_GIVE_ITEM ||
           code == OP_CREATE_ITEM || code == OP_MAKE_ITEM;
}

static void add_from_scripts(Supply *supply, const Loader *loader)
{
    const World *world = supply->world;
    bool any_number = false; /* a flagvar names the item */
    ARRAY_EACH (const ScriptUse, use, loader->scripts) {
        ARRAY_EACH (const Op, op, use->script) {
            const Argument *item = hands_out(op->code) ? op_argument(op, ARG_ITEM) : NULL;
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

void locks_check(Loader *loader)
{
    const World *world = loader->world;
    if (!loader->locks.count)
        return;
    Supply supply = {world, ARENA_ARRAY(&loader->scratch, bool, world->items.count), false};
    add_from_scripts(&supply, loader);
    do { /* a chest may hold the key to another */
        supply.grew = false;
        ARRAY_EACH (const MapDef, map, world->maps)
            ARRAY_EACH (const EntityDef, def, map->entities)
                add_from_entity(&supply, def);
    } while (supply.grew);

    ARRAY_EACH (const Lock, lock, loader->locks) {
        if (!lock->key)
            report_warning(lock->origin, "this is locked and has no \"key\", so it never opens");
        else if (!is_obtainable(&supply, lock->key) &&
                 (!lock->bag || is_obtainable(&supply, lock->bag)))
            report_warning(lock->origin, "this is locked, and no player can get its key \"%s\"",
                           lock->key->info.id);
    }
}
