#include "server/sim/core/records.h"

#include "server/sim/core/feature.h"

enum { MAX_STRAYS_NAMED = 8 };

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

static const char *name_of(const SaveRecord *stray, Arena *arena)
{
    switch (stray->type) {
    case RECORD_NAMED:
        return arena_format(arena, "the %s %s", SLOT_NOUNS[stray->named.kind],
                            text_quote(stray->named.name ? stray->named.name : "").text);
    case RECORD_LATCH:
        return arena_format(arena, "the %s %s%s%s", stray->latch.kind,
                            text_quote(stray->latch.name).text,
                            stray->latch.map ? " of the map " : "",
                            stray->latch.map ? text_quote(stray->latch.map).text : "");
    case RECORD_TIMER:
        return arena_format(arena, "the timer %s", text_quote(stray->timer.name).text);
    case RECORD_FLAG:
        return arena_format(arena, "the flag %d", stray->flag.slot);
    case RECORD_REGIONAL_FLAG:
        return arena_format(arena, "the regional flag %d of area %d", stray->flag.slot,
                            stray->flag.area);
    case RECORD_BERRY_FLAG:
        return arena_format(arena, "the crystal berry %d", stray->flag.slot);
    case RECORD_FLAGVAR:
        return arena_format(arena, "the variable %d", stray->flagvar.slot);
    case RECORD_FLAGSTRING:
        return arena_format(arena, "the flagstring %d", stray->flagstring.slot);
    default:
        return "a place for one of the save's records";
    }
}

static void report_stray(Session *session, const SaveRecord *stray)
{
    Arena arena = {0};
    outbox_warn(&session->outbox, "the world no longer has %s; it is kept", name_of(stray, &arena));
    arena_free(&arena);
}

void records_restore(Session *session, SaveRecords save)
{
    session->inventory = (Inventory){.world = session->world, .outbox = &session->outbox};
    progress_init(&session->progress, session->world, &session->outbox);
    ARRAY_EACH (const SaveRecord, record, save)
        restore(session, record);
    inventory_match_catalogue(&session->inventory);
    CALL_FEATURES(session, restored, session);
    for (size_t i = 0; i < session->strays.count && i < MAX_STRAYS_NAMED; i++)
        report_stray(session, &session->strays.items[i]);
    if (session->strays.count > MAX_STRAYS_NAMED)
        outbox_warn(&session->outbox,
                    "more of the save has no place in the world, and is kept: %zu in all",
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
