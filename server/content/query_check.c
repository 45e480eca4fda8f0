/* Checks that the slots, items and maps that a query names exist. */
#include "server/content/loader.h"

enum { PLAYERS_OWN_FLAGVARS = 2 };

static bool check_slot(const char *kind, int32_t slot, int32_t size, Error *error)
{
    return slot < size ||
           error_set(error, "there is no %s %d; they run from 0 to %d", kind, slot, size - 1);
}

static bool check_names(Loader *loader, const LooseTable *table, const char *kind,
                        const QueryTerm *term, Error *error)
{
    for (size_t i = 0; i < term->names.count; i++) {
        const char *name = term->names.items[i];
        if (!loose_table_get(table, name))
            return error_set(error, "there is no %s \"%.*s\"%s", kind, MAX_ID_BYTES, name,
                             loader_suggestion(loader, table, name));
    }
    return true;
}

static bool check_term(Loader *loader, const QueryTerm *term, Error *error)
{
    const WorldSizes *sizes = &loader->world->sizes;
    switch (term->test) {
    case QUERY_FLAG:
        return check_slot("flag", term->slot, sizes->flags, error);
    case QUERY_REGIONAL_FLAG:
        return check_slot("regional flag", term->slot, sizes->regionalflags, error);
    case QUERY_BERRY:
        return check_slot("crystal berry", term->slot, sizes->crystalbfflags, error);
    case QUERY_FLAGVAR:
        return check_slot("flagvar", term->slot, sizes->flagvars, error);
    case QUERY_ITEM:
        return loader->items_incomplete || check_names(loader, &loader->items, "item", term, error);
    case QUERY_MAP:
        return check_names(loader, &loader->maps, "map", term, error);
    default:
        ARRAY_EACH (const Query, alternative, term->alternatives)
            if (!query_check(loader, alternative, error))
                return false;
        return true;
    }
}

bool query_check(Loader *loader, const Query *query, Error *error)
{
    ARRAY_EACH (const QueryTerm, term, *query)
        if (!check_term(loader, term, error))
            return false;
    return true;
}

static bool depends_only_on_the_save(const Query *query, Error *error)
{
    ARRAY_EACH (const QueryTerm, term, *query) {
        if (term->test == QUERY_RANDOM)
            return error_set(error, "RANDOM cannot decide whether something exists, because the "
                                    "condition is tested again whenever the save changes");
        if (term->test == QUERY_FLAGVAR && term->slot < PLAYERS_OWN_FLAGVARS)
            return error_set(error,
                             "flagvar %d is each player's own, so it cannot decide whether "
                             "something exists",
                             term->slot);
        ARRAY_EACH (const Query, alternative, term->alternatives)
            if (!depends_only_on_the_save(alternative, error))
                return false;
    }
    return true;
}

Query read_existence_condition(Loader *loader, Node node)
{
    Query query;
    Error error;
    if (!query_parse(node_text(node, MAX_QUERY_BYTES, NULL), &loader->world->arena, &query,
                     &error) ||
        !query_check(loader, &query, &error) || !depends_only_on_the_save(&query, &error))
        report_error(node_origin(node), "%s", error.message);
    return query;
}
