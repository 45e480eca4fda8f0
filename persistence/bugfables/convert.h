/* A Bug Fables save as the first batch of a session. No world is needed: an item's id is its
 * number, until a world that has that number loads the session. */
#pragma once

#include "persistence/bugfables/parse.h"
#include "protocol/model/save.h"

/* The name that the save was given in the game, made into a valid name for a player. */
const char *bugfables_player_name(const BugFablesSave *save, Arena *arena);

/* The records, none of them blank, and a ledger that accounts for them. `player` gets the bag. */
SaveBatch bugfables_convert(const BugFablesSave *save, const char *player, Arena *arena);
