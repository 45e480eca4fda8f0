/* Every container of a session: the players' bags, and the party's key items, medals and storage.
 * A container is an ordered list of stacks. Each gain and loss gets its row in the ledger. */
#pragma once

#include "base/pool.h"
#include "server/sim/core/progress.h"

/* No container holds more stacks than this, even those that the rules call unlimited. */
enum { MAX_STACKS = 4096 };

/* How many bags may lie one within the other. */
enum { MAX_BAG_DEPTH = 8 };

typedef struct Container {
    const char *player; /* NULL if the party shares it */
    const char *name;
    ARRAY(ItemStack) stacks; /* an item that the world no longer defines stays among them */
    int32_t capacity;        /* in stacks; whoever opens a chest or bag sets theirs */
    bool changed;
} Container;

typedef struct Inventory {
    const World *world;
    Outbox *outbox;
    ARRAY(Container *) containers;
    bool changed;
    Pool texts;
} Inventory;

void inventory_restore(Inventory *inventory, const ContainerRecord *record);

/* Once all is restored: an id that is one of the catalogue's numbers, as in an imported save,
 * becomes that item. Whatever else the world does not define is kept, with one warning. */
void inventory_match_catalogue(Inventory *inventory);

void inventory_list(const Inventory *inventory, RecordArray *records);

/* Saves the containers that have changed. Called once, at the end of a step. */
void inventory_save_changes(Inventory *inventory);

/* The container with that owner and name, which starts out empty. It never moves. */
Container *inventory_container(Inventory *inventory, const char *player, const char *name);

/* Where an item of `type` goes when `player` gets it. Not for berries, which are flags. */
Container *inventory_home(Inventory *inventory, const char *player, ItemType type);

/* The container with the bag whose contents these are, or NULL if they are no bag's. */
Container *inventory_holder(const Inventory *inventory, const Container *contents);

/* The last of its holders, or itself if it has none. */
Container *inventory_outermost(const Inventory *inventory, Container *container);

bool inventory_is_full(const Container *container);

/* Whether the stack is a bag with something in it. */
bool inventory_holds_within(Inventory *inventory, const ItemStack *stack);

/* Whether two stacks may be merged: the same item, material and wear, and neither a bag in use. */
bool stacks_are_alike(const ItemStack *a, const ItemStack *b);

/* The stack of an item that the world no longer defines stays the size that it is. */
int32_t stack_limit(const Inventory *inventory, const ItemStack *stack);

/* How many like this stack would fit within the container's capacity. */
int64_t inventory_room(const Inventory *inventory, const Container *container, ItemStack stack);

/* Whether all of the stack fits within the container's capacity. */
bool inventory_has_room(const Inventory *inventory, const Container *container, ItemStack stack);

/* Tops up alike stacks and appends the rest, whatever the capacity. False, changing nothing, only
 * beyond MAX_STACKS. The stack's texts must last as long as the session. */
bool inventory_add(Inventory *inventory, Container *container, ItemStack stack, Cause cause);

/* Makes it a stack of its own at `index`, whatever the capacity. */
void inventory_insert(Inventory *inventory, Container *container, size_t index, ItemStack stack,
                      Cause cause);

/* Adds `count` to the stack at `index`, whatever its limit. */
void inventory_top_up(Inventory *inventory, Container *container, size_t index, int32_t count,
                      Cause cause);

/* Takes `count` from the stack at `index`, which must have that many, and returns them. */
ItemStack inventory_take(Inventory *inventory, Container *container, size_t index, int32_t count,
                         Cause cause);

/* Has the container saved after its stacks were rearranged or worn in place. */
void inventory_touch(Inventory *inventory, Container *container);

/* How many of an item the container holds. */
int64_t container_count(const Container *container, const char *item);

/* Destroys one item of the stack at `index`. A bag leaves what it held in its place. */
void inventory_remove(Inventory *inventory, Container *container, size_t index, Cause cause);

/* The index of the first stack of an item, or -1. */
int container_find(const Container *container, const char *item);
