/* A crafting desk's recipes. */
#include <unistd.h>

#include "server/content/items/reading.h"

enum { MAX_RECIPES = 1000, USUAL_CRAFT_SECONDS = 1 };

static Recipe read_recipe(Loader *loader, Node node)
{
    Recipe recipe = {0};
    if (!node_object(node))
        return recipe;
    const ItemDef *product = item_require_reference(loader, node, "product", WANT_CARRIED);
    recipe.id = node_name(node_get(node, "id"), product ? product->info.id : NULL);
    recipe.product = (ItemAmount){product, node_int(node_get(node, "count"), 1, MAX_STACK, 1)};
    recipe.frames =
        read_seconds(node_get_either(node, "time", "crafting_time"), USUAL_CRAFT_SECONDS);

    size_t errors = loader_errors(loader);
    Node ingredients = node_require(node, "ingredients");
    recipe.ingredients = item_read_amounts(loader, ingredients, WANT_CARRIED);
    if (recipe.ingredients.count == 0 && loader_errors(loader) == errors &&
        !loader->items_incomplete)
        report_error(node_origin(ingredients), "a recipe needs at least one ingredient");
    node_finish(node);
    return recipe;
}

static void read_list(Loader *loader, Node list, DeskData *desk)
{
    size_t count = node_count(list, MAX_RECIPES);
    Recipe *recipes = ARENA_ARRAY(&loader->world->arena, Recipe, count);
    LooseTable by_id = {0};
    for (size_t i = 0; i < count; i++) {
        Node node = node_at(list, i);
        recipes[i] = read_recipe(loader, node);
        const char *id = recipes[i].id;
        if (id && loose_table_get(&by_id, id))
            report_error(node_origin(node), "this desk already has a recipe with the id \"%s\"",
                         id);
        else if (id)
            loose_table_put(&by_id, id, &recipes[i]);
    }
    loose_table_free(&by_id);
    LIST_SET(desk->recipes, recipes, count);
}

static bool is_path(Node node)
{
    return !node_is_blank(node) && !node_is_list(node) && !node_is_object(node);
}

const char *desk_recipe_path(Loader *loader, Node node)
{
    const char *relative = is_path(node) ? node_text(node, SIZE_MAX, NULL) : NULL;
    return relative ? path_within_world(loader, relative) : NULL;
}

static void read_file(Loader *loader, Node node, DeskData *desk)
{
    const char *path = desk_recipe_path(loader, node);
    const DeskData *earlier = path ? name_table_get(&loader->recipe_files, path) : NULL;
    JsonFile file;
    if (earlier) {
        desk->recipes = earlier->recipes;
    } else if (!path || access(path, F_OK) != 0) {
        node_expected(node, "a list of recipes, or the path of a file in the world's folder");
    } else if (json_file_open(&file, path, &loader->world->arena, loader->diagnostics)) {
        read_list(loader, json_file_root(&file), desk);
        json_file_close(&file);
        name_table_put(&loader->recipe_files, path, desk);
    }
}

void desk_read_recipes(Loader *loader, Node node, DeskData *desk)
{
    if (is_path(node))
        read_file(loader, node, desk);
    else if (!node_is_blank(node))
        read_list(loader, node, desk);
}
