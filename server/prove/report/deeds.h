/* Words for single changes and things. Each is in `arena`, or NULL if it is not worth telling. */
#pragma once

#include "server/content/world.h"

/* Such as "pick up Glow Oil" or "pay 12". */
const char *deed_of_ledger(const World *world, const LedgerEntry *entry, Arena *arena);

/* Such as "flag tea_served is set". `map` is where it happened, or NULL. */
const char *deed_of_record(const World *world, const MapDef *map, const SaveRecord *record,
                           Arena *arena);

/* What an author would call a placed entity. Never NULL. */
const char *entity_title(const EntityDef *def, Arena *arena);
