/* Who is where. It is worked out afresh at the end of each step and never saved, so that nothing
 * can be left pressed by someone who has gone. */
#pragma once

#include "server/sim/core/feature.h"

typedef struct Presence {
    SeatSet here, seated;   /* on the map and in the session, at the last count */
    int64_t changed_at;     /* the last frame at which a count differed from the one before */
    ARRAY(int32_t) pressed; /* the ids of the plates and zones that have anything on them */
} Presence;

extern Feature PUZZLES_FEATURE;
extern const Behaviour PLATE_BEHAVIOUR, NAMED_ZONE_BEHAVIOUR;
LayoutOf presence_layout;

static inline Presence *presence_of(const Map *map)
{
    return PART(map, OF_MAP, PUZZLES_FEATURE);
}

/* Counts again, and has what depends on the counts appear or vanish if they have changed. */
void presence_update(Map *map);

/* Who is in any zone of that name. */
SeatSet presence_in_zone(const Map *map, const char *name);

/* Steps through the map's plates, zones or switches of one name, whether they exist now or not.
 * `next` starts at 0. NULL after the last. */
Entity *puzzle_part_next(const Map *map, const struct EntityReader *type, const char *name,
                         size_t *next);
