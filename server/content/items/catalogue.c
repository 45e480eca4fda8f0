/* The item catalogue. Every item is named and classed before any reference is read, so files may
 * refer to each other in any order. */
#include <stdio.h>
#include <unistd.h>

#include "server/content/items/reading.h"

enum { MAX_ITEM_FOLDERS = 100, MAX_ITEM_NUMBER = 1000000, MAX_DESCRIPTION_BYTES = 1024 };

static const ItemDef BUILT_IN[] = {
    {{"CrystalBerry", ITEM_BERRY, "Crystal Berry", "", .money = 0, .item_class = "simple"},
     NO_NUMBER,
     .article = "a"},
    {{"MoneySmall", ITEM_STANDARD, "Small Coin", "", .money = 1, .item_class = "simple"},
     6,
     .article = "a"},
    {{"MoneyMedium", ITEM_STANDARD, "Medium Coin", "", .money = 5, .item_class = "simple"},
     7,
     .article = "a"},
    {{"MoneyBig", ITEM_STANDARD, "Big Coin", "", .money = 20, .item_class = "simple"},
     186,
     .article = "a"},
};

/* An item while the catalogue still grows. */
typedef struct ItemDraft {
    ItemDef def;
    const char *place; /* where the world defines it; NULL for an untouched built-in item */
    Node node;
} ItemDraft;

typedef struct Catalogue {
    Loader *loader;
    ARRAY(ItemDraft *) drafts;
    ARRAY(JsonFile *) files;
    NameTable recipe_files; /* by path */
    LooseTable by_id, tools;
} Catalogue;

/* The key of a number in World.items_by_number. */
typedef struct NumberKey {
    char text[24];
} NumberKey;

static NumberKey number_key(ItemType type, int32_t number)
{
    NumberKey key;
    const char *range = type == ITEM_STANDARD || type == ITEM_KEY ? "item" : ITEM_TYPE_NAMES[type];
    snprintf(key.text, sizeof key.text, "%s %d", range, number);
    return key;
}

const ItemDef *world_item_numbered(const World *world, ItemType type, int32_t number)
{
    NumberKey key = number_key(type, number);
    return name_table_get(&world->items_by_number, key.text);
}

static void index_number(World *world, ItemDef *item)
{
    if (item->number == NO_NUMBER)
        return;
    NumberKey key = number_key(item->info.type, item->number);
    name_table_put(&world->items_by_number, arena_text(&world->arena, key.text), item);
}

static ItemDraft *add_draft(Catalogue *catalogue, ItemDef def)
{
    ItemDraft *draft = ARENA_NEW(&catalogue->loader->scratch, ItemDraft);
    draft->def = def;
    draft->def.info.max_stack = 1;
    ARRAY_PUSH(catalogue->drafts, draft);
    loose_table_put(&catalogue->by_id, def.info.id, draft);
    index_number(catalogue->loader->world, &draft->def);
    return draft;
}

/* Reads the keys that any item has. What the file leaves out keeps the value that `item` has. */
static ItemDef read_fields(Catalogue *catalogue, Node node, ItemDef item)
{
    const World *world = catalogue->loader->world;
    ItemInfo *info = &item.info;
    info->type = (ItemType)node_enum(node_get(node, "type"), ITEM_TYPE_NAMES, (int)info->type);
    info->name = node_name(node_get_either(node, "item_name", "name"), info->name);
    info->description = node_text(node_get_either(node, "item_description", "description"),
                                  MAX_DESCRIPTION_BYTES, info->description);
    info->color = item_read_color(node_get_either(node, "color", "colour"), info->color);
    item.number = node_int(node_get(node, "number"), NO_NUMBER, MAX_ITEM_NUMBER, item.number);
    item.article = node_text(node_get(node, "article"), MAX_ID_BYTES, item.article);
    item.essential = node_bool(node_get(node, "essential"), item.essential);

    Node money = node_get(node, "money");
    info->money = node_int(money, 0, MAX_MONEY, info->money);
    if (info->money > 0 && info->type != ITEM_STANDARD && info->type != ITEM_KEY)
        report_error(node_origin(money), "only a standard or key item can be money");
    else if (node_given(money) && info->money > world->sizes.money)
        report_warning(node_origin(money), "a party holds at most %d", world->sizes.money);
    item_read_class((ItemReading){catalogue->loader, &catalogue->tools, node, &item});
    return item;
}

static void change_built_in(ItemDraft *draft, Node node, ItemDef changed)
{
    if (changed.info.type != draft->def.info.type || changed.number != draft->def.number)
        report_error(node_origin(node), "%s is built in, so its type and number cannot change",
                     changed.info.id);
    else
        draft->def = changed;
}

static ItemDraft *add_item(Catalogue *catalogue, Node node, ItemDef item)
{
    const ItemDef *rival =
        world_item_numbered(catalogue->loader->world, item.info.type, item.number);
    if (rival) {
        report_error(node_origin(node_get(node, "number")), "number %d already belongs to \"%s\"",
                     item.number, rival->info.id);
        item.number = NO_NUMBER;
    }
    return add_draft(catalogue, item);
}

static void read_item(Catalogue *catalogue, Node node)
{
    if (!node_object(node))
        return;
    Node id_node = node_require(node, "id");
    const char *id = node_name(id_node, NULL);
    ItemDraft *draft = id ? loose_table_get(&catalogue->by_id, id) : NULL;
    ItemDef blank = {{.id = id, .name = id, .description = ""}, NO_NUMBER, .article = "a"};
    bool built_in = draft && !draft->place;
    ItemDef item = read_fields(catalogue, node, built_in ? draft->def : blank);
    if (!id)
        return;
    if (node_is_number(id_node))
        node_expected(id_node, "an id that is not a number (that goes in \"number\")");
    if (draft && !built_in) {
        report_error(node_origin(id_node), "\"%s\" is already defined in %s", id, draft->place);
        return;
    }
    if (built_in)
        change_built_in(draft, node, item);
    else
        draft = add_item(catalogue, node, item);
    draft->node = node;
    draft->place = loader_place(catalogue->loader, node);
}

static void open_file(Catalogue *catalogue, const char *path)
{
    Loader *loader = catalogue->loader;
    JsonFile *file = ARENA_NEW(&loader->scratch, JsonFile);
    if (json_file_open(file, path, &loader->world->arena, loader->diagnostics))
        ARRAY_PUSH(catalogue->files, file);
    else
        loader->items_incomplete = true;
}

/* A desk may keep its recipes in a file among the item files, which then holds no items. */
static void note_recipe_files(Catalogue *catalogue, JsonFile *file)
{
    Node list = json_file_root(file);
    size_t count = node_count(list, SIZE_MAX);
    for (size_t i = 0; i < count && i < MAX_ITEMS; i++) {
        Node recipes = node_peek(node_at(list, i), "crafting_recipe_db");
        const char *path = desk_recipe_path(catalogue->loader, recipes);
        if (path)
            name_table_put(&catalogue->recipe_files, path, file);
    }
}

static void read_file(Catalogue *catalogue, JsonFile *file)
{
    Node list = json_file_root(file);
    size_t count = node_count(list, SIZE_MAX);
    /* The desk that names it may be in the file that is unreadable. */
    bool orphan = catalogue->loader->items_incomplete && count > 0 &&
                  node_given(node_peek(node_at(list, 0), "ingredients"));
    if (orphan || name_table_get(&catalogue->recipe_files, file->origin.file))
        return;
    if (catalogue->drafts.count + count > COUNT_OF(BUILT_IN) + MAX_ITEMS) {
        report_error(file->origin, "a world has at most %d items", MAX_ITEMS);
        catalogue->loader->items_incomplete = true;
        return;
    }
    for (size_t i = 0; i < count; i++)
        read_item(catalogue, node_at(list, i));
}

static void search_listed_folder(Loader *loader, FileSearch *search, Node folder)
{
    const char *name = node_text(folder, MAX_TEXT_BYTES, NULL);
    if (!name)
        return;
    const char *path = path_within_world(loader, name);
    if (!path) {
        node_expected(folder, "a folder within the world's own");
        return;
    }
    if (access(path, F_OK) != 0) {
        report_error(node_origin(folder), "there is no folder \"%s\"", name);
        return;
    }
    file_search_add(search, path);
    if (!loader->item_folder)
        loader->item_folder = name;
}

static void find_files(Loader *loader, FileSearch *search, Node folders)
{
    const char *usual = folder_path(&loader->listings, loader->folder, "items");
    if (!node_given(folders) && access(usual, F_OK) == 0)
        file_search_add(search, usual);
    size_t count = node_count(folders, MAX_ITEM_FOLDERS);
    for (size_t i = 0; i < count; i++)
        search_listed_folder(loader, search, node_at(folders, i));
}

/* Moves the items to their final home, and points every index there. */
static ItemDef *publish(const Catalogue *catalogue)
{
    World *world = catalogue->loader->world;
    ItemDef *items = ARENA_ARRAY(&world->arena, ItemDef, catalogue->drafts.count);
    for (size_t i = 0; i < catalogue->drafts.count; i++) {
        items[i] = catalogue->drafts.items[i]->def;
        name_table_put(&world->items_by_id, items[i].info.id, &items[i]);
        loose_table_put(&catalogue->loader->items, items[i].info.id, &items[i]);
        index_number(world, &items[i]);
    }
    LIST_SET(world->items, items, catalogue->drafts.count);
    world->crystal_berry = &items[0];
    return items;
}

/* The fields that may name other items, now that all are in their final home. */
static void read_details(Catalogue *catalogue, const ItemDraft *draft, ItemDef *item)
{
    /* Without its class, there is no telling which keys an item should have. */
    if (!draft->place || !item->info.item_class)
        return;
    ItemReading reading = {catalogue->loader, &catalogue->tools, draft->node, item};
    item_read_data(reading);
    item_read_assets(reading);
    item_list_stats(item, &catalogue->loader->world->arena);
    node_finish(draft->node);
}

static void catalogue_free(Catalogue *catalogue)
{
    for (size_t i = 0; i < catalogue->files.count; i++)
        json_file_close(catalogue->files.items[i]);
    ARRAY_FREE(catalogue->files);
    ARRAY_FREE(catalogue->drafts);
    name_table_free(&catalogue->recipe_files);
    loose_table_free(&catalogue->by_id);
    loose_table_free(&catalogue->tools);
}

void items_load(Loader *loader, Node folders)
{
    Catalogue catalogue = {.loader = loader};
    for (size_t i = 0; i < COUNT_OF(BUILT_IN); i++)
        add_draft(&catalogue, BUILT_IN[i]);
    FileSearch search = {.endings = JSON_ENDINGS,
                         .recursive = true,
                         .diagnostics = loader->diagnostics,
                         .arena = &loader->scratch};
    find_files(loader, &search, folders);
    for (size_t i = 0; i < search.paths.count; i++)
        open_file(&catalogue, search.paths.items[i]);
    for (size_t i = 0; i < catalogue.files.count; i++)
        note_recipe_files(&catalogue, catalogue.files.items[i]);
    for (size_t i = 0; i < catalogue.files.count; i++)
        read_file(&catalogue, catalogue.files.items[i]);
    ItemDef *items = publish(&catalogue);
    for (size_t i = 0; i < catalogue.drafts.count; i++)
        read_details(&catalogue, catalogue.drafts.items[i], &items[i]);
    file_search_free(&search);
    catalogue_free(&catalogue);
}

const ItemDef *items_find(Loader *loader, Node reference, ItemType type)
{
    if (loader->items_incomplete)
        return NULL;
    if (!node_is_number(reference))
        return loader_find(loader, &loader->items, "item", reference);
    int32_t number = node_int(reference, 0, MAX_ITEM_NUMBER, NO_NUMBER);
    const ItemDef *item = world_item_numbered(loader->world, type, number);
    if (item || number == NO_NUMBER)
        return item;
    bool medal = world_item_numbered(loader->world, ITEM_MEDAL, number) != NULL;
    NumberKey key = number_key(type, number);
    report_error(node_origin(reference), "there is no %s%s", key.text,
                 medal ? "; for the medal of that number, add \"item_type\": \"medal\"" : "");
    return NULL;
}
