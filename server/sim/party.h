/* Players coming and going: taking a seat, entering a map, and being saved. */
#pragma once

#include "server/sim/player.h"

/* Seats a player where they were saved, or at the world's start. */
void party_join(Session *session, int seat, const char *name);

/* Finishes whatever the player was in the middle of, saves them and frees the seat. */
void party_leave(Player *player);

/* Takes the player off their map and puts them outdoors on another. */
void party_change_map(Player *player, const MapDef *map, Vec3 position);

/* Saves where the player is, if that has changed. */
void party_save_player(Player *player);

void party_free_player(Player *player);
