/* Lowers the keys that decide whether an entity exists to one query. */
#include "server/content/entities/reader.h"
#include "server/content/script/facts.h"
#include "server/content/script/reading.h"

enum { MAX_CONDITION_FLAGS = 32, PLAYERS_OWN_FLAGVARS = 2 };

/* A name, which in `limit` may have a minus sign as a number may. */
static void read_named_flag(Placing placing, Node node, const char *name, QueryBuilder *all,
                            bool is_limit)
{
    bool alone = *name == '-';
    int32_t slot = slot_named(placing.map->loader, SLOT_FLAG, name + alone, node_origin(node));
    if (alone && !is_limit)
        report_error(node_origin(node), "to need a flag to be off, put it in \"limit\"");
    else if (slot != NO_SLOT && (alone || all))
        query_add_number(alone ? placing.exists : all, alone ? "!FLAG $0" : "FLAG $0", slot);
}

/* The page's rules, which docs/make/rules.md has too: a list that begins below 0 is not in use, and
 * in `limit` an entry of -2 or less names a flag that hides the entity all by itself. */
static Query read_flags(Placing placing, Node list, bool is_limit)
{
    QueryBuilder all = loader_query(placing.map->loader);
    int32_t last = placing.map->loader->world->sizes.flags - 1;
    size_t count = node_count(list, MAX_CONDITION_FLAGS);
    bool in_use = true;
    for (size_t i = 0; i < count; i++) {
        const char *name = node_slot_name(node_at(list, i));
        if (name) {
            in_use &= i > 0 || *name != '-';
            read_named_flag(placing, node_at(list, i), name, in_use ? &all : NULL, is_limit);
            continue;
        }
        int32_t slot = node_int(node_at(list, i), last > 0 ? -last : -1, last, NO_SLOT);
        in_use &= i > 0 || slot >= 0;
        if (in_use && slot >= 0)
            query_add_number(&all, "FLAG $0", slot);
        else if (is_limit && slot < NO_SLOT)
            query_add_number(placing.exists, "!FLAG $0", -slot);
    }
    return query_finish(&all);
}

static bool is_saved(const Fact *fact, Error *error)
{
    if (fact->kind == FACT_CHANCE)
        return error_set(error, "RANDOM cannot decide whether something exists, because the "
                                "condition is tested again whenever the save changes");
    if (fact->kind == FACT_FLAGVAR && fact->slot < PLAYERS_OWN_FLAGVARS)
        return error_set(error,
                         "flagvar %d is each player's own, so it cannot decide whether "
                         "something exists",
                         fact->slot);
    return !(fact->kind & (FACTS_POLLED | FACT_MAP_STATE)) ||
           error_set(error,
                     "only what is saved, plates and head counts can decide whether something "
                     "exists; the clock, rooms, actors and NEAR cannot");
}

static Query read_condition(MapLoader *map, Node node)
{
    World *world = map->loader->world;
    Query query;
    Error error;
    bool sound = query_parse(&world->vocabulary, node_text(node, MAX_QUERY_BYTES, NULL),
                             &world->arena, &query, &error) &&
                 query_check(map->loader, &query, &error);
    Facts facts = {0};
    query_reads(&query, &facts);
    ARRAY_EACH (const Fact, fact, facts) {
        sound = sound && is_saved(fact, &error);
        map->map->reads_items |= fact->kind == FACT_ITEM;
    }
    ARRAY_FREE(facts);
    map->map->reads_occupancy |= (query_kinds(&query) & FACT_OCCUPANCY) != 0;
    world->has_puzzles |= map->map->reads_occupancy;
    parts_check_later(map->loader, map->map, node, query);
    if (!sound)
        report_error(node_origin(node), "%s", error.message);
    return query;
}

void placing_read_existence(Placing placing)
{
    query_add_all(placing.exists, read_flags(placing, node_get(placing.node, "requires"), false));
    Query limit = read_flags(placing, node_get(placing.node, "limit"), true);
    if (limit.count)
        query_add(placing.exists, "!ANY $0", &(Argument){.query = &limit});
    if (placing.def->regional_flag != NO_SLOT)
        query_add_number(placing.exists, "!REGIONAL_FLAG $0", placing.def->regional_flag);
    query_add_all(placing.exists, read_condition(placing.map, node_get(placing.node, "condition")));
}

void placing_until_activated(Placing placing)
{
    if (placing.def->activation_flag != NO_SLOT)
        query_add_number(placing.exists, "!FLAG $0", placing.def->activation_flag);
}
