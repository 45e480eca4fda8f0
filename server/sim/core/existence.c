#include "server/sim/core/existence.h"

#include "server/sim/core/feature.h"
#include "server/sim/core/query.h"

static bool is_in_use(FlagList list)
{
    return list.count > 0 && list.items[0] >= 0;
}

static bool all_set(const Progress *progress, FlagList list)
{
    ARRAY_EACH (const int32_t, slot, list)
        if (*slot >= 0 && !progress_flag(progress, *slot))
            return false;
    return true;
}

/* An entry of -2 or less names a flag that hides the entity all by itself. */
static bool is_vetoed(const Progress *progress, FlagList limit)
{
    ARRAY_EACH (const int32_t, slot, limit)
        if (*slot < NO_SLOT && progress_flag(progress, -*slot))
            return true;
    return false;
}

bool existence_allows(const Map *map, const EntityDef *def)
{
    const Progress *progress = &map->session->progress;
    const Behaviour *behaviour = features_behaviour(map->session, def);
    if (is_in_use(def->requires) && !all_set(progress, def->requires))
        return false;
    if ((is_in_use(def->limit) && all_set(progress, def->limit)) || is_vetoed(progress, def->limit))
        return false;
    if (progress_regional_flag(progress, map->def->area, def->regional_flag))
        return false;
    if (!query_holds(&def->condition, map, NULL))
        return false;
    return !behaviour->may_exist || behaviour->may_exist(map, def);
}

bool row_gate_is_open(const Map *map, const RowGate *gate)
{
    const Progress *progress = &map->session->progress;
    if (gate->lighting != IN_ANY_LIGHT && (gate->lighting == IN_BLACKOUT) != progress->blackout)
        return false;
    return (gate->appear_flag == 0 || progress_flag(progress, gate->appear_flag)) &&
           (gate->disappear_flag == 0 || !progress_flag(progress, gate->disappear_flag));
}
