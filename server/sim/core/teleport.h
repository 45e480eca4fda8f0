/* Putting a player on a map, or elsewhere on it, at once. */
#pragma once

#include "server/sim/core/place.h"

void player_enter_map(Player *player, Place place);
void player_leave_map(Player *player);

/* Moves the player to a map at once. Without a position they appear at the chosen appear point,
 * or failing that at appear point 0, or at the map's `start`. */
void player_teleport(Player *player, const MapDef *map, const Vec3 *position);

/* The same as scripts and exits do it: a map that it leaves empty loads afresh, even if that is
 * where it leads. */
void player_warp(Player *player, const MapDef *map, const Vec3 *position);

/* Moves the player within their map. False if no appear point of that number is open. */
bool player_to_appear_point(Player *player, int32_t number);

/* Puts the player at rest on their respawn point, or somewhere safe if that keeps sending them
 * back. */
void player_respawn(Player *player);
