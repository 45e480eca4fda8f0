/* What the current step has to tell and to save. Everything put in is copied. */
#pragma once

#include "protocol/model/event.h"

/* Bit n stands for whoever holds seat n when the step ends. */
typedef uint32_t SeatSet;

typedef struct Announcement {
    SeatSet audience;
    Event event;
} Announcement;

/* What one step did. It lasts until the next step. */
typedef struct Outcome {
    SaveBatch changes; /* no announcement may be sent until these, and all earlier, are durable */
    LIST(Announcement) announcements;
    LIST(const char *) warnings; /* for the operator's log */
    LIST(const char *) verdicts; /* for each INPUT_ADMIN in turn: NULL if obeyed, or why not */
    LIST(const struct Op *) ops; /* that scripts ran: only to compare, as some may be gone */
} Outcome;

#define EVERY_SEAT (((SeatSet)1 << MAX_SEATS) - 1)

static inline SeatSet seat_bit(int seat)
{
    return (SeatSet)1 << seat;
}

typedef ARRAY(Announcement) AnnouncementArray;

typedef struct Outbox {
    int64_t frame;
    AnnouncementArray announcements;
    AnnouncementArray postscripts;
    ARRAY(SaveRecord) records;
    ARRAY(LedgerEntry) ledger;
    ARRAY(const char *) warnings;
    ARRAY(const char *) verdicts;
    ARRAY(const struct Op *) ops;
    unsigned changes; /* counts what is saved or accounted for, to tell whether something was */
    bool delivered;
    Arena arena; /* also for whatever else need only last the step */
} Outbox;

/* Starts the next frame, forgetting what has been delivered. */
void outbox_begin(Outbox *outbox);
Outcome outbox_deliver(Outbox *outbox);

/* Gives a copy what has yet to be delivered, as a session has before its first step. */
void outbox_copy_pending(Outbox *copy, const Outbox *outbox);

void outbox_announce(Outbox *outbox, SeatSet audience, const Event *event);

/* Announces it after everything else that this step announces. */
void outbox_announce_last(Outbox *outbox, SeatSet audience, const Event *event);

/* Takes a seat out of the audience of this step's announcements so far, when it changes hands. */
void outbox_forget_seat(Outbox *outbox, int seat);

/* Saves a record, replacing any with its key from this step. */
void outbox_save(Outbox *outbox, const SaveRecord *record);

void outbox_account(Outbox *outbox, LedgerEntry entry);
void outbox_warn(Outbox *outbox, const char *format, ...) __attribute__((format(printf, 2, 3)));
