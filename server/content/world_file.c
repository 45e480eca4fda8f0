/* world.json, and the order in which a world's parts are read. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/content/actors/reading.h"
#include "server/content/art/reading.h"
#include "server/content/findings.h"
#include "server/content/folder.h"
#include "server/content/player.h"
#include "server/content/script/reading.h"
#include "server/content/slots.h"
#include "server/content/texts/reading.h"

enum {
    MAX_FLAGS = 10000,
    MAX_VARIABLES = 1000,
    MAX_CONTAINER = 1000,
};

static bool read_format(World *world, Node node)
{
    int32_t format = node_int(node, 1, INT32_MAX, FIRST_FORMAT);
    world->format = format;
    if (format > NEWEST_FORMAT)
        report_error(node_origin(node),
                     "this world has format %d, but this Springberry reads up to %d; upgrade it",
                     format, NEWEST_FORMAT);
    return format <= NEWEST_FORMAT;
}

static WorldSizes read_sizes(Node node)
{
    WorldSizes sizes;
    node_object(node);
    sizes.flags = node_int(node_get(node, "flags"), 1, MAX_FLAGS, 750);
    sizes.regionalflags = node_int(node_get(node, "regionalflags"), 1, MAX_FLAGS, 100);
    sizes.crystalbfflags = node_int(node_get(node, "crystalbfflags"), 1, MAX_FLAGS, 50);
    sizes.flagvars = node_int(node_get(node, "flagvars"), FIRST_SAVED_SLOT + 1, MAX_VARIABLES, 70);
    sizes.flagstrings =
        node_int(node_get(node, "flagstrings"), FIRST_SAVED_SLOT, MAX_VARIABLES, 15);
    sizes.bag = node_int(node_get(node, "bag"), 1, MAX_CONTAINER, 10);
    sizes.storage = node_int(node_get(node, "storage"), 0, MAX_CONTAINER, 35);
    sizes.money = node_int(node_get(node, "money"), 1, MAX_MONEY, 999);
    node_finish(node);
    return sizes;
}

static void read_start(Loader *loader, Node node)
{
    World *world = loader->world;
    if (!node_object(node))
        return;
    size_t errors = loader_errors(loader);
    Node map = node_require(node, "map");
    Node position = node_get(node, "position");
    if (world->maps.count > 0)
        world->start_map = loader_find(loader, &loader->maps, "map", map);
    world->start_position = places_read(loader, world->start_map, position,
                                        world->start_map ? world->start_map->start : (Vec3){0});
    world->start_is_given =
        node_given(position) || (world->start_map && world->start_map->start_is_given);
    node_finish(node);
    bool known =
        world->start_map &&
        (world->start_is_given || !name_table_get(&loader->incomplete_maps, world->start_map->id));
    if (known && !loader->solids_incomplete && loader_errors(loader) == errors)
        footing_check_player(&(Ground){world->start_map, loader->everything}, position,
                             world->start_position, INSIDE_OUTDOORS);
}

static void read_goal(Loader *loader, Node node)
{
    World *world = loader->world;
    world->has_goal = node_given(node);
    world->goal = query_read(loader, node);
    parts_check_later(loader, NULL, node, world->goal);
}

static void replace_goal(Loader *loader, const char *text)
{
    World *world = loader->world;
    Origin origin = {loader->diagnostics, "--goal", ""};
    Error error;
    world->has_goal = true;
    if (!query_parse(&world->vocabulary, text, &world->arena, &world->goal, &error) ||
        !query_check(loader, &world->goal, &error))
        report_error(origin, "%s", error.message);
    else if (world->goal.count == 0)
        report_error(origin, "this query is empty");
    else
        ARRAY_PUSH(loader->queries, (QueryUse){world->goal, NULL, origin});
}

static void prepare_checks(Loader *loader)
{
    bool *everything = ARENA_ARRAY(&loader->scratch, bool, FIRST_PLACED_ID + MAX_PLACED_ENTITIES);
    memset(everything, true, FIRST_PLACED_ID + MAX_PLACED_ENTITIES);
    loader->everything = everything;
}

static void read_world(Loader *loader, Node root, const char *goal)
{
    World *world = loader->world;
    if (!node_object(root) || !read_format(world, node_get(root, "format")))
        return;
    world->file = loader_written(loader, node_origin(root)).file;
    findings_allow_everywhere(node_get(root, "allow"));
    world->name = node_name(node_get(root, "name"), "Untitled world");
    world->sizes = read_sizes(node_get(root, "sizes"));
    slots_read_names(loader, root);
    slots_read(loader, node_get(root, "slots"));
    prepare_checks(loader);
    art_begin(loader);
    items_load(loader, node_get(root, "item_folders"));
    scripts_read_common(loader, node_get(root, "common_lines"), node_get(root, "events"));
    kinds_read(loader, node_get(root, "actors"), node_get(root, "player_actor"));
    maps_load(loader, node_get(root, "tiled"));
    onces_name(loader);
    player_read(loader, node_get(root, "player"));
    companions_load(loader);
    quests_read(loader, node_get(root, "quests"));
    read_goal(loader, node_get(root, "goal"));
    if (goal)
        replace_goal(loader, goal);
    world->rules = rules_read(loader, NULL, node_get(root, "rules"));
    scripts_check(loader);
    parts_check(loader);
    read_start(loader, node_require(root, "start"));
    texts_gather(loader);
    translations_read(loader, node_get(root, "language"));
    node_finish(root);
    art_finish(loader);
    unread_files_check(loader);
}

const char *world_file_in(const char *folder, Arena *arena)
{
    Listings listings = {0};
    const char *found = NULL;
    for (const char *const *ending = JSON_ENDINGS; *ending && !found; ending++) {
        const char *path = folder_path(&listings, folder, arena_format(arena, "world%s", *ending));
        if (access(path, F_OK) == 0 || errno != ENOENT)
            found = arena_text(arena, path);
    }
    listings_free(&listings);
    return found;
}

/* The path of world.json, or NULL after an error. */
static const char *find_world_file(Loader *loader)
{
    Origin origin = {loader->diagnostics, loader->folder, ""};
    struct stat status;
    if (stat(loader->folder, &status) != 0) {
        report_error(origin, "cannot open this folder: %s", strerror(errno));
        return NULL;
    }
    if (!S_ISDIR(status.st_mode)) {
        report_error(origin, "this is a file; give the folder that holds world.json");
        return NULL;
    }
    const char *path = world_file_in(loader->folder, &loader->scratch);
    if (!path)
        report_error(origin, "this folder is not a world: it has no world.json");
    return path;
}

World *world_read(const char *folder, Vocabulary vocabulary, Diagnostics *diagnostics)
{
    return world_read_with_goal(folder, vocabulary, NULL, diagnostics);
}

World *world_read_with_goal(const char *folder, Vocabulary vocabulary, const char *goal,
                            Diagnostics *diagnostics)
{
    size_t errors = diagnostics->errors;
    Loader loader = {.world = NEW(World), .folder = folder, .diagnostics = diagnostics};
    loader.world->vocabulary = vocabulary;
    loader.world->vocabulary.names = &loader.world->names;
    loader.world->names.suggestions = &loader.suggestions;
    const char *path = find_world_file(&loader);
    JsonFile file;
    if (path && json_file_open(&file, path, &loader.world->arena, diagnostics)) {
        read_world(&loader, json_file_root(&file), goal);
        json_file_close(&file);
    }
    loader.world->names.suggestions = NULL;
    places_free(&loader);
    loose_table_free(&loader.items);
    loose_table_free(&loader.item_classes);
    loose_table_free(&loader.items_by_class);
    loose_table_free(&loader.object_places);
    loose_table_free(&loader.maps);
    loose_table_free(&loader.actor_kinds);
    name_table_free(&loader.berry_places);
    name_table_free(&loader.recipe_files);
    name_table_free(&loader.incomplete_maps);
    name_table_free(&loader.resized_sheets);
    listings_free(&loader.listings);
    ARRAY_FREE(loader.scripts);
    ARRAY_FREE(loader.queries);
    arena_free(&loader.scratch);
    if (diagnostics->errors == errors)
        return loader.world;
    world_free(loader.world);
    return NULL;
}
