#include "server/sim/core/inventory.h"

enum { MAX_UNKNOWN_NAMED = 8 };

static int32_t usual_capacity(const World *world, const char *name)
{
    for (Worn worn = WORN_WEAPON; worn < WORN_COUNT; worn++)
        if (text_equal(name, WORN_NAMES[worn]))
            return 1;
    return text_equal(name, "bag")       ? world->sizes.bag
           : text_equal(name, "storage") ? world->sizes.storage
                                         : MAX_STACKS;
}

Container *inventory_container(Inventory *inventory, const char *player, const char *name)
{
    ARRAY_EACH (Container *, found, inventory->containers)
        if (text_equal((*found)->player, player) && text_equal((*found)->name, name))
            return *found;
    Container *container = NEW(Container);
    container->player = arena_text(pool_arena(&inventory->texts), player);
    container->name = arena_text(pool_arena(&inventory->texts), name);
    container->capacity = usual_capacity(inventory->world, name);
    ARRAY_PUSH(inventory->containers, container);
    return container;
}

Container *inventory_home(Inventory *inventory, const char *player, ItemType type)
{
    if (type == ITEM_STANDARD)
        return inventory_container(inventory, player, "bag");
    return inventory_container(inventory, NULL, type == ITEM_KEY ? "key" : "medal");
}

Container *inventory_holder(const Inventory *inventory, const Container *contents)
{
    ARRAY_EACH (Container *const, container, inventory->containers)
        ARRAY_EACH (const ItemStack, stack, (*container)->stacks)
            if (stack->contents && text_equal(stack->contents, contents->name))
                return *container;
    return NULL;
}

Container *inventory_outermost(const Inventory *inventory, Container *container)
{
    /* Bounded, because a save that was edited by hand may hold a loop. */
    for (int depth = 0; depth < MAX_BAG_DEPTH; depth++) {
        Container *holder = inventory_holder(inventory, container);
        if (!holder)
            break;
        container = holder;
    }
    return container;
}

void inventory_restore(Inventory *inventory, const ContainerRecord *record)
{
    Container *container = inventory_container(inventory, record->player, record->name);
    const ItemStack *stacks = shape_copy(&ITEM_STACK_SHAPE, record->stacks.items,
                                         record->stacks.count, pool_arena(&inventory->texts));
    for (size_t i = 0; i < record->stacks.count; i++)
        ARRAY_PUSH(container->stacks, stacks[i]);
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

bool inventory_is_full(const Container *container)
{
    return container->stacks.count >= (size_t)container->capacity;
}

void inventory_touch(Inventory *inventory, Container *container)
{
    container->changed = inventory->changed = true;
}

static void account(Inventory *inventory, Container *container, const char *item, int32_t change,
                    Cause cause)
{
    inventory_touch(inventory, container);
    outbox_account(inventory->outbox, (LedgerEntry){cause.player, "item", item, container->name,
                                                    change, cause.reason});
}

bool inventory_holds_within(Inventory *inventory, const ItemStack *stack)
{
    return stack->contents && inventory_container(inventory, NULL, stack->contents)->stacks.count;
}

bool stacks_are_alike(const ItemStack *a, const ItemStack *b)
{
    return text_equal(a->item, b->item) && text_equal(a->material, b->material) &&
           a->durability == b->durability && !a->contents && !b->contents;
}

int32_t stack_limit(const Inventory *inventory, const ItemStack *stack)
{
    const ItemDef *item = world_item(inventory->world, stack->item);
    return clamp_int(item ? item->info.max_stack : stack->count, 1, INT32_MAX);
}

static int64_t room_within(const Inventory *inventory, const Container *container, ItemStack stack,
                           int32_t capacity)
{
    int64_t limit = stack_limit(inventory, &stack);
    int64_t room = limit * clamp_int(capacity - (int64_t)container->stacks.count, 0, capacity);
    ARRAY_EACH (const ItemStack, held, container->stacks)
        if (stacks_are_alike(held, &stack) && held->count < limit)
            room += limit - held->count;
    return room;
}

int64_t inventory_room(const Inventory *inventory, const Container *container, ItemStack stack)
{
    return room_within(inventory, container, stack, container->capacity);
}

bool inventory_has_room(const Inventory *inventory, const Container *container, ItemStack stack)
{
    return inventory_room(inventory, container, stack) >= stack.count;
}

bool inventory_add(Inventory *inventory, Container *container, ItemStack stack, Cause cause)
{
    if (room_within(inventory, container, stack, MAX_STACKS) < stack.count)
        return false;
    account(inventory, container, stack.item, stack.count, cause);
    int32_t limit = stack_limit(inventory, &stack);
    int32_t left = stack.count;
    ARRAY_EACH (ItemStack, held, container->stacks) {
        int32_t added =
            stacks_are_alike(held, &stack) ? clamp_int(limit - held->count, 0, left) : 0;
        held->count += added;
        left -= added;
    }
    for (; left > 0; left -= stack.count) {
        stack.count = left < limit ? left : limit;
        ARRAY_PUSH(container->stacks, stack);
    }
    return true;
}

void inventory_insert(Inventory *inventory, Container *container, size_t index, ItemStack stack,
                      Cause cause)
{
    account(inventory, container, stack.item, stack.count, cause);
    ARRAY_PUSH(container->stacks, stack);
    for (size_t i = container->stacks.count - 1; i > index; i--)
        container->stacks.items[i] = container->stacks.items[i - 1];
    container->stacks.items[index] = stack;
}

void inventory_top_up(Inventory *inventory, Container *container, size_t index, int32_t count,
                      Cause cause)
{
    account(inventory, container, container->stacks.items[index].item, count, cause);
    container->stacks.items[index].count += count;
}

ItemStack inventory_take(Inventory *inventory, Container *container, size_t index, int32_t count,
                         Cause cause)
{
    ItemStack taken = container->stacks.items[index];
    taken.count = count;
    account(inventory, container, taken.item, -count, cause);
    container->stacks.items[index].count -= count;
    if (container->stacks.items[index].count == 0)
        ARRAY_REMOVE(container->stacks, index);
    return taken;
}

void inventory_remove(Inventory *inventory, Container *container, size_t index, Cause cause)
{
    ItemStack removed = inventory_take(inventory, container, index, 1, cause);
    Container *within =
        removed.contents ? inventory_container(inventory, NULL, removed.contents) : NULL;
    while (within && within->stacks.count &&
           inventory_add(inventory, container, within->stacks.items[0], cause))
        inventory_take(inventory, within, 0, within->stacks.items[0].count, cause);
}

int64_t container_count(const Container *container, const char *item)
{
    int64_t count = 0;
    ARRAY_EACH (const ItemStack, stack, container->stacks)
        count += text_equal(stack->item, item) ? stack->count : 0;
    return count;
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

/* The id of its item or material, if the world lacks that; or NULL. */
static const char *undefined_part(Inventory *inventory, Container *container, ItemStack *stack)
{
    if (!match_stack(inventory, container, stack))
        return stack->item;
    return stack->material && !world_item(inventory->world, stack->material) ? stack->material
                                                                             : NULL;
}

void inventory_match_catalogue(Inventory *inventory)
{
    TextBuffer named = {0};
    size_t unknown = 0;
    ARRAY_EACH (Container *, container, inventory->containers) {
        ARRAY_EACH (ItemStack, stack, (*container)->stacks) {
            const char *id = undefined_part(inventory, *container, stack);
            if (id && unknown++ < MAX_UNKNOWN_NAMED)
                text_append_format(&named, "%s\"%s\" (in %s)", unknown > 1 ? ", " : "", id,
                                   (*container)->name);
        }
    }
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
