/* What a crafting desk keeps while its map is loaded. */
#pragma once

#include "server/sim/state/state.h"

typedef struct Desk {
    Container *fuel;      /* what is in its fire; NULL if it needs none */
    int64_t unit_ends_at; /* the frame at which the burning unit is used up */
    Player *crafter;      /* NULL unless `recipe` is under way */
    const Recipe *recipe;
    int64_t done_at;
} Desk;
