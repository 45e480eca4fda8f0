/* `once`: a slot of the entity's own, saved under a name that outlasts edits to its map.
 *
 * That is MAP/ID or MAP/NAME. Without either it is MAP/WHAT@X,Y,Z, which also finds the entity
 * after a move, or MAP/WHAT#X,Y,Z where the map has several of one WHAT and a move would be a
 * guess. */
#include "server/content/entities/reader.h"

typedef struct Once {
    SlotKind kind;
    int32_t slot;
    const char *by_id, *by_name; /* each may be NULL */
    const char *what, *position;
    Origin origin;
} Once;

/* Those of one WHAT on one map. */
typedef struct Alike {
    size_t count;
    bool warned;
} Alike;

static const char *on_map(Placing placing, const char *name)
{
    Arena *arena = &placing.map->loader->world->arena;
    return name ? arena_format(arena, "%s/%s", placing.map->map->id, name) : NULL;
}

static double units(int32_t length)
{
    return (double)length / UNIT;
}

int32_t placing_read_once(Placing placing, SlotKind kind, const char *what, int32_t given)
{
    Loader *loader = placing.map->loader;
    SlotNames *names = &loader->world->names;
    Node node = node_get(placing.node, "once");
    if (!node_bool(node, false))
        return given;
    const char *id = node_name(node_get(placing.node, "id"), NULL);
    if (given != NO_SLOT)
        return given;
    if (names->kinds[kind].of_unnumbered.count == MAX_SLOT_NAMES)
        report_error(node_origin(node),
                     "a world has at most %d `once` entities and %s names in all", MAX_SLOT_NAMES,
                     SLOT_NOUNS[kind]);
    Vec3 at = placing.def->position;
    Once once = {
        kind,
        slot_add(names, kind),
        on_map(placing, id),
        on_map(placing, placing.def->name),
        on_map(placing, what),
        arena_format(&loader->scratch, "%.8g,%.8g,%.8g", units(at.x), units(at.y), units(at.z)),
        loader_keep_origin(loader, node)};
    ARRAY_PUSH(loader->onces, once);
    return once.slot;
}

/* `taken` tells names apart exactly, since a position's minus signs count. */
static void name_once(World *world, const Once *once, Alike *alike, NameTable *taken)
{
    SlotNames *names = &world->names;
    const char *alone = arena_format(&world->arena, "%s@%s", once->what, once->position);
    const char *among = arena_format(&world->arena, "%s#%s", once->what, once->position);
    const char *given = once->by_id ? once->by_id : once->by_name;
    const char *name = given ? given : alike->count == 1 ? alone : among;
    int32_t rival = NO_SLOT;
    if (given ? slot_find(names, once->kind, name, &rival) : name_table_get(taken, name) != NULL) {
        report_error(once->origin,
                     "another `once` is also saved as \"%s\"; give each an \"id\" of its own",
                     name);
    } else if (!given && alike->count > 1 && !alike->warned) {
        report_warning(once->origin,
                       "%zu `once` entities are \"%s\", so one without an \"id\" or \"name\" is "
                       "known by its position, and comes back if it is moved",
                       alike->count, once->what);
        alike->warned = true;
    }
    slot_set_name(names, once->kind, once->slot, name);
    slot_add_former_name(names, once->kind, once->slot, name);
    if (!given || !name_table_get(taken, among)) {
        slot_add_former_name(names, once->kind, once->slot, alone);
        slot_add_former_name(names, once->kind, once->slot, among);
    }
    if (alike->count == 1)
        slot_add_former_name(names, once->kind, once->slot,
                             arena_format(&world->arena, "%s@", once->what));
    name_table_put(taken, name, names);
}

/* An entity that has gained an id was saved under its name, unless another now is. */
static void keep_former_name(SlotNames *names, const Once *once)
{
    int32_t owner = NO_SLOT;
    if (once->by_id && once->by_name && !slot_find_saved(names, once->kind, once->by_name, &owner))
        slot_add_former_name(names, once->kind, once->slot, once->by_name);
}

void onces_name(Loader *loader)
{
    NameTable alike = {0};
    NameTable taken = {0};
    ARRAY_EACH (const Once, once, loader->onces) {
        if (!name_table_get(&alike, once->what))
            name_table_put(&alike, once->what, ARENA_NEW(&loader->scratch, Alike));
        ((Alike *)name_table_get(&alike, once->what))->count++;
    }
    ARRAY_EACH (const Once, once, loader->onces)
        name_once(loader->world, once, name_table_get(&alike, once->what), &taken);
    ARRAY_EACH (const Once, once, loader->onces)
        keep_former_name(&loader->world->names, once);
    name_table_free(&alike);
    name_table_free(&taken);
    ARRAY_FREE(loader->onces);
}
