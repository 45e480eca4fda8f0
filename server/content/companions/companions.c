/* Which files define companions, and in which order they are applied. */
#include "server/content/companions/companions.h"

#include <json.h>
#include <string.h>
#include <strings.h>

#include "server/content/companions/pack.h"
#include "server/content/companions/reading.h"
#include "server/content/json/parse.h"

enum { MAX_COMPANION_FILES = 4096, MAX_FOLDERS_TO_PACK = 6 };

typedef ARRAY(const char *) PathArray;

static bool has_patches(Json *root)
{
    return json_loose_key(root, "Changes") || patches_are_bare(root);
}

static bool is_companion(Json *value)
{
    return json_loose_key(value, "Motion") || json_loose_key(value, "Variants") ||
           json_loose_key(value, "Abilities");
}

static void add_plain_entry(Assets *assets, const char *id, Node entry)
{
    AssetFile *file = assets_file(assets, entry.file->origin.file);
    const Authors *earlier = name_table_get(&assets->authors, id);
    file->plain = true;
    if (earlier) {
        report_error(node_origin(entry), "the companion \"%.80s\" is already defined in %s", id,
                     earlier->creator->path);
    } else if (node_object(entry)) {
        Json *copy = pack_expand(&(Pack){.assets = assets}, entry.value, entry);
        json_object_object_add(assets->companions, id, copy);
        assets_credit(assets, file, id, true);
    }
}

/* Companions by id, or a single one whose id defaults to the file's name. */
static void add_plain_file(Assets *assets, Node root)
{
    if (json_scalar(json_loose_member(root.value, "id")) || is_companion(root.value)) {
        const char *stem = path_stem(root.file->origin.file, &assets->arena);
        add_plain_entry(assets, node_name(node_get(root, "id"), stem), root);
        return;
    }
    NodeList entries = node_members(root, MAX_COMPANIONS);
    ARRAY_EACH (const Node, entry, entries)
        add_plain_entry(assets, node_key(*entry), *entry);
}

static const char *parent_of(const char *path, Arena *arena)
{
    const char *slash = strrchr(path, '/');
    return slash ? arena_slice(arena, path, slash == path ? 1 : (size_t)(slash - path)) : ".";
}

/* The nearest folder above a file that is a pack, or else the file's own. The search ends at `top`
 * if that is not NULL. */
static const char *pack_folder_of(Assets *assets, const char *path, const char *top)
{
    Arena *arena = &assets->arena;
    const char *own = parent_of(path, arena);
    const char *folder = own;
    for (int i = 0; i < MAX_FOLDERS_TO_PACK; i++) {
        bool has_manifest = folder_has(&assets->listings, folder, "manifest.json");
        bool has_content = folder_has(&assets->listings, folder, "content.json");
        if (top || i == 0 ? has_manifest || has_content : has_manifest && has_content)
            return folder;
        if (text_equal(folder, top))
            break;
        folder = top ? parent_of(folder, arena) : arena_format(arena, "%s/..", folder);
    }
    return own;
}

/* A pack is read from its content.json. One that has none is read file by file. */
static bool is_starting_point(Assets *assets, const char *path, const char *folder)
{
    static const char *const NOT_DATA[] = {"manifest.json", "config.json", "i18n/"};
    if (folder_has(&assets->listings, folder, "content.json"))
        return text_equal(path, folder_path(&assets->listings, folder, "content.json"));
    for (size_t i = 0; i < COUNT_OF(NOT_DATA); i++)
        if (strncasecmp(path + strlen(folder) + 1, NOT_DATA[i], strlen(NOT_DATA[i])) == 0)
            return false;
    return true;
}

static void add_patch_files(Assets *assets, const char *top, const PathArray *paths)
{
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        const char *real = path_real(path, &assets->arena);
        JsonFile file;
        if ((real && name_table_get(&assets->included, real)) || !assets_open(assets, &file, path))
            continue;
        patches_apply(assets, pack_folder_of(assets, path, top), json_file_root(&file));
        json_file_close(&file);
    }
}

/* Plain files go first, so that any patch can edit them. Bare patches go last, so that one makes
 * up its companion only if nothing else defines it. */
static void add_files(Assets *assets, const char *top, const FileSearch *search)
{
    PathArray patch_files = {0};
    PathArray bare_files = {0};
    JsonFile file;
    for (size_t i = 0; i < search->paths.count; i++) {
        const char *path = search->paths.items[i];
        if (!is_starting_point(assets, path, pack_folder_of(assets, path, top)) ||
            !assets_open(assets, &file, path))
            continue;
        if (patches_are_bare(file.root))
            ARRAY_PUSH(bare_files, path);
        else if (has_patches(file.root) || json_loose_key(file.root, "Format"))
            ARRAY_PUSH(patch_files, path);
        else
            add_plain_file(assets, json_file_root(&file));
        json_file_close(&file);
    }
    add_patch_files(assets, top, &patch_files);
    assets->alone = true;
    add_patch_files(assets, top, &bare_files);
    ARRAY_FREE(bare_files);
    ARRAY_FREE(patch_files);
}

void companions_load(Loader *loader)
{
    if (!folder_has(&loader->listings, loader->folder, "companions"))
        return;
    const char *folder = folder_path(&loader->listings, loader->folder, "companions");
    Assets assets = assets_new(loader->diagnostics);
    FileSearch search = {.endings = JSON_ENDINGS,
                         .recursive = true,
                         .diagnostics = loader->diagnostics,
                         .arena = &loader->scratch};
    size_t errors = loader_errors(loader);
    file_search_add(&search, folder);
    if (search.paths.count > MAX_COMPANION_FILES)
        report_error((Origin){loader->diagnostics, folder, ""},
                     "it has %zu files, and the limit is %d", search.paths.count,
                     MAX_COMPANION_FILES);
    else
        add_files(&assets, folder, &search);
    loader->companions_incomplete = loader_errors(loader) > errors;
    CompanionList companions = read_companions(&assets, loader, &loader->world->arena);
    LIST_SET(loader->world->companions, companions.items, companions.count);
    file_search_free(&search);
    assets_finish(&assets);
}

bool companions_file_is(Json *root)
{
    bool found = has_patches(root) || is_companion(root);
    JSON_EACH (entry, root)
        found |= json_object_object_length(root) <= MAX_COMPANIONS &&
                 !json_key_is_note(lh_entry_k(entry)) && is_companion(lh_entry_v(entry));
    return found;
}

bool companions_inspect(const Source *source, Vocabulary vocabulary, TextBuffer *out)
{
    Diagnostics *diagnostics = source->origin.diagnostics;
    size_t errors = diagnostics->errors;
    Assets assets = assets_new(diagnostics);
    assets.alone = true;
    JsonFile file;
    if (json_file_parse(&file, source, &assets.arena)) {
        if (has_patches(file.root))
            patches_apply(&assets, pack_folder_of(&assets, source->origin.file, NULL),
                          json_file_root(&file));
        else
            add_plain_file(&assets, json_file_root(&file));
        json_file_close(&file);
    }
    Loader no_world = {.world = &(World){.vocabulary = vocabulary}};
    CompanionList companions = read_companions(&assets, &no_world, &assets.arena);
    if (diagnostics->errors == errors)
        companions_append_json(out, companions);
    assets_finish(&assets);
    return diagnostics->errors == errors;
}
