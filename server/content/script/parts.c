/* Checks the plates, zones, switches and timers that scripts and queries name. */
#include "server/content/entities/puzzle.h"
#include "server/content/entities/reader.h"
#include "server/content/script/reading.h"

typedef struct Parts {
    Loader *loader;
    LooseTable timers; /* those that some script starts */
} Parts;

void parts_check_later(Loader *loader, const MapDef *map, Node node, Query query)
{
    if (query_kinds(&query) & (FACT_OCCUPANCY | FACT_LATCH | FACT_TIMER))
        ARRAY_PUSH(loader->queries, (QueryUse){query, map, loader_keep_origin(loader, node)});
}

static void add_names(LooseTable *names, const MapDef *map, const EntityReader *type)
{
    ARRAY_EACH (const int32_t, index, map->puzzle_parts) {
        const EntityDef *def = &map->entities.items[*index];
        if (def->type == type && def->name)
            loose_table_put(names, def->name, names);
    }
}

static bool has_part(const MapDef *map, const EntityReader *type, const char *name)
{
    ARRAY_EACH (const int32_t, index, map->puzzle_parts) {
        const EntityDef *def = &map->entities.items[*index];
        if (def->type == type && def->name && text_equal_loosely(def->name, name))
            return true;
    }
    return false;
}

/* Without a map, any map's will do. */
static void check_part(Loader *loader, const MapDef *map, Origin origin, const EntityReader *type,
                       const char *name)
{
    const MapDef *first = map ? map : loader->world->maps.items;
    size_t count = map ? 1 : loader->world->maps.count;
    for (size_t i = 0; i < count; i++)
        if (has_part(&first[i], type, name) ||
            name_table_get(&loader->incomplete_maps, first[i].id))
            return;
    LooseTable names = {0};
    for (size_t i = 0; i < count; i++)
        add_names(&names, &first[i], type);
    report_error(origin, "there is no %s \"%.*s\" on %s map%s", type->name, MAX_ID_BYTES, name,
                 map ? "this" : "any", loader_suggestion(loader, &names, name));
    loose_table_free(&names);
}

static void check_timer(Parts *parts, Origin origin, const char *name)
{
    if (!id_is_valid(name))
        report_error(origin, "a timer's name is printable text of at most %d bytes", MAX_ID_BYTES);
    else if (!loose_table_get(&parts->timers, name) && !parts->loader->incomplete_maps.count)
        report_error(origin, "no script starts a timer \"%s\"%s", name,
                     loader_suggestion(parts->loader, &parts->timers, name));
}

static void check_arguments(Parts *parts, const MapDef *map, Origin origin,
                            const Argument *arguments, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const Argument *argument = &arguments[i];
        const EntityReader *type = argument->type == ARG_PLATE    ? &PLATE_READER
                                   : argument->type == ARG_ZONE   ? &NAMED_ZONE_READER
                                   : argument->type == ARG_SWITCH ? &SWITCH_READER
                                                                  : NULL;
        if (type)
            check_part(parts->loader, map, origin, type, argument->text);
        else if (argument->type == ARG_TIMER)
            check_timer(parts, origin, argument->text);
        else if (argument->type == ARG_QUERY)
            ARRAY_EACH (const Term, term, *argument->query)
                check_arguments(parts, map, origin, term->arguments, term->argument_count);
    }
}

void parts_check(Loader *loader)
{
    Parts parts = {.loader = loader};
    ARRAY_EACH (const ScriptUse, use, loader->scripts)
        ARRAY_EACH (const Op, op, use->script)
            if (op->form->writes == FACT_TIMER && op->argument_count > 1)
                loose_table_put(&parts.timers, op->arguments[0].text, &parts);
    ARRAY_EACH (const ScriptUse, use, loader->scripts) {
        ARRAY_EACH (const Op, op, use->script)
            check_arguments(&parts, use->map, use->origin, op->arguments, op->argument_count);
        if (use->playerless)
            script_check_playerless(loader, use);
    }
    ARRAY_EACH (const QueryUse, use, loader->queries)
        check_arguments(&parts, use->map, use->origin, &(Argument){ARG_QUERY, .query = &use->query},
                        1);
    loose_table_free(&parts.timers);
}
