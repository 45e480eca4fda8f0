/* The client's copy of the item catalogue and of the save. All zeroes is an empty one. */
#pragma once

#include "base/error.h"
#include "protocol/model/event.h"
#include "springberry.h"

typedef struct MirrorKey {
    RecordType type;
    int32_t area, slot;
    const char *container; /* or a timer's name, or NULL */
} MirrorKey;

typedef struct MirrorEntry {
    MirrorKey key;
    int32_t value;
    bool numbered; /* a named value that is also here by number */
    int64_t until; /* a timer's */
    const char *text;
    LIST(SbStack) stacks;
    Arena arena; /* stays empty for numbers and flags */
} MirrorEntry;

typedef struct Mirror {
    LIST(SbItem) items;
    Arena item_arena;
    ARRAY(MirrorEntry) entries; /* sorted by key */
    int32_t health, max_health, max_stamina;
    int64_t rested_at;
    int64_t saved_at; /* the frame of the last `save` event */
} Mirror;

/* Takes in a `catalogue` or `save` event, and ignores any other. Of the records that belong to a
 * player, it keeps only those of `player`. Fails if the save outgrows its limit. */
bool mirror_apply_event(Mirror *mirror, const Event *event, const char *player, Error *error);

/* The entry, or a blank one. */
MirrorEntry mirror_find(const Mirror *mirror, MirrorKey key);

/* The index of the first entry of that type, or of where it would be. */
size_t mirror_first(const Mirror *mirror, RecordType type);

void mirror_free(Mirror *mirror);
