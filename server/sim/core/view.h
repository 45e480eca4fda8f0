/* Turning the state into what clients see of it. */
#pragma once

#include "server/sim/core/state.h"

void view_send_catalogue(const Player *player);

/* Sends the whole of the save that the player may see: all but the others' own records. */
void view_send_save(const Player *player);

/* Sends each player their part of what this step has saved. */
void view_send_save_changes(Session *session);

/* Describes the player's map to them, and them to those already on it. */
void view_introduce(const Player *player);

/* Tells a map's players of the entities that have appeared, changed or vanished. */
void view_send_entity_changes(Map *map);

View view_of(const Player *player);

/* Describes the player to those on their map. */
void view_describe_player(const Player *player);
