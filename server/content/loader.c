#include "server/content/loader.h"

enum { MAX_SUGGESTIONS = 100 };

size_t loader_errors(const Loader *loader)
{
    return loader->diagnostics->errors;
}

Origin loader_keep_origin(Loader *loader, Node node)
{
    Origin origin = node_origin(node);
    origin.file = arena_text(&loader->scratch, origin.file);
    origin.place = arena_text(&loader->scratch, origin.place);
    return origin;
}

Written loader_written(Loader *loader, Origin origin)
{
    Arena *arena = &loader->world->arena;
    if (!loader->written_file || !text_equal(loader->written_file, origin.file))
        loader->written_file = arena_text(arena, origin.file);
    return (Written){loader->written_file, arena_text(arena, origin.place)};
}

const char *loader_place(Loader *loader, Node node)
{
    Origin origin = node_origin(node);
    return arena_format(&loader->scratch, "%s%s%s", origin.file, *origin.place ? " at " : "",
                        origin.place);
}

bool loader_may_suggest(Loader *loader)
{
    return loader->suggestions++ < MAX_SUGGESTIONS;
}

const char *loader_suggestion(Loader *loader, const LooseTable *table, const char *id)
{
    bool look = loader_may_suggest(loader) && table->ids.count > 0;
    const char *nearest = look ? text_nearest(table->ids.items, id) : NULL;
    return nearest ? arena_format(&loader->scratch, "; did you mean \"%s\"?", nearest) : "";
}

void *loader_find(Loader *loader, const LooseTable *table, const char *kind, Node reference)
{
    const char *id = node_name(reference, NULL);
    void *found = id ? loose_table_get(table, id) : NULL;
    if (id && !found)
        report_error(node_origin(reference), "there is no %s \"%s\"%s", kind, id,
                     loader_suggestion(loader, table, id));
    return found;
}

QueryBuilder loader_query(Loader *loader)
{
    return (QueryBuilder){&loader->world->vocabulary, .arena = &loader->world->arena};
}

Script loader_script(Loader *loader, const char *source, const Argument *values)
{
    return script_lower(&loader->world->vocabulary, source, values, &loader->world->arena);
}

int32_t read_inside(Node node, int32_t fallback)
{
    static const char *const NAMES[] = {"outdoors", "everywhere", NULL};
    if (!node_given(node) || node_is_number(node))
        return node_int(node, INSIDE_EVERYWHERE, MAX_INSIDE, fallback);
    return node_choice(node, NAMES, 0) == 0 ? INSIDE_OUTDOORS : INSIDE_EVERYWHERE;
}

Box read_corners(Node node)
{
    const Diagnostics *diagnostics = node.file->origin.diagnostics;
    size_t errors = diagnostics->errors;
    Box box;
    box.min = node_vec(node_require(node, "min"), (Vec3){0});
    box.max = node_vec(node_require(node, "max"), (Vec3){0});
    const char *axis = box.min.x >= box.max.x   ? "x"
                       : box.min.y >= box.max.y ? "y"
                       : box.min.z >= box.max.z ? "z"
                                                : NULL;
    if (axis && diagnostics->errors == errors)
        report_error(node_origin(node), "\"min\" must be less than \"max\", but in %s it is not",
                     axis);
    return box;
}
