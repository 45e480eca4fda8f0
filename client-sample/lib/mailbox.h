/* The events of one update, waiting for the application. All zeroes is an empty one. */
#pragma once

#include "protocol/model/blueprint.h"
#include "springberry.h"

typedef struct Mailbox {
    ARRAY(struct Letter *) letters;
    size_t read;
    Arena arena; /* holds the letters, and the texts and lists of their events */
} Mailbox;

/* Adds a server's event, whose texts and lists must last until mailbox_clear. */
void mailbox_add(Mailbox *mailbox, const Event *event, const char *own_player);

/* Gives the `map` event just added the blueprint's colliders, and follows it with its entities.
 * The blueprint must last as long as they do. */
void mailbox_furnish(Mailbox *mailbox, const Blueprint *blueprint, const char *own_player);

/* Add the events that the library raises by itself. */
void mailbox_add_ready(Mailbox *mailbox, int64_t frame);
void mailbox_add_error(Mailbox *mailbox, const char *reason, const char *text);
void mailbox_add_reconnecting(Mailbox *mailbox, const char *reason, const char *text);
void mailbox_add_own_move(Mailbox *mailbox, SbEvent move);

/* NULL once all have been read. */
const SbEvent *mailbox_next(Mailbox *mailbox);

/* The whole of an event that mailbox_next gave. */
const char *mailbox_json(Mailbox *mailbox, const SbEvent *event);

void mailbox_clear(Mailbox *mailbox);
void mailbox_free(Mailbox *mailbox);
