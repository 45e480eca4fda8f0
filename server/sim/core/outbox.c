#include "server/sim/core/outbox.h"

enum { MAX_WARNINGS_PER_STEP = 20 };

void outbox_begin(Outbox *outbox)
{
    outbox->frame++;
    if (!outbox->delivered)
        return;
    outbox->announcements.count = 0;
    outbox->records.count = 0;
    outbox->ledger.count = 0;
    outbox->warnings.count = 0;
    outbox->verdicts.count = 0;
    outbox->ops.count = 0;
    outbox->delivered = false;
    arena_reset(&outbox->arena);
}

Outcome outbox_deliver(Outbox *outbox)
{
    ARRAY_EACH (Announcement, postscript, outbox->postscripts)
        ARRAY_PUSH(outbox->announcements, *postscript);
    outbox->postscripts.count = 0;
    outbox->delivered = true;
    return (Outcome){
        .changes = {outbox->frame,
                    {outbox->records.items, outbox->records.count},
                    {outbox->ledger.items, outbox->ledger.count}},
        .announcements = {outbox->announcements.items, outbox->announcements.count},
        .verdicts = {outbox->verdicts.items, outbox->verdicts.count},
        .warnings = {outbox->warnings.items, outbox->warnings.count},
        .ops = {outbox->ops.items, outbox->ops.count},
    };
}

static void add_announcement(Outbox *outbox, AnnouncementArray *list, SeatSet audience,
                             const Event *event)
{
    if (!audience)
        return;
    Event *copy = shape_copy(&EVENT_SHAPE, event, 1, &outbox->arena);
    copy->frame = outbox->frame;
    ARRAY_PUSH(*list, (Announcement){audience, *copy});
}

void outbox_announce(Outbox *outbox, SeatSet audience, const Event *event)
{
    add_announcement(outbox, &outbox->announcements, audience, event);
}

void outbox_announce_last(Outbox *outbox, SeatSet audience, const Event *event)
{
    add_announcement(outbox, &outbox->postscripts, audience, event);
}

void outbox_forget_seat(Outbox *outbox, int seat)
{
    ARRAY_EACH (Announcement, announcement, outbox->announcements)
        announcement->audience &= ~seat_bit(seat);
    ARRAY_EACH (Announcement, postscript, outbox->postscripts)
        postscript->audience &= ~seat_bit(seat);
}

void outbox_save(Outbox *outbox, const SaveRecord *record)
{
    outbox->changes++;
    const SaveRecord *copy = shape_copy(&SAVE_RECORD_SHAPE, record, 1, &outbox->arena);
    ARRAY_EACH (SaveRecord, earlier, outbox->records) {
        if (record_same_key(earlier, copy)) {
            *earlier = *copy;
            return;
        }
    }
    ARRAY_PUSH(outbox->records, *copy);
}

void outbox_account(Outbox *outbox, LedgerEntry entry)
{
    outbox->changes++;
    const LedgerEntry *copy = shape_copy(&LEDGER_ENTRY_SHAPE, &entry, 1, &outbox->arena);
    ARRAY_PUSH(outbox->ledger, *copy);
}

void outbox_warn(Outbox *outbox, const char *format, ...)
{
    if (outbox->warnings.count >= MAX_WARNINGS_PER_STEP)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *warning = arena_vformat(&outbox->arena, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(outbox->warnings, warning);
}

void outbox_copy_pending(Outbox *copy, const Outbox *outbox)
{
    if (outbox->delivered)
        return;
    ARRAY_EACH (const SaveRecord, record, outbox->records)
        outbox_save(copy, record);
    ARRAY_EACH (const LedgerEntry, entry, outbox->ledger)
        outbox_account(copy, *entry);
    ARRAY_EACH (const char *const, warning, outbox->warnings)
        outbox_warn(copy, "%s", *warning);
}
