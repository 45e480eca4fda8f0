/* Reading the names that world.json declares, and a slot by its number or name. */
#include "server/content/loader.h"

bool slot_may_declare(Loader *loader, SlotKind kind, const char *name, Origin origin)
{
    const SlotNames *names = &loader->world->names;
    int32_t slot = NO_SLOT;
    if (!slot_name_is_valid(name))
        report_error(origin,
                     "\"%.*s\" cannot be a name: it must not read as a number or a command's own "
                     "word, begin with a sign, hold any of , | @ / \" \\ { } $ ! or pass %d bytes",
                     MAX_ID_BYTES, name, MAX_ID_BYTES);
    else if (slot_find(names, kind, name, &slot))
        report_error(origin, "the %s \"%s\" is declared twice; case, spaces, - and _ do not count",
                     SLOT_NOUNS[kind], name);
    else
        return true;
    return false;
}

static void declare(Loader *loader, SlotKind kind, const char *name, Node place, bool numbered)
{
    World *world = loader->world;
    if (!name || !slot_may_declare(loader, kind, name, node_origin(place)))
        return;
    int32_t slot =
        numbered ? node_int(place, 0, world_numbered_slots(world, kind) - 1, NO_SLOT) : NO_SLOT;
    const char *rival = slot_name(&world->names, kind, slot);
    if (rival)
        report_error(node_origin(place), "%s %d is already called \"%s\"", SLOT_NOUNS[kind], slot,
                     rival);
    slot_set_name(&world->names, kind, slot == NO_SLOT ? slot_add(&world->names, kind) : slot,
                  arena_text(&world->arena, name));
}

/* A list of names, and of objects that give names to numbers. */
static void read_declarations(Loader *loader, SlotKind kind, Node list)
{
    size_t count = node_count(list, MAX_SLOT_NAMES);
    for (size_t i = 0; i < count; i++) {
        Node entry = node_at(list, i);
        NodeList members =
            node_is_object(entry) ? node_members(entry, MAX_SLOT_NAMES) : (NodeList){0};
        ARRAY_EACH (const Node, member, members)
            declare(loader, kind, node_key(*member), *member, true);
        if (!node_is_object(entry))
            declare(loader, kind, node_name(entry, NULL), entry, false);
    }
    if (loader->world->names.kinds[kind].slots.ids.count > MAX_SLOT_NAMES)
        report_error(node_origin(list), "there are more than %d names", MAX_SLOT_NAMES);
}

void slots_read_names(Loader *loader, Node root)
{
    for (SlotKind kind = SLOT_FLAG; kind < SLOT_EVENT; kind++)
        read_declarations(loader, kind, node_get(root, SLOT_KEYS[kind]));
}

const char *node_slot_name(Node node)
{
    bool is_text = node_given(node) && !node_is_number(node) && !node_is_object(node) &&
                   !node_is_list(node) && !node_is_blank(node);
    return is_text ? node_name(node, "") : NULL;
}

int32_t slot_named(Loader *loader, SlotKind kind, const char *name, Origin origin)
{
    int32_t slot = NO_SLOT;
    Error error;
    if (!*name || slot_find(&loader->world->names, kind, name, &slot))
        return slot;
    slot_unknown(&loader->world->names, kind, name, &error);
    report_error(origin, "%s", error.message);
    return NO_SLOT;
}

int32_t read_slot_from(Loader *loader, Node node, SlotKind kind, int32_t least)
{
    const char *name = node_slot_name(node);
    return name ? slot_named(loader, kind, name, node_origin(node))
                : node_int(node, least, world_numbered_slots(loader->world, kind) - 1, NO_SLOT);
}

int32_t read_slot(Loader *loader, Node node, SlotKind kind)
{
    return read_slot_from(loader, node, kind, NO_SLOT);
}
