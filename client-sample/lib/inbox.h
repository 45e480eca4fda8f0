/* The events of one update, waiting for the application. All zeroes is an empty one. */
#pragma once

#include "protocol/model/event.h"
#include "springberry.h"

typedef struct Inbox {
    ARRAY(struct Letter *) letters;
    size_t read;
    Arena arena; /* holds the letters, and the texts and lists of their events */
} Inbox;

/* Adds a server's event, whose texts and lists must last until inbox_clear. */
void inbox_add(Inbox *inbox, const Event *event, const char *own_player);

/* Add the events that the library raises by itself. */
void inbox_add_ready(Inbox *inbox, int64_t frame);
void inbox_add_error(Inbox *inbox, const char *reason, const char *text);

void inbox_clear(Inbox *inbox);
void inbox_free(Inbox *inbox);
