/* From a name as someone typed it to the name as it is saved. The rest of this layer takes names
 * exactly. Each call belongs within a transaction of database.h. */
#pragma once

#include "persistence/sessions.h"
#include "protocol/names/names.h"

/* Of twins that `typed` does not tell apart, the choice is the oldest. A name from before a
 * rename means the renamed session. */
bool spellings_find_session(Database *database, const char *typed, Arena *arena, NameChoice *choice,
                            Error *error);

/* Replaces `*name` with the saved spelling. It is an error if it means no session, or several. */
bool spellings_require_session(Database *database, const char **name, Arena *arena, Error *error);

/* It is an error if a session has this name in any spelling. */
bool spellings_require_free(Database *database, const char *name, Error *error);

/* Everyone who has a login or progress in a session. */
bool spellings_list_players(Database *database, const char *session, Arena *arena, Names *players,
                            Error *error);

/* Stores the folded form of each session's name that has none. That only makes finding it quick, so
 * whoever adds or renames a session need not call this. */
bool spellings_index(Database *database, Error *error);
