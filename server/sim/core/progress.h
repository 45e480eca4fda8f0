/* The flags, variables and money that a party shares. Every change is saved as it is made.
 *
 * A slot that the world does not have reads as blank and cannot be set. */
#pragma once

#include "server/content/world.h"
#include "server/sim/core/outbox.h"

typedef ARRAY(SaveRecord) RecordArray;

/* Who gained or lost something, and why, for the ledger. */
typedef struct Cause {
    const char *player;
    const char *reason;
} Cause;

typedef struct AreaFlags {
    int32_t area;
    ARRAY(bool) flags;
} AreaFlags;

typedef struct Progress {
    const World *world;
    Outbox *outbox;
    int32_t money;
    bool blackout;
    ARRAY(bool) flags, berries;
    ARRAY(AreaFlags) areas;
    ARRAY(int32_t) flagvars;
    ARRAY(char *) flagstrings;
    bool conditions_changed; /* something that decides whether entities exist */
} Progress;

void progress_init(Progress *progress, const World *world, Outbox *outbox);

/* Takes in a saved record. False if it is not progress, or the world has no such slot. */
bool progress_restore(Progress *progress, const SaveRecord *record);
void progress_list(const Progress *progress, RecordArray *records);

/* The record of a numbered slot as it would be by name. False if the slot has no name. */
bool progress_record_by_name(const Progress *progress, const SaveRecord *record, SaveRecord *named);

bool progress_flag(const Progress *progress, int32_t slot);
void progress_set_flag(Progress *progress, int32_t slot, bool on);

bool progress_regional_flag(const Progress *progress, int32_t area, int32_t slot);
void progress_set_regional_flag(Progress *progress, int32_t area, int32_t slot, bool on);

/* Clears every regional flag of the area. */
void progress_wipe_region(Progress *progress, int32_t area);

void progress_set_blackout(Progress *progress, bool on);

bool progress_has_berry(const Progress *progress, int32_t slot);

/* Sets the berry's flag and counts it. False, changing nothing, if it was found before. */
bool progress_find_berry(Progress *progress, int32_t slot, Cause cause);

int32_t progress_flagvar(const Progress *progress, int32_t slot);
void progress_set_flagvar(Progress *progress, int32_t slot, int32_t value);

const char *progress_flagstring(const Progress *progress, int32_t slot); /* never NULL */
void progress_set_flagstring(Progress *progress, int32_t slot, const char *text);

/* Adds or takes money within its limits, and returns the real change. `item` may be NULL. */
int32_t progress_add_money(Progress *progress, int32_t amount, const char *item, Cause cause);
