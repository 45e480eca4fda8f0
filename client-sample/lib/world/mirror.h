/* The client's copy of the item catalogue and of the save. All zeroes is an empty one. */
#pragma once

#include "base/error.h"
#include "protocol/model/event.h"
#include "springberry.h"

typedef struct Mirror {
    LIST(SbItem) items;
    Arena item_arena;
    ARRAY(struct MirrorEntry) entries; /* sorted by key */
    int32_t health, max_health, max_stamina;
    int64_t rested_at;
    int64_t saved_at; /* the frame of the last `save` event */
} Mirror;

/* Takes in a `catalogue` or `save` event, and ignores any other. Of the records that belong to a
 * player, it keeps only those of `player`. Fails if the save outgrows its limit. */
bool mirror_apply_event(Mirror *mirror, const Event *event, const char *player, Error *error);

void mirror_free(Mirror *mirror);
