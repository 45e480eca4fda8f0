#include "server/sim/core/records.h"

#include "server/sim/core/feature.h"

static void restore(Session *session, const SaveRecord *record)
{
    EACH_FEATURE (feature, session, restore)
        if (feature->on.restore(session, record))
            return;
    if (record->type == RECORD_CONTAINER) {
        inventory_restore(&session->inventory, &record->container);
    } else if (!progress_restore(&session->progress, record)) {
        const SaveRecord *kept =
            shape_copy(&SAVE_RECORD_SHAPE, record, 1, pool_arena(&session->texts));
        if (kept->type == RECORD_PLAYER)
            ARRAY_PUSH(session->members, kept->player);
        else
            ARRAY_PUSH(session->strays, *kept);
    }
}

void records_restore(Session *session, SaveRecords save)
{
    session->inventory = (Inventory){.world = session->world, .outbox = &session->outbox};
    progress_init(&session->progress, session->world, &session->outbox);
    ARRAY_EACH (const SaveRecord, record, save)
        restore(session, record);
    inventory_match_catalogue(&session->inventory);
    CALL_FEATURES(session, restored, session);
    ARRAY_EACH (const SaveRecord, stray, session->strays)
        if (stray->type == RECORD_NAMED && stray->named.name)
            outbox_warn(&session->outbox, "the world no longer has the %s %s; it is kept",
                        SLOT_NOUNS[stray->named.kind], text_quote(stray->named.name).text);
    if (session->strays.count)
        outbox_warn(&session->outbox,
                    "%zu saved values are in slots that the world does not have; they are kept",
                    session->strays.count);
}

SaveRecords records_list(const Session *session, Arena *arena)
{
    RecordArray records = {0};
    progress_list(&session->progress, &records);
    inventory_list(&session->inventory, &records);
    CALL_FEATURES(session, list, session, &records);
    ARRAY_EACH (const PlayerRecord, member, session->members)
        if (member->map) /* a newcomer has none until the end of their first step */
            ARRAY_PUSH(records, (SaveRecord){RECORD_PLAYER, .player = *member});
    ARRAY_EACH (const SaveRecord, stray, session->strays)
        ARRAY_PUSH(records, *stray);
    SaveRecords copy = {shape_copy(&SAVE_RECORD_SHAPE, records.items, records.count, arena),
                        records.count};
    ARRAY_FREE(records);
    return copy;
}
