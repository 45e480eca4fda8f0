/* Checks the arguments that commands and terms share: slots, ids and queries. */
#include "server/content/script/reading.h"

static bool check_slot(const char *kind, int32_t slot, int32_t size, Error *error)
{
    return (slot >= 0 && slot < size) || slot >= FIRST_UNNUMBERED_SLOT ||
           error_set(error, "there is no %s %d; they run from 0 to %d", kind, slot, size - 1);
}

static bool check_id(Loader *loader, const LooseTable *table, const char *kind, const char *id,
                     Error *error)
{
    return loose_table_get(table, id) ||
           error_set(error, "there is no %s \"%.*s\"%s", kind, MAX_ID_BYTES, id,
                     loader_suggestion(loader, table, id));
}

bool argument_check(Loader *loader, const Argument *argument, Error *error)
{
    const WorldSizes *sizes = &loader->world->sizes;
    switch (argument->source == FROM_FLAGVAR ? ARG_FLAGVAR : argument->type) {
    case ARG_FLAG:
        return check_slot("flag", argument->number, sizes->flags, error);
    case ARG_REGIONAL_FLAG:
        return check_slot("regional flag", argument->number, sizes->regionalflags, error);
    case ARG_BERRY:
        return check_slot("crystal berry", argument->number, sizes->crystalbfflags, error);
    case ARG_FLAGVAR:
        return check_slot("flagvar", argument->number, sizes->flagvars, error);
    case ARG_FLAGSTRING:
        return check_slot("flagstring", argument->number, sizes->flagstrings, error);
    case ARG_ITEM_ID:
        return loader->items_incomplete ||
               check_id(loader, &loader->items, "item", argument->text, error);
    case ARG_MAP_ID:
        return check_id(loader, &loader->maps, "map", argument->text, error);
    case ARG_QUERY:
        return query_check(loader, argument->query, error);
    default:
        return true;
    }
}

bool query_check(Loader *loader, const Query *query, Error *error)
{
    ARRAY_EACH (const Term, term, *query)
        for (size_t i = 0; i < term->argument_count; i++)
            if (!argument_check(loader, &term->arguments[i], error))
                return false;
    return true;
}
