#include "server/sim/core/progress.h"

enum { NO_PLACE = -1 };

static bool within(int32_t slot, int32_t size)
{
    return slot >= 0 && slot < size;
}

/* An array holds the numbered slots, and then the unnumbered. */
static int32_t place_count(const World *world, SlotKind kind)
{
    return world_numbered_slots(world, kind) +
           (int32_t)world->names.kinds[kind].of_unnumbered.count;
}

static int32_t place_of(const World *world, SlotKind kind, int32_t slot)
{
    int32_t numbered = world_numbered_slots(world, kind);
    if (slot < FIRST_UNNUMBERED_SLOT)
        return within(slot, numbered) ? slot : NO_PLACE;
    return slot_name(&world->names, kind, slot) ? numbered + (slot - FIRST_UNNUMBERED_SLOT)
                                                : NO_PLACE;
}

static int32_t slot_at(int32_t place, int32_t numbered)
{
    return place < numbered ? place : FIRST_UNNUMBERED_SLOT + (place - numbered);
}

void progress_init(Progress *progress, const World *world, Outbox *outbox)
{
    *progress = (Progress){.world = world, .outbox = outbox};
    ARRAY_FILL(progress->flags, (size_t)place_count(world, SLOT_FLAG));
    ARRAY_FILL(progress->berries, (size_t)place_count(world, SLOT_BERRY));
    ARRAY_FILL(progress->flagvars, (size_t)place_count(world, SLOT_VARIABLE));
    ARRAY_FILL(progress->flagstrings, (size_t)world->sizes.flagstrings);
}

/* NULL for an area that has never had a flag set. */
static bool *flags_of(const Progress *progress, SlotKind kind, int32_t area)
{
    if (kind != SLOT_REGIONAL_FLAG)
        return kind == SLOT_FLAG ? progress->flags.items : progress->berries.items;
    ARRAY_EACH (const AreaFlags, found, progress->areas)
        if (found->area == area)
            return found->flags.items;
    return NULL;
}

static int32_t value_of(const Progress *progress, SlotKind kind, int32_t area, int32_t slot)
{
    int32_t place = place_of(progress->world, kind, slot);
    if (place == NO_PLACE)
        return 0;
    if (kind == SLOT_VARIABLE)
        return progress->flagvars.items[place];
    const bool *flags = flags_of(progress, kind, area);
    return flags && flags[place];
}

/* A flag or variable, whichever way it is saved. */
typedef struct SlotValue {
    SlotKind kind;
    int32_t area, slot, value;
} SlotValue;

static bool put(Progress *progress, SlotValue given)
{
    int32_t place = place_of(progress->world, given.kind, given.slot);
    if (place == NO_PLACE)
        return false;
    if (given.kind == SLOT_VARIABLE) {
        progress->flagvars.items[place] = given.value;
        return true;
    }
    bool *flags = flags_of(progress, given.kind, given.area);
    if (!flags) {
        AreaFlags added = {.area = given.area};
        ARRAY_FILL(added.flags, (size_t)place_count(progress->world, given.kind));
        ARRAY_PUSH(progress->areas, added);
        flags = added.flags.items;
    }
    flags[place] = given.value != 0;
    return true;
}

static const RecordType NUMBERED_TYPES[] = {[SLOT_FLAG] = RECORD_FLAG,
                                            [SLOT_REGIONAL_FLAG] = RECORD_REGIONAL_FLAG,
                                            [SLOT_BERRY] = RECORD_BERRY_FLAG,
                                            [SLOT_VARIABLE] = RECORD_FLAGVAR};

static SaveRecord named_record(const World *world, SlotValue given)
{
    return (SaveRecord){RECORD_NAMED, .named = {given.kind, given.area,
                                                slot_name(&world->names, given.kind, given.slot),
                                                .value = given.value}};
}

static SaveRecord record_of(const World *world, SlotValue given)
{
    if (given.slot >= FIRST_UNNUMBERED_SLOT)
        return named_record(world, given);
    if (given.kind == SLOT_VARIABLE)
        return (SaveRecord){RECORD_FLAGVAR, .flagvar = {given.slot, given.value}};
    return (SaveRecord){NUMBERED_TYPES[given.kind],
                        .flag = {given.area, given.slot, given.value != 0}};
}

/* False unless it is the record of a numbered slot. */
static bool read_numbered(const SaveRecord *record, SlotValue *found)
{
    SlotKind kind = SLOT_FLAG;
    while (kind <= SLOT_VARIABLE && NUMBERED_TYPES[kind] != record->type)
        kind++;
    if (kind > SLOT_VARIABLE)
        return false;
    *found = kind == SLOT_VARIABLE
                 ? (SlotValue){kind, 0, record->flagvar.slot, record->flagvar.value}
                 : (SlotValue){kind, record->flag.area, record->flag.slot, record->flag.on};
    return found->slot < FIRST_UNNUMBERED_SLOT;
}

bool progress_record_by_name(const Progress *progress, const SaveRecord *record, SaveRecord *named)
{
    SlotValue found;
    if (!read_numbered(record, &found))
        return false;
    *named = named_record(progress->world, found);
    named->named.numbered = true;
    return named->named.name != NULL;
}

/* What the world now spells otherwise or has given a number is saved anew, or else the old record
 * would come back after the slot is cleared. */
static bool restore_named(Progress *progress, const SaveRecord *record)
{
    const NamedRecord *saved = &record->named;
    SlotValue found = {saved->kind, saved->area, .value = saved->value};
    if (!saved->name ||
        !slot_find_saved(&progress->world->names, saved->kind, saved->name, &found.slot) ||
        !put(progress, found))
        return false;
    SaveRecord now = record_of(progress->world, found);
    if (!record_same_key(record, &now)) {
        SaveRecord old = *record;
        old.named.value = 0;
        outbox_save(progress->outbox, &old);
        outbox_save(progress->outbox, &now);
    }
    return true;
}

bool progress_restore(Progress *progress, const SaveRecord *record)
{
    SlotValue found;
    switch (record->type) {
    case RECORD_MONEY:
        progress->money = record->money;
        return true;
    case RECORD_BLACKOUT:
        progress->blackout = record->blackout;
        return true;
    case RECORD_NAMED:
        return restore_named(progress, record);
    case RECORD_FLAGSTRING: {
        if (!within(record->flagstring.slot, progress->world->sizes.flagstrings))
            return false;
        char *old = progress->flagstrings.items[record->flagstring.slot];
        progress->flagstrings.items[record->flagstring.slot] =
            record_is_blank(record) ? NULL : memory_copy_text(record->flagstring.text);
        free(old);
        return true;
    }
    default:
        return read_numbered(record, &found) && put(progress, found);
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

static void set(Progress *progress, SlotValue given)
{
    if (value_of(progress, given.kind, given.area, given.slot) != given.value &&
        place_of(progress->world, given.kind, given.slot) != NO_PLACE)
        change(progress, record_of(progress->world, given));
}

static void list_slots(const Progress *progress, RecordArray *records, SlotKind kind, int32_t area)
{
    const World *world = progress->world;
    const bool *flags = kind == SLOT_VARIABLE ? NULL : flags_of(progress, kind, area);
    int32_t numbered = world_numbered_slots(world, kind);
    int32_t count = place_count(world, kind);
    for (int32_t place = 0; place < count; place++) {
        int32_t value = flags ? flags[place] : progress->flagvars.items[place];
        if (value)
            ARRAY_PUSH(*records,
                       record_of(world, (SlotValue){kind, area, slot_at(place, numbered), value}));
    }
}

void progress_list(const Progress *progress, RecordArray *records)
{
    const WorldSizes *sizes = &progress->world->sizes;
    if (progress->money)
        ARRAY_PUSH(*records, (SaveRecord){RECORD_MONEY, .money = progress->money});
    if (progress->blackout)
        ARRAY_PUSH(*records, (SaveRecord){RECORD_BLACKOUT, .blackout = true});
    list_slots(progress, records, SLOT_FLAG, 0);
    ARRAY_EACH (const AreaFlags, area, progress->areas)
        list_slots(progress, records, SLOT_REGIONAL_FLAG, area->area);
    list_slots(progress, records, SLOT_BERRY, 0);
    list_slots(progress, records, SLOT_VARIABLE, 0);
    for (int32_t slot = 0; slot < sizes->flagstrings; slot++)
        if (progress->flagstrings.items[slot])
            ARRAY_PUSH(*records,
                       (SaveRecord){RECORD_FLAGSTRING,
                                    .flagstring = {slot, progress->flagstrings.items[slot]}});
}

bool progress_flag(const Progress *progress, int32_t slot)
{
    return value_of(progress, SLOT_FLAG, 0, slot);
}

void progress_set_flag(Progress *progress, int32_t slot, bool on)
{
    set(progress, (SlotValue){SLOT_FLAG, 0, slot, on});
}

bool progress_regional_flag(const Progress *progress, int32_t area, int32_t slot)
{
    return value_of(progress, SLOT_REGIONAL_FLAG, area, slot);
}

void progress_set_regional_flag(Progress *progress, int32_t area, int32_t slot, bool on)
{
    set(progress, (SlotValue){SLOT_REGIONAL_FLAG, area, slot, on});
}

void progress_wipe_region(Progress *progress, int32_t area)
{
    const World *world = progress->world;
    for (int32_t place = 0; place < place_count(world, SLOT_REGIONAL_FLAG); place++)
        progress_set_regional_flag(progress, area, slot_at(place, world->sizes.regionalflags),
                                   false);
}

void progress_set_blackout(Progress *progress, bool on)
{
    if (progress->blackout != on)
        change(progress, (SaveRecord){RECORD_BLACKOUT, .blackout = on});
}

bool progress_has_berry(const Progress *progress, int32_t slot)
{
    return value_of(progress, SLOT_BERRY, 0, slot);
}

bool progress_find_berry(Progress *progress, int32_t slot, Cause cause)
{
    const World *world = progress->world;
    if (place_of(world, SLOT_BERRY, slot) == NO_PLACE || progress_has_berry(progress, slot))
        return false;
    set(progress, (SlotValue){SLOT_BERRY, 0, slot, true});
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
    return value_of(progress, SLOT_VARIABLE, 0, slot);
}

void progress_set_flagvar(Progress *progress, int32_t slot, int32_t value)
{
    set(progress, (SlotValue){SLOT_VARIABLE, 0, slot, value});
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
