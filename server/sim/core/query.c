#include "server/sim/core/query.h"

#include "server/sim/core/variables.h"

/* What `player` carries, or anyone if that is NULL. The first rules counted chests too. */
static int64_t count_item(const Session *session, const char *player, const char *item)
{
    const Inventory *inventory = &session->inventory;
    if (is_corrected(session, CORRECTION_CARRIED_ITEMS))
        return inventory_count_carried(inventory, player, item);
    int64_t count = 0;
    for (size_t i = 0; i < inventory->containers.count; i++) {
        const Container *container = inventory->containers.items[i];
        bool carried = container->player ? !player || text_equal(container->player, player)
                                         : !text_equal(container->name, "storage");
        for (size_t j = 0; carried && j < container->stacks.count; j++)
            if (text_equal_loosely(container->stacks.items[j].item, item))
                count += container->stacks.items[j].count;
    }
    return count;
}

static bool is_within(const QueryTerm *term, int64_t value)
{
    return value >= term->min && value <= term->max;
}

static bool names_map(const QueryTerm *term, const MapDef *map)
{
    for (size_t i = 0; i < term->names.count; i++)
        if (text_equal_loosely(term->names.items[i], map->id))
            return true;
    return false;
}

static bool any_holds(const QueryTerm *term, const Map *map, const Player *player)
{
    ARRAY_EACH (const Query, alternative, term->alternatives)
        if (query_holds(alternative, map, player))
            return true;
    return false;
}

static bool passes(const QueryTerm *term, const Map *map, const Player *player)
{
    Session *session = map->session;
    const Progress *progress = &session->progress;
    switch (term->test) {
    case QUERY_FALSE:
        break;
    case QUERY_TRUE:
        return true;
    case QUERY_RANDOM:
        return random_fraction(&session->random) < term->chance;
    case QUERY_ANY:
        return any_holds(term, map, player);
    case QUERY_FLAG:
        return progress_flag(progress, term->slot);
    case QUERY_REGIONAL_FLAG:
        return progress_regional_flag(progress, map->def->area, term->slot);
    case QUERY_BERRY:
        return progress_has_berry(progress, term->slot);
    case QUERY_FLAGVAR:
        return is_within(term, player ? variable_number(player, term->slot)
                                      : progress_flagvar(progress, term->slot));
    case QUERY_MONEY:
        return is_within(term, progress->money);
    case QUERY_ITEM:
        return is_within(term, count_item(session, player && !term->anyone ? player->name : NULL,
                                          term->names.items[0]));
    case QUERY_MAP:
        return names_map(term, map->def);
    case QUERY_AREA:
        return map->def->area == term->slot;
    }
    return false;
}

bool query_holds(const Query *query, const Map *map, const Player *player)
{
    ARRAY_EACH (const QueryTerm, term, *query)
        if (passes(term, map, player) == term->negated)
            return false;
    return true;
}
