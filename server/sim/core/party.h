/* Players coming and going: taking a seat, entering a map, and being saved. */
#pragma once

#include "server/sim/core/state.h"

/* Seats a player where they were saved, or at the world's start. */
void party_join(Session *session, int seat, const char *name);

/* The same for one whom the party already knows to be here. Their visits count on from `visit`. */
void party_resume(Session *session, int seat, const char *name, int32_t visit);

/* Someone who has played here, as last saved, or NULL. It lasts until the next join. */
PlayerRecord *party_member(const Session *session, const char *name);

/* Finishes whatever the player was in the middle of. */
void party_settle(Player *player);

/* Settles and saves the player, and frees the seat. */
void party_leave(Player *player);

/* Saves where the player is, if that has changed. */
void party_save_player(Player *player);
