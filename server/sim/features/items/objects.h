/* The saved state of the chests, desks and resources that stand in maps, by map and stable id. One
 * that a map no longer has keeps its record. */
#pragma once

#include "server/sim/core/state.h"

bool objects_restore(Session *session, const SaveRecord *record);
void objects_list(const Session *session, RecordArray *records);

/* Once all is restored: warns once of those that the world no longer places. */
void objects_report_strays(Session *session);

/* NULL if it has never been saved. The pointer lasts until the next objects_save. */
const ObjectRecord *objects_find(const Session *session, const char *map, const char *id);

/* Its texts must last as long as the session, as the world's do. */
void objects_save(Session *session, ObjectRecord record);
