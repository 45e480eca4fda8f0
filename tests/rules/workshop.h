/* A world with an item of every class, and random requests about them. */
#pragma once

#include "base/random.h"
#include "tests/rules/goods.h"

/* A world of one map, "field", with the items of workshop.c and these entities. A bag has 6 slots
 * and the storage 3. */
Game *workshop_with(const char *entities);

/* Two maps with every kind of object, and a pedlar who hands out every kind of item. */
Game *workshop(void);

/* Most fit what the guest can reach; the rest have a member gone wild. */
Request workshop_request(Random *random, const Guest *guest);

/* No stack or container is over its limit, and every bag's contents have just one way in. */
void workshop_check_limits(const Game *game);

/* A session made from the save lists that same save, and has no complaint about it. */
void workshop_check_reload(const Game *game);
