#include "server/sim/core/progress.h"

static bool within(int32_t slot, int32_t size)
{
    return slot >= 0 && slot < size;
}

void progress_init(Progress *progress, const World *world, Outbox *outbox)
{
    *progress = (Progress){.world = world, .outbox = outbox};
    ARRAY_FILL(progress->flags, (size_t)world->sizes.flags);
    ARRAY_FILL(progress->berries, (size_t)world->sizes.crystalbfflags);
    ARRAY_FILL(progress->flagvars, (size_t)world->sizes.flagvars);
    ARRAY_FILL(progress->flagstrings, (size_t)world->sizes.flagstrings);
}

static bool *find_area(const Progress *progress, int32_t area)
{
    ARRAY_EACH (const AreaFlags, found, progress->areas)
        if (found->area == area)
            return found->flags.items;
    return NULL;
}

static bool *find_or_add_area(Progress *progress, int32_t area)
{
    bool *flags = find_area(progress, area);
    if (flags)
        return flags;
    AreaFlags added = {.area = area};
    ARRAY_FILL(added.flags, (size_t)progress->world->sizes.regionalflags);
    ARRAY_PUSH(progress->areas, added);
    return added.flags.items;
}

static bool restore_flag(bool *flags, int32_t size, const SaveRecord *record)
{
    if (!within(record->flag.slot, size))
        return false;
    flags[record->flag.slot] = record->flag.on;
    return true;
}

bool progress_restore(Progress *progress, const SaveRecord *record)
{
    const WorldSizes *sizes = &progress->world->sizes;
    switch (record->type) {
    case RECORD_MONEY:
        progress->money = record->money;
        return true;
    case RECORD_BLACKOUT:
        progress->blackout = record->blackout;
        return true;
    case RECORD_FLAG:
        return restore_flag(progress->flags.items, sizes->flags, record);
    case RECORD_REGIONAL_FLAG:
        return restore_flag(find_or_add_area(progress, record->flag.area), sizes->regionalflags,
                            record);
    case RECORD_BERRY_FLAG:
        return restore_flag(progress->berries.items, sizes->crystalbfflags, record);
    case RECORD_FLAGVAR:
        if (!within(record->flagvar.slot, sizes->flagvars))
            return false;
        progress->flagvars.items[record->flagvar.slot] = record->flagvar.value;
        return true;
    case RECORD_FLAGSTRING: {
        if (!within(record->flagstring.slot, sizes->flagstrings))
            return false;
        char *old = progress->flagstrings.items[record->flagstring.slot];
        progress->flagstrings.items[record->flagstring.slot] =
            record_is_blank(record) ? NULL : memory_copy_text(record->flagstring.text);
        free(old);
        return true;
    }
    default:
        return false;
    }
}

/* Every change goes the way that a saved record comes in, so the two cannot disagree. */
static void change(Progress *progress, SaveRecord record)
{
    if (!progress_restore(progress, &record))
        return;
    outbox_save(progress->outbox, &record);
    progress->conditions_changed = true;
}

static void list_flags(RecordArray *records, RecordType type, int32_t area, const bool *flags,
                       int32_t size)
{
    for (int32_t slot = 0; slot < size; slot++)
        if (flags[slot])
            ARRAY_PUSH(*records, (SaveRecord){type, .flag = {area, slot, true}});
}

void progress_list(const Progress *progress, RecordArray *records)
{
    const WorldSizes *sizes = &progress->world->sizes;
    if (progress->money)
        ARRAY_PUSH(*records, (SaveRecord){RECORD_MONEY, .money = progress->money});
    if (progress->blackout)
        ARRAY_PUSH(*records, (SaveRecord){RECORD_BLACKOUT, .blackout = true});
    list_flags(records, RECORD_FLAG, 0, progress->flags.items, sizes->flags);
    ARRAY_EACH (const AreaFlags, area, progress->areas)
        list_flags(records, RECORD_REGIONAL_FLAG, area->area, area->flags.items,
                   sizes->regionalflags);
    list_flags(records, RECORD_BERRY_FLAG, 0, progress->berries.items, sizes->crystalbfflags);
    for (int32_t slot = 0; slot < sizes->flagvars; slot++)
        if (progress->flagvars.items[slot])
            ARRAY_PUSH(*records, (SaveRecord){RECORD_FLAGVAR,
                                              .flagvar = {slot, progress->flagvars.items[slot]}});
    for (int32_t slot = 0; slot < sizes->flagstrings; slot++)
        if (progress->flagstrings.items[slot])
            ARRAY_PUSH(*records,
                       (SaveRecord){RECORD_FLAGSTRING,
                                    .flagstring = {slot, progress->flagstrings.items[slot]}});
}

bool progress_flag(const Progress *progress, int32_t slot)
{
    return within(slot, progress->world->sizes.flags) && progress->flags.items[slot];
}

void progress_set_flag(Progress *progress, int32_t slot, bool on)
{
    if (progress_flag(progress, slot) != on)
        change(progress, (SaveRecord){RECORD_FLAG, .flag = {0, slot, on}});
}

bool progress_regional_flag(const Progress *progress, int32_t area, int32_t slot)
{
    if (!within(slot, progress->world->sizes.regionalflags))
        return false;
    const bool *flags = find_area(progress, area);
    return flags && flags[slot];
}

void progress_set_regional_flag(Progress *progress, int32_t area, int32_t slot, bool on)
{
    if (progress_regional_flag(progress, area, slot) != on)
        change(progress, (SaveRecord){RECORD_REGIONAL_FLAG, .flag = {area, slot, on}});
}

void progress_wipe_region(Progress *progress, int32_t area)
{
    for (int32_t slot = 0; slot < progress->world->sizes.regionalflags; slot++)
        progress_set_regional_flag(progress, area, slot, false);
}

void progress_set_blackout(Progress *progress, bool on)
{
    if (progress->blackout != on)
        change(progress, (SaveRecord){RECORD_BLACKOUT, .blackout = on});
}

bool progress_has_berry(const Progress *progress, int32_t slot)
{
    return within(slot, progress->world->sizes.crystalbfflags) && progress->berries.items[slot];
}

bool progress_find_berry(Progress *progress, int32_t slot, Cause cause)
{
    const World *world = progress->world;
    if (!within(slot, world->sizes.crystalbfflags) || progress->berries.items[slot])
        return false;
    change(progress, (SaveRecord){RECORD_BERRY_FLAG, .flag = {0, slot, true}});
    int64_t held = progress_flagvar(progress, world->slots.berry_count);
    progress_set_flagvar(progress, world->slots.berry_count,
                         clamp_int(held + 1, INT32_MIN, INT32_MAX));
    outbox_account(
        progress->outbox,
        (LedgerEntry){cause.player, "berry", world->crystal_berry->info.id, NULL, 1, cause.reason});
    return true;
}

int32_t progress_flagvar(const Progress *progress, int32_t slot)
{
    return within(slot, progress->world->sizes.flagvars) ? progress->flagvars.items[slot] : 0;
}

void progress_set_flagvar(Progress *progress, int32_t slot, int32_t value)
{
    if (progress_flagvar(progress, slot) != value)
        change(progress, (SaveRecord){RECORD_FLAGVAR, .flagvar = {slot, value}});
}

const char *progress_flagstring(const Progress *progress, int32_t slot)
{
    bool set =
        within(slot, progress->world->sizes.flagstrings) && progress->flagstrings.items[slot];
    return set ? progress->flagstrings.items[slot] : "";
}

void progress_set_flagstring(Progress *progress, int32_t slot, const char *text)
{
    if (!text_equal(progress_flagstring(progress, slot), text))
        change(progress, (SaveRecord){RECORD_FLAGSTRING, .flagstring = {slot, text}});
}

int32_t progress_add_money(Progress *progress, int32_t amount, const char *item, Cause cause)
{
    /* A party that saved more than the world now allows keeps it. */
    int32_t before = progress->money;
    int32_t limit = before > progress->world->sizes.money ? before : progress->world->sizes.money;
    int32_t after = clamp_int((int64_t)before + amount, 0, limit);
    if (after == before)
        return 0;
    change(progress, (SaveRecord){RECORD_MONEY, .money = after});
    outbox_account(progress->outbox,
                   (LedgerEntry){cause.player, "money", item, NULL, after - before, cause.reason});
    return after - before;
}
