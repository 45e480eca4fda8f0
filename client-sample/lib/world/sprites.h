/* The clip tables of the world's companions. All zeroes is none. */
#pragma once

#include "protocol/model/event.h"
#include "springberry.h"

typedef struct Sprites {
    ARRAY(ClipTable) tables;
    Arena arena;
} Sprites;

/* Takes in a `clips` event, and forgets everything at `joined`. */
void sprites_apply_event(Sprites *sprites, const Event *event);

/* Fills in what the state shows of `sprite->companion` at the session's `frame`. Returns false if
 * the tables have no such companion or clip. */
bool sprites_show(const Sprites *sprites, ClipState state, int64_t frame, SbSprite *sprite);

void sprites_free(Sprites *sprites);
