/* Games with a companion in them. */
#pragma once

#include "tests/rules/game.h"

/* A world whose companion "pet" has these members, on a map "field" with these entities. There is
 * also an empty map, "yard". Ana has joined, and has chosen the companion for one frame. */
Guest *with_pet_among(const char *members, const char *entities);
Guest *with_pet(const char *members);

/* Joins as Ana, and chooses the companion for one frame. */
Guest *adopt(Game *game, const char *id);

/* What is done by fiat after this is told and saved with the next frame. Takes no time. */
void open_next_frame(Game *game);

/* Changes a flag by fiat, as the first thing in the next frame. */
void put_flag(Game *game, int slot, bool on);

/* The companion of `owner` as the viewer's client has it, or NULL. */
const EntityInfo *seen_pet(const Guest *viewer, const Guest *owner);

/* What the guest's client works out from what it was sent. It must be the server's own frame. */
Sprite sprite_of(const Guest *guest);
const char *key_of(const Guest *guest); /* "" for directional frames */

/* Plays until the frame has changed `changes` times, and lists the frames, as in "0 1 2". */
const char *frames_of(Guest *guest, int changes);

/* Plays until the frame changes, and returns how long that took. */
int ticks_to_next_frame(Guest *guest);
