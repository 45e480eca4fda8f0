/* Content Patcher files. */
#include <json.h>
#include <string.h>
#include <strings.h>

#include "server/content/companions/pack.h"

enum {
    MAX_PATCHES = 10000,
    MAX_TARGET_STEPS = 16,
    MAX_INCLUDE_DEPTH = 8,
    MAX_INCLUDES = 1024,
};

static const char *const ACTIONS[] = {"EditData", "Include", "Load", "EditImage", "EditMap", NULL};
static const char *const FILE_KEYS[] = {"Changes", "Format", "ConfigSchema", "DynamicTokens", NULL};
static const char *const PATCH_KEYS[] = {"Action",   "Target",  "TargetField", "Entries", "Fields",
                                         "FromFile", "LogName", "LocalTokens", "When",    NULL};

/* A file whose patches are being applied. */
typedef struct Patching {
    Pack *pack;
    AssetFile *file;
    int depth;
} Patching;

#define IGNORE(patching, ...) \
    assets_ignore((patching).pack->assets, (patching).file, NULL, __VA_ARGS__)

static void apply_file(Pack *pack, Node root, int depth);

static void ignore_other_keys(Patching patching, Node object, const char *const *known)
{
    NodeList members = node_members(object, MAX_PATCH_ENTRIES);
    ARRAY_EACH (const Node, member, members)
        if (text_find_loosely(known, node_key(*member)) < 0)
            IGNORE(patching, "key %.80s", node_key(*member));
}

/* A required text with its tokens replaced, to be taken apart with next_listed. */
static char *list_of(Patching patching, Node patch, const char *key)
{
    Node node = node_require(patch, key);
    const char *text = pack_expand_text(patching.pack, node_text(node, 1 << 16, ""), node);
    return arena_text(&patch.file->scratch, text);
}

/* The next of a list of names or paths with commas between them, or NULL. */
static const char *next_listed(char **list)
{
    *list += strspn(*list, ", \t\r\n");
    char *name = *list;
    size_t length = strcspn(name, ",");
    *list += length + (name[length] == ',');
    while (length && strchr(" \t\r\n", name[length - 1]))
        length--;
    name[length] = '\0';
    for (char *slash = name; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return length ? name : NULL;
}

static const char *place_of(Node patch)
{
    const char *place = node_origin(patch).place;
    return *place ? place : "the patch";
}

static bool is_disabled(Patching patching, Node patch)
{
    if (patching.pack->unavailable)
        IGNORE(patching, "%s (the token {{%.80s}} is not available)", place_of(patch),
               patching.pack->unavailable);
    return patching.pack->unavailable != NULL;
}

static bool climbs_out(const char *name)
{
    int depth = *name == '/' ? -1 : 0;
    while (depth >= 0 && *(name += strspn(name, "/"))) {
        size_t length = strcspn(name, "/");
        depth += text_equal_slice("..", name, length) ? -1 : !text_equal_slice(".", name, length);
        name += length;
    }
    return depth < 0;
}

static bool lies_within(const char *folder, const char *path)
{
    size_t length = folder ? strlen(folder) : 0;
    return folder && strncmp(folder, path, length) == 0 && (length == 1 || path[length] == '/');
}

static void include_file(Patching patching, Node patch, const char *name)
{
    Pack *pack = patching.pack;
    Assets *assets = pack->assets;
    const char *path = folder_path(&assets->listings, pack->folder, name);
    const char *real = climbs_out(name) ? NULL : path_real(path, &assets->arena);
    JsonFile file;
    if (climbs_out(name) || (real && !lies_within(path_real(pack->folder, &assets->arena), real))) {
        report_error(node_origin(patch), "\"%.200s\" is outside the pack", name);
    } else if (!real && !pack->has_manifest) {
        IGNORE(patching, "Include of %.200s (there is no such file)", name);
    } else if (!real) {
        report_error(node_origin(patch), "the pack has no file \"%.200s\"", name);
    } else if (patching.depth == MAX_INCLUDE_DEPTH) {
        report_error(node_origin(patch),
                     "includes are nested more than %d deep; does \"%.200s\" include itself?",
                     MAX_INCLUDE_DEPTH, name);
        assets->includes = MAX_INCLUDES + 1; /* or a loop would be reported once for each way in */
    } else if (++assets->includes > MAX_INCLUDES) {
        report_error(node_origin(patch), "there are more than %d includes", MAX_INCLUDES);
    } else if (assets_open(assets, &file, path)) {
        name_table_put(&assets->included, real, assets);
        apply_file(pack, json_file_root(&file), patching.depth + 1);
        json_file_close(&file);
    }
}

static void include_files(Patching patching, Node patch)
{
    char *list = list_of(patching, patch, "FromFile");
    if (is_disabled(patching, patch))
        return;
    const Assets *assets = patching.pack->assets;
    for (const char *name; assets->includes <= MAX_INCLUDES && (name = next_listed(&list));)
        include_file(patching, patch, name);
}

static Json *expand_steps(Pack *pack, Node list)
{
    Json *steps = json_object_new_array();
    size_t count = node_count(list, MAX_TARGET_STEPS);
    for (size_t i = 0; i < count; i++) {
        const char *step = node_text(node_at(list, i), MAX_TEXT_BYTES, "");
        json_object_array_add(steps, json_object_new_string(pack_expand_text(pack, step, list)));
    }
    return steps;
}

static Json *expand_members(Pack *pack, Node object)
{
    bool any = node_members(object, MAX_PATCH_ENTRIES).count > 0;
    return any ? pack_expand(pack, object.value, object) : NULL;
}

static void edit_asset(Patching patching, Node patch, Json *asset)
{
    Pack *pack = patching.pack;
    Edit edit = {pack->assets, patching.file, node_origin(patch), NULL, NULL, NULL};
    edit.origin.place = place_of(patch);
    edit.target_field = expand_steps(pack, node_get(patch, "TargetField"));
    edit.entries = expand_members(pack, node_get(patch, "Entries"));
    edit.fields = expand_members(pack, node_get(patch, "Fields"));
    if (!is_disabled(patching, patch))
        edit_apply(&edit, asset);
    json_object_put(edit.target_field);
    json_object_put(edit.entries);
    json_object_put(edit.fields);
}

static void patch_targets(Patching patching, Node patch, const char *action)
{
    Assets *assets = patching.pack->assets;
    bool edits = text_equal(action, "EditData");
    char *list = list_of(patching, patch, "Target");
    for (const char *target; (target = next_listed(&list));) {
        if (edits && strcasecmp(target, "mushymato.TrinketTinker/Tinker") == 0) {
            ignore_other_keys(patching, patch, PATCH_KEYS);
            edit_asset(patching, patch, assets->companions);
        } else if (edits && strcasecmp(target, "Data/Trinkets") == 0) {
            IGNORE(patching, "EditData of Data/Trinkets, but for DisplayName");
            edit_asset(patching, patch, assets->trinkets);
        } else {
            IGNORE(patching, "%.40s of %.200s", action, target);
        }
    }
}

static void apply_patch(Patching patching, Node patch)
{
    Pack *pack = patching.pack;
    int index = node_object(patch) ? node_choice(node_require(patch, "Action"), ACTIONS, -1) : -1;
    if (index < 0)
        return;
    const char *action = ACTIONS[index];
    if (node_members(node_get(patch, "When"), MAX_PATCH_ENTRIES).count > 0) {
        IGNORE(patching, "%s (it has a When condition)", place_of(patch));
        return;
    }
    size_t outer_tokens = pack->tokens.count;
    NodeList locals = node_members(node_get(patch, "LocalTokens"), MAX_PATCH_ENTRIES);
    ARRAY_EACH (const Node, local, locals)
        pack_define(pack, *local, node_key(*local));
    pack->unavailable = NULL;
    if (text_equal(action, "Include"))
        include_files(patching, patch);
    else
        patch_targets(patching, patch, action);
    pack_forget_tokens(pack, outer_tokens);
}

/* A setting has its default, and a dynamic token the last value that needs no condition. */
static void define_tokens(Patching patching, Node root)
{
    NodeList settings = node_members(node_get(root, "ConfigSchema"), MAX_PATCH_ENTRIES);
    ARRAY_EACH (const Node, setting, settings)
        pack_define(patching.pack, node_get(*setting, "Default"), node_key(*setting));
    Node tokens = node_get(root, "DynamicTokens");
    size_t count = node_count(tokens, MAX_PATCH_ENTRIES);
    for (size_t i = 0; i < count; i++) {
        Node token = node_at(tokens, i);
        const char *name = node_text(node_get(token, "Name"), MAX_TEXT_BYTES, "");
        if (node_given(node_get(token, "When")))
            IGNORE(patching, "%s (it has a When condition)", node_origin(token).place);
        else
            pack_define(patching.pack, node_get(token, "Value"), name);
    }
}

bool patches_are_bare(Json *root)
{
    bool list = json_object_is_type(root, json_type_array);
    Json *first = list ? json_object_array_get_idx(root, 0) : root;
    return json_scalar(json_loose_member(first, "Action")) && !json_loose_key(first, "Changes") &&
           (json_loose_key(first, "Target") || json_loose_key(first, "FromFile"));
}

static void apply_file(Pack *pack, Node root, int depth)
{
    bool bare = patches_are_bare(root.value);
    if (!bare && !node_object(root))
        return;
    Patching patching = {pack, assets_file(pack->assets, root.file->origin.file), depth};
    if (!bare) {
        ignore_other_keys(patching, root, FILE_KEYS);
        define_tokens(patching, root);
    }
    Node changes = bare ? root : node_require(root, "Changes");
    size_t count = node_count(changes, MAX_PATCHES);
    for (size_t i = 0; i < count; i++)
        if (node_at(changes, i).value)
            apply_patch(patching, node_at(changes, i));
}

void patches_apply(Assets *assets, const char *folder, Node root)
{
    Pack pack = pack_open(assets, folder);
    apply_file(&pack, root, 0);
    pack_close(&pack);
}
