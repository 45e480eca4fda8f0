#include "server/sim/state/inventory.h"

enum { MAX_UNKNOWN_NAMED = 8 };

void inventory_free(Inventory *inventory)
{
    ARRAY_EACH (Container *, container, inventory->containers)
        ARRAY_FREE((*container)->stacks);
    ARRAY_FREE(inventory->containers);
    arena_free(&inventory->arena);
}

Container *inventory_container(Inventory *inventory, const char *player, const char *name)
{
    ARRAY_EACH (Container *, found, inventory->containers)
        if (text_equal((*found)->player, player) && text_equal((*found)->name, name))
            return *found;
    Container *container = ARENA_NEW(&inventory->arena, Container);
    container->player = arena_text(&inventory->arena, player);
    container->name = arena_text(&inventory->arena, name);
    ARRAY_PUSH(inventory->containers, container);
    return container;
}

Container *inventory_home(Inventory *inventory, const char *player, ItemType type)
{
    if (type == ITEM_STANDARD)
        return inventory_container(inventory, player, "bag");
    return inventory_container(inventory, NULL, type == ITEM_KEY ? "key" : "medal");
}

void inventory_restore(Inventory *inventory, const ContainerRecord *record)
{
    Container *container = inventory_container(inventory, record->player, record->name);
    ARRAY_EACH (const ItemStack, saved, record->stacks) {
        ItemStack stack = *saved;
        stack.item = arena_text(&inventory->arena, saved->item);
        ARRAY_PUSH(container->stacks, stack);
    }
}

static SaveRecord record_of(const Container *container)
{
    ContainerRecord record = {
        container->player, container->name, {container->stacks.items, container->stacks.count}};
    return (SaveRecord){RECORD_CONTAINER, .container = record};
}

void inventory_list(const Inventory *inventory, RecordArray *records)
{
    ARRAY_EACH (Container *const, container, inventory->containers)
        if ((*container)->stacks.count)
            ARRAY_PUSH(*records, record_of(*container));
}

void inventory_save_changes(Inventory *inventory)
{
    if (!inventory->changed)
        return;
    ARRAY_EACH (Container *, container, inventory->containers) {
        if ((*container)->changed) {
            SaveRecord record = record_of(*container);
            outbox_save(inventory->outbox, &record);
        }
        (*container)->changed = false;
    }
    inventory->changed = false;
}

bool inventory_is_full(const Inventory *inventory, const Container *container)
{
    const WorldSizes *sizes = &inventory->world->sizes;
    int32_t capacity = text_equal(container->name, "bag")       ? sizes->bag
                       : text_equal(container->name, "storage") ? sizes->storage
                                                                : MAX_STACKS;
    return container->stacks.count >= (size_t)capacity;
}

static void account(Inventory *inventory, Container *container, const char *item, int32_t change,
                    Cause cause)
{
    container->changed = inventory->changed = true;
    outbox_account(inventory->outbox, (LedgerEntry){cause.player, "item", item, container->name,
                                                    change, cause.reason});
}

bool inventory_add(Inventory *inventory, Container *container, const ItemDef *item, Cause cause)
{
    if (container->stacks.count >= MAX_STACKS)
        return false;
    ARRAY_PUSH(container->stacks, (ItemStack){.item = item->info.id, .count = 1});
    account(inventory, container, item->info.id, 1, cause);
    return true;
}

void inventory_remove(Inventory *inventory, Container *container, size_t index, Cause cause)
{
    account(inventory, container, container->stacks.items[index].item, -1, cause);
    if (--container->stacks.items[index].count == 0)
        ARRAY_REMOVE(container->stacks, index);
}

static const ItemDef *item_by_number(const World *world, const Container *container, const char *id)
{
    int64_t number = 0;
    if (!text_to_integer(id, 0, INT32_MAX, &number))
        return NULL;
    ItemType range = text_equal(container->name, "medal") ? ITEM_MEDAL : ITEM_STANDARD;
    return world_item_numbered(world, range, (int32_t)number);
}

/* Whether the stack is, or has now become, an item of the catalogue. */
static bool match_stack(Inventory *inventory, Container *container, ItemStack *stack)
{
    if (world_item(inventory->world, stack->item))
        return true;
    const ItemDef *item = item_by_number(inventory->world, container, stack->item);
    if (!item)
        return false;
    Cause cause = {.reason = "catalogue"};
    account(inventory, container, stack->item, -stack->count, cause);
    stack->item = item->info.id;
    account(inventory, container, stack->item, stack->count, cause);
    return true;
}

void inventory_match_catalogue(Inventory *inventory)
{
    TextBuffer named = {0};
    size_t unknown = 0;
    ARRAY_EACH (Container *, container, inventory->containers)
        ARRAY_EACH (ItemStack, stack, (*container)->stacks)
            if (!match_stack(inventory, *container, stack) && unknown++ < MAX_UNKNOWN_NAMED)
                text_append_format(&named, "%s\"%s\" (in %s)", unknown > 1 ? ", " : "", stack->item,
                                   (*container)->name);
    if (unknown > MAX_UNKNOWN_NAMED)
        text_append_format(&named, " and %zu more", unknown - MAX_UNKNOWN_NAMED);
    if (unknown)
        outbox_warn(inventory->outbox,
                    "the save holds %s, which the world does not define; %s kept", text_of(&named),
                    unknown == 1 ? "it is" : "they are");
    ARRAY_FREE(named);
}

int container_find(const Container *container, const char *item)
{
    for (size_t i = 0; i < container->stacks.count; i++)
        if (text_equal(container->stacks.items[i].item, item))
            return (int)i;
    return -1;
}
