/* Every container of a session: the players' bags, and the party's key items, medals and storage.
 * A container is an ordered list of stacks. Each gain and loss gets its row in the ledger. */
#pragma once

#include "server/sim/state/progress.h"

/* No container holds more stacks than this, even those that the rules call unlimited. */
enum { MAX_STACKS = 4096 };

typedef struct Container {
    const char *player; /* NULL if the party shares it */
    const char *name;
    ARRAY(ItemStack) stacks; /* an item that the world no longer defines stays among them */
    bool changed;
} Container;

typedef struct Inventory {
    const World *world;
    Outbox *outbox;
    ARRAY(Container *) containers;
    bool changed;
    Arena arena;
} Inventory;

void inventory_free(Inventory *inventory);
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

bool inventory_is_full(const Inventory *inventory, const Container *container);

/* Appends one item whatever the container's capacity. False only at MAX_STACKS. */
bool inventory_add(Inventory *inventory, Container *container, const ItemDef *item, Cause cause);

/* Takes one item from the stack at `index`, which must exist. */
void inventory_remove(Inventory *inventory, Container *container, size_t index, Cause cause);

/* The index of the first stack of an item, or -1. */
int container_find(const Container *container, const char *item);
