/* Mystery medals: while the party's mystery flag is set, a medal turns into the next of a queue.
 *
 * A pickup shows its medal before it grants it. The medal stays in the saved queue until then, so
 * that a crash loses nothing, and other draws pass over it. */
#pragma once

#include "server/sim/core/state.h"

/* Whether picking up this medal draws another. */
bool mystery_replaces(const Session *session, const ItemDef *medal);

/* The next medal that no pickup has on show. NULL if the flag is off or no medal results. */
const ItemDef *mystery_peek(const Session *session);

/* Takes a medal that mystery_peek gave out of the queue. */
void mystery_take(Session *session, const ItemDef *medal);

/* Peeks and takes at once. */
const ItemDef *mystery_draw(Session *session);
