/* Finding an item's row of item_classes.def, and the tool types that class names imply. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "server/content/items/reading.h"

enum { MAX_CLASS_NAME_BYTES = 256 };

typedef struct ClassRow {
    const char *name;
    DataType data;
    Worn worn;
    const char *other_names; /* with spaces between them */
} ClassRow;

static const ClassRow CLASSES[] = {
#define ITEM_CLASS(name, data, worn, rules, other_names) {#name, data, worn, other_names},
#include "server/content/item_classes.def"
#undef ITEM_CLASS
};

static void drop_suffix(char *name, const char *suffix)
{
    size_t length = strlen(name), size = strlen(suffix);
    if (length > size && strcasecmp(name + length - size, suffix) == 0)
        length -= size;
    while (length > 0 && strchr(" _-", name[length - 1]))
        length--;
    name[length] = '\0';
}

/* "Game.Items.BaseTreeItemMediator, Assembly" is "Tree". */
static const char *bare_name(const char *written, Arena *arena)
{
    char *name = arena_slice(arena, written, strcspn(written, ",<"));
    for (char *at = name; *at; at++)
        if (*at == '.' || *at == ':')
            name = at + 1;
    while (isspace((unsigned char)*name))
        name++;
    drop_suffix(name, "Mediator");
    drop_suffix(name, "Item");
    size_t prefix = strlen("Base");
    if (strlen(name) > prefix && strncasecmp(name, "Base", prefix) == 0)
        name += prefix + strspn(name + prefix, " _-");
    return name;
}

static void index_classes(Loader *loader)
{
    for (size_t i = 0; i < COUNT_OF(CLASSES); i++) {
        ItemClass *row = ARENA_NEW(&loader->scratch, ItemClass);
        *row = (ItemClass)i;
        loose_table_put(&loader->item_classes, CLASSES[i].name, row);
        char *names = arena_text(&loader->scratch, CLASSES[i].other_names), *rest = NULL;
        for (char *name = strtok_r(names, " ", &rest); name; name = strtok_r(NULL, " ", &rest))
            loose_table_put(&loader->item_classes, bare_name(name, &loader->scratch), row);
    }
}

static const ItemClass *find_class(Loader *loader, Node node, const char *name)
{
    if (loader->item_classes.ids.count == 0)
        index_classes(loader);
    const ItemClass *found = loose_table_get(&loader->item_classes, name);
    if (found)
        return found;
    const char *suggestion = loader_suggestion(loader, &loader->item_classes, name);
    TextBuffer all = {0};
    for (size_t i = 0; i < COUNT_OF(CLASSES); i++)
        text_append_format(&all, "%s%s", i ? ", " : "; the classes are ", CLASSES[i].name);
    report_error(node_origin(node), "there is no item class \"%s\"%s", name,
                 *suggestion ? suggestion : text_of(&all));
    ARRAY_FREE(all);
    return NULL;
}

/* NULL for a blank one and for "None". */
static const char *read_bare_name(Loader *loader, Node node)
{
    const char *written = node_text(node, MAX_CLASS_NAME_BYTES, "");
    const char *name = bare_name(written, &loader->scratch);
    return *name && !text_equal_loosely(name, "none") ? name : NULL;
}

static const char *read_tool(ItemReading reading, const char *class_name)
{
    Node node = node_get(reading.node, "tool_type");
    bool implied = reading.item->info.worn == WORN_WEAPON &&
                   !text_equal_loosely(class_name, CLASSES[CLASS_weapon].name);
    const char *name = node_given(node) ? read_bare_name(reading.loader, node)
                       : implied        ? class_name
                                        : NULL;
    char *tool = name ? loose_table_get(reading.tools, name) : NULL;
    if (name && !tool) {
        tool = arena_text(&reading.loader->world->arena, name);
        loose_table_put(reading.tools, tool, tool);
    }
    return tool;
}

void item_read_class(ItemReading reading)
{
    ItemDef *item = reading.item;
    Node node = node_get_either(reading.node, "full_class_name", "class");
    const char *name = read_bare_name(reading.loader, node);
    const ItemClass *found = find_class(reading.loader, node, name ? name : "simple");
    item->info.item_class = found ? CLASSES[*found].name : NULL;
    if (!found)
        return;
    item->item_class = *found;
    item->class_name = arena_text(&reading.loader->world->arena, name);
    item->data = CLASSES[*found].data;
    item->info.worn = CLASSES[*found].worn;
    if (item->data == DATA_EQUIPMENT)
        item->equipment.tool = read_tool(reading, name);
    if (*found != CLASS_simple && (item->info.type != ITEM_STANDARD || item->info.money > 0))
        report_error(node_origin(node), "money, key items and medals can only be simple");
}

typedef struct ClassMembers {
    const ItemDef *first, *second;
} ClassMembers;

static void add_member(Loader *loader, const char *class_name, const ItemDef *item)
{
    ClassMembers *members = loose_table_get(&loader->items_by_class, class_name);
    if (!members) {
        members = ARENA_NEW(&loader->scratch, ClassMembers);
        members->first = item;
        loose_table_put(&loader->items_by_class, class_name, members);
    } else if (members->first != item && !members->second) {
        members->second = item;
    }
}

static void index_members(Loader *loader)
{
    ARRAY_EACH (const ItemDef, item, loader->world->items) {
        if (item->class_name)
            add_member(loader, item->class_name, item);
        if (item->info.item_class)
            add_member(loader, item->info.item_class, item);
    }
}

const ItemDef *item_of_class(Loader *loader, Node class_name)
{
    const char *name = read_bare_name(loader, class_name);
    if (!name) {
        node_expected(class_name, "the name of an item's class");
        return NULL;
    }
    if (loader->items_by_class.ids.count == 0)
        index_members(loader);
    const ItemDef *namesake = loose_table_get(&loader->items, name);
    const ClassMembers *members = loose_table_get(&loader->items_by_class, name);
    if (namesake || (members && !members->second))
        return namesake ? namesake : members->first;
    if (members)
        report_error(node_origin(class_name),
                     "both \"%s\" and \"%s\" are of the class \"%s\"; say which with \"item\"",
                     members->first->info.id, members->second->info.id, name);
    else if (!loader->items_incomplete)
        report_error(node_origin(class_name), "no item is of the class \"%s\"%s", name,
                     loader_suggestion(loader, &loader->items_by_class, name));
    return NULL;
}

void item_check_class(Loader *loader, Node class_name, const ItemDef *item)
{
    const char *name = read_bare_name(loader, class_name);
    if (!name || !item || !item->info.item_class || text_equal_loosely(name, item->info.id))
        return;
    const ItemClass *named = loose_table_get(&loader->item_classes, name);
    if (!named || *named != item->item_class)
        report_warning(node_origin(class_name), "\"%s\" is of the class %s, which is what counts",
                       item->info.id, item->info.item_class);
}

const char *item_read_required_tool(ItemReading reading, Node node)
{
    const char *name = read_bare_name(reading.loader, node);
    const char *tool = name ? loose_table_get(reading.tools, name) : NULL;
    if (name && !tool && !reading.loader->items_incomplete)
        report_error(node_origin(node), "no item has the tool type \"%s\"%s", name,
                     loader_suggestion(reading.loader, reading.tools, name));
    return tool;
}
