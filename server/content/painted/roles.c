#include "server/content/painted/roles.h"

#include "server/content/entities/reader.h"

enum { MAX_CLASSES = 1000, MAX_OWN_CLASSES = 64 };

static const struct {
    const char *name;
    RoleKind kind;
} MARKS[] = {
    {"start", ROLE_START},          {"place", ROLE_PLACE}, {"collision", ROLE_COLLISION},
    {"collisions", ROLE_COLLISION}, {"pit", ROLE_PIT},
};

typedef struct OwnClasses {
    const char *names[MAX_OWN_CLASSES];
} OwnClasses;

static OwnClasses own_classes(void)
{
    OwnClasses own = {0};
    size_t count = 0;
    for (; count < COUNT_OF(MARKS); count++)
        own.names[count] = MARKS[count].name;
    for (size_t i = 0; entity_reader_at(i) && count + 1 < MAX_OWN_CLASSES; i++)
        own.names[count++] = entity_reader_at(i)->name;
    return own;
}

static Role own_role(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(MARKS); i++)
        if (text_equal_loosely(MARKS[i].name, name))
            return (Role){MARKS[i].kind, NULL};
    for (size_t i = 0; entity_reader_at(i); i++)
        if (text_equal_loosely(entity_reader_at(i)->name, name))
            return (Role){ROLE_ENTITY, entity_reader_at(i)};
    return (Role){ROLE_UNKNOWN, NULL};
}

PaintSettings paint_settings_read(Loader *loader, Node node)
{
    node_object(node);
    double tile_size = node_real(node_get(node, "tile_size"), 0.25, 100, 2);
    PaintSettings settings = {.tile_size = round_to_int(tile_size * UNIT)};
    OwnClasses own = own_classes();
    NodeList classes = node_members(node_get(node, "classes"), MAX_CLASSES);
    ARRAY_EACH (const Node, member, classes) {
        int index = node_choice(*member, own.names, -1);
        Role *role = ARENA_NEW(&loader->scratch, Role);
        *role = index < 0 ? (Role){ROLE_IGNORED, NULL} : own_role(own.names[index]);
        loose_table_put(&settings.classes, node_key(*member), role);
    }
    node_finish(node);
    return settings;
}

Role role_of_class(const PaintSettings *settings, const char *class_name)
{
    if (!*class_name)
        return (Role){ROLE_NONE, NULL};
    const Role *given = loose_table_get(&settings->classes, class_name);
    return given ? *given : own_role(class_name);
}

/* A layer that happens to be named "water" or "item" does not make entities of its objects. */
static Role role_of_name(const PaintSettings *settings, const char *name)
{
    Role role = role_of_class(settings, name);
    bool meant = role.kind == ROLE_COLLISION || role.kind == ROLE_PIT ||
                 loose_table_get(&settings->classes, name);
    return meant ? role : (Role){ROLE_NONE, NULL};
}

static bool says_nothing(Role role)
{
    return role.kind == ROLE_NONE || role.kind == ROLE_UNKNOWN;
}

Role role_of_layer(const PaintSettings *settings, const TiledLayer *layer)
{
    Role role = {ROLE_NONE, NULL};
    for (; layer && says_nothing(role); layer = layer->group) {
        role = role_of_class(settings, layer->class_name);
        if (says_nothing(role))
            role = role_of_name(settings, layer->name);
    }
    return role;
}

Role role_of_object(const PaintSettings *settings, Role layer, const TiledObject *object)
{
    Role own = role_of_class(settings, object->class_name);
    bool inherits = layer.kind == ROLE_IGNORED || (says_nothing(own) && layer.kind != ROLE_NONE);
    return inherits ? layer : own;
}

const char *role_nearest_class(const char *class_name)
{
    OwnClasses own = own_classes();
    return text_nearest(own.names, class_name);
}
