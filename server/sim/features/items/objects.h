/* The saved state of the chests, desks and resources that stand in maps, by map and stable id. One
 * that a map no longer has keeps its record. */
#pragma once

#include "server/sim/core/progress.h"

typedef struct Objects {
    Outbox *outbox;
    ARRAY(ObjectRecord) records;
    Arena arena;
} Objects;

void objects_free(Objects *objects);
void objects_restore(Objects *objects, const ObjectRecord *record);
void objects_list(const Objects *objects, RecordArray *records);

/* Once all is restored: warns once of those that the world no longer places. */
void objects_report_strays(const Objects *objects, const World *world);

/* NULL if it has never been saved. The pointer lasts until the next objects_save. */
const ObjectRecord *objects_find(const Objects *objects, const char *map, const char *id);

/* Its texts must last as long as the session, as the world's do. */
void objects_save(Objects *objects, ObjectRecord record);
