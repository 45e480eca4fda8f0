#include "server/content/loader.h"

/* A suggestion compares every id, which is too slow for a world with thousands of faults. */
enum { MAX_SUGGESTIONS = 100 };

size_t loader_errors(const Loader *loader)
{
    return loader->diagnostics->errors;
}

const char *loader_place(Loader *loader, Node node)
{
    Origin origin = node_origin(node);
    return arena_format(&loader->scratch, "%s%s%s", origin.file, *origin.place ? " at " : "",
                        origin.place);
}

void *loader_find(Loader *loader, const LooseTable *table, const char *kind, Node reference)
{
    const char *id = node_name(reference, NULL);
    void *found = id ? loose_table_get(table, id) : NULL;
    if (found || !id)
        return found;
    const char *nearest =
        loader_errors(loader) < MAX_SUGGESTIONS ? loose_table_nearest(table, id) : NULL;
    if (nearest)
        report_error(node_origin(reference), "there is no %s \"%s\"; did you mean \"%s\"?", kind,
                     id, nearest);
    else
        report_error(node_origin(reference), "there is no %s \"%s\"", kind, id);
    return NULL;
}

int32_t read_slot(Node node, int32_t size)
{
    return node_int(node, NO_SLOT, size - 1, NO_SLOT);
}

int32_t read_inside(Node node, int32_t fallback)
{
    static const char *const NAMES[] = {"outdoors", "everywhere", NULL};
    if (!node_given(node) || node_is_number(node))
        return node_int(node, INSIDE_EVERYWHERE, MAX_INSIDE, fallback);
    return node_choice(node, NAMES, 0) == 0 ? INSIDE_OUTDOORS : INSIDE_EVERYWHERE;
}
