/* References to items, and to the files that hold them. */
#include <string.h>

#include "server/content/items/reading.h"

typedef ARRAY(ItemAmount) AmountArray;

static const char *const WANTED_NAMES[] = {
    [WANT_GRANTABLE] = "something that a player can be given",
    [WANT_CARRIED] = "something that goes in a bag",
    [WANT_KEY] = "something that a player can hold as a key",
    [WANT_MATERIAL] = "a material",
    [WANT_FUEL] = "a fuel",
    [WANT_FIXTURE] = "a chest, crafting desk, tree or ore mine",
};

static bool suits(const ItemDef *item, Wanted wanted)
{
    ItemType type = item->info.type;
    bool held = !item_is_fixture(item) && item->info.money == 0;
    switch (wanted) {
    case WANT_GRANTABLE:
        return !item_is_fixture(item) && type != ITEM_BERRY;
    case WANT_CARRIED:
        return held && type == ITEM_STANDARD;
    case WANT_KEY:
        return held && (type == ITEM_STANDARD || type == ITEM_KEY);
    case WANT_MATERIAL:
        return item_is_material(item);
    case WANT_FUEL:
        return item->data == DATA_FUEL;
    case WANT_FIXTURE:
        return item_is_fixture(item);
    }
    return false;
}

static const ItemDef *if_suited(const ItemDef *item, Node node, Wanted wanted)
{
    if (!item || suits(item, wanted))
        return item;
    /* An item of an unknown class has been reported already. */
    if (item->info.item_class)
        report_error(node_origin(node), "\"%s\" is not %s", item->info.id, WANTED_NAMES[wanted]);
    return NULL;
}

const ItemDef *item_read_reference(Loader *loader, Node node, Wanted wanted)
{
    if (node_is_blank(node))
        return NULL;
    return if_suited(items_find(loader, node, ITEM_STANDARD), node, wanted);
}

const ItemDef *item_require_reference(Loader *loader, Node object, const char *key, Wanted wanted)
{
    Node node = node_require(object, key);
    return if_suited(items_find(loader, node, ITEM_STANDARD), node, wanted);
}

static void add_amount(AmountArray *amounts, const ItemDef *item, int32_t count)
{
    if (!item)
        return;
    ARRAY_EACH (ItemAmount, amount, *amounts) {
        if (amount->item == item) {
            amount->count += count;
            return;
        }
    }
    ARRAY_PUSH(*amounts, (ItemAmount){item, count});
}

static void read_counted_ids(Loader *loader, Node object, Wanted wanted, AmountArray *amounts)
{
    NodeList members = node_members(object, MAX_LISTED_ITEMS);
    ARRAY_EACH (const Node, member, members) {
        const char *id = node_key(*member);
        const ItemDef *item = loose_table_get(&loader->items, id);
        if (!item && !loader->items_incomplete)
            report_error(node_origin(*member), "there is no item \"%.*s\"%s", MAX_ID_BYTES, id,
                         loader_suggestion(loader, &loader->items, id));
        add_amount(amounts, if_suited(item, *member, wanted), node_int(*member, 1, MAX_STACK, 1));
    }
}

static void read_entry(Loader *loader, Node entry, Wanted wanted, AmountArray *amounts)
{
    if (!node_is_object(entry)) {
        add_amount(amounts, item_read_reference(loader, entry, wanted), 1);
    } else if (!node_given(node_get(entry, "item"))) {
        read_counted_ids(loader, entry, wanted, amounts);
    } else {
        const ItemDef *item = item_require_reference(loader, entry, "item", wanted);
        add_amount(amounts, item,
                   node_int(node_get_either(entry, "count", "amount"), 1, MAX_STACK, 1));
        node_finish(entry);
    }
}

ItemAmounts item_read_amounts(Loader *loader, Node node, Wanted wanted)
{
    AmountArray amounts = {0};
    size_t count = node_count(node, MAX_LISTED_ITEMS);
    for (size_t i = 0; i < count; i++)
        read_entry(loader, node_at(node, i), wanted, &amounts);
    ItemAmounts kept;
    LIST_KEEP(kept, amounts, &loader->world->arena);
    return kept;
}

const char *path_within_world(Loader *loader, const char *relative)
{
    if (!*relative || strspn(relative, "/\\") > 0)
        return NULL;
    for (const char *part = relative; *part; part += strspn(part, "/\\")) {
        size_t length = strcspn(part, "/\\");
        if (length == 2 && strncmp(part, "..", 2) == 0)
            return NULL;
        part += length;
    }
    return folder_path(&loader->listings, loader->folder, relative);
}
