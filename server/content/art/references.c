/* The places where a world names its art. */
#include <string.h>
#include <unistd.h>

#include "server/content/art/reading.h"

static bool is_path(const char *name)
{
    return media_type_of(name) || media_is_foreign(name);
}

/* '; did you mean "NAME"?' for the nearest of `names`, which it leaves as they were, or "". */
static const char *suggestion(Loader *loader, const char *const *names, size_t count,
                              const char *name)
{
    if (count == 0 || !loader_may_suggest(loader))
        return "";
    const char **terminated = ARENA_ARRAY(&loader->scratch, const char *, count + 1);
    memcpy((void *)terminated, (const void *)names, count * sizeof *names);
    const char *nearest = text_nearest(terminated, name);
    return nearest ? arena_format(&loader->scratch, "; did you mean \"%s\"?", nearest) : "";
}

static const char *path_suggestion(ArtLoader *art, const char *name)
{
    ARRAY(const char *) paths = {0};
    ARRAY_EACH (const char *, path, art->found) {
        const char *relative = *path + strlen(art->loader->folder);
        if (media_type_of(relative))
            ARRAY_PUSH(paths, relative + strspn(relative, "/"));
    }
    const char *text = suggestion(art->loader, paths.items, paths.count, name);
    ARRAY_FREE(paths);
    return text;
}

/* The path of a file of that medium, or NULL after an error. */
static const char *find_file(ArtLoader *art, Origin origin, Medium medium, const char *relative)
{
    Loader *loader = art->loader;
    origin.diagnostics = &art->faults;
    const MediaType *type = media_type_of(relative);
    const char *path = folder_path(&loader->listings, loader->folder, relative);
    if (!type || type->medium != medium)
        report_error(origin, "\"%s\" cannot be used here; give %s", relative,
                     medium_advice(medium));
    else if (access(path, F_OK) != 0)
        report_error(origin, "the world has no file \"%s\"%s", relative,
                     art->faults.errors < MAX_DIAGNOSTICS ? path_suggestion(art, relative) : "");
    else
        return path;
    return NULL;
}

/* Lists under `name` the file that `node` gives as `relative`. */
static void add_path(ArtLoader *art, Node node, ArtKind kind, const char *name,
                     const char *relative)
{
    const char *path = find_file(art, node_origin(node), medium_of(kind), relative);
    if (path)
        art_add(art, kind, name, path);
}

bool art_read_picture(Loader *loader, Origin origin, const char *relative, ArtInfo *info)
{
    ArtLoader *art = loader->art;
    const char *path = find_file(art, origin, MEDIUM_PICTURE, relative);
    bool is_new = path && !name_table_get(&art->files, path);
    ArtInfo file = {.kind = ART_OTHER};
    if (!path || (is_new && !art_may_add(art, path)) || !art_read_file(art, path, &file))
        return false;
    art->own_entries += is_new;
    *info = (ArtInfo){.name = arena_text(&loader->world->arena, relative),
                      .hash = file.hash,
                      .type = file.type,
                      .bytes = file.bytes,
                      .width = file.width,
                      .height = file.height};
    return true;
}

/* An unknown name is only a warning, since somebody's own client may know it. */
static void check_name(ArtLoader *art, Node node, ArtKind kind, const char *name)
{
    if (!name || art_entry(art, kind, name))
        return;
    if (is_path(name))
        add_path(art, node, kind, name, name);
    else if (!art->full)
        report_warning(
            node_origin(node), "there is no %s \"%s\"%s", ART_KIND_NAMES[kind], name,
            suggestion(art->loader, art->names[kind].items, art->names[kind].count, name));
}

const char *art_read_look(Loader *loader, Node node, ArtKind kind, ArtKind other_kind)
{
    const char *name = node_name(node, NULL);
    if (kind == ART_TERRAIN && text_equal(name, "none")) /* clients do not draw it */
        return name;
    if (loader->art && name && (is_path(name) || !art_entry(loader->art, other_kind, name)))
        check_name(loader->art, node, kind, name);
    return name;
}

/* These keys meant nothing to the first release, so no value of theirs is an error in format 1. */
static const char *read_setting(ArtLoader *art, Node node, ArtKind kind)
{
    if (node_is_blank(node))
        return NULL;
    if (art->loader->world->format < SAFER_FORMAT && !id_is_valid(json_scalar(node.value))) {
        report_warning(node_origin(node), "expected a name or a file's path");
        return NULL;
    }
    const char *name = node_name(node, NULL);
    check_name(art, node, kind, name);
    return name;
}

void art_read_map(Loader *loader, const MapDef *map, Node sky, Node music)
{
    MapArt art = {.map = map->id};
    art.sky = read_setting(loader->art, sky, ART_SKY);
    art.music = read_setting(loader->art, music, ART_MUSIC);
    if (art.sky || art.music)
        ARRAY_PUSH(loader->world->art.maps, art);
}

void art_read_icon(Loader *loader, Node node, const char *item)
{
    const char *relative = json_scalar(node.value);
    if (item && relative && is_path(relative))
        add_path(loader->art, node, ART_ICON, item, relative);
}

void art_add_sheet(Loader *loader, const char *path, int32_t frame_width, int32_t frame_height)
{
    const MediaType *type = id_is_valid(path) ? media_type_of(path) : NULL;
    if (!loader->art || !type || type->medium != MEDIUM_PICTURE ||
        art_entry(loader->art, ART_LOOK, path) ||
        !folder_has(&loader->listings, loader->folder, path))
        return;
    ArtEntry *entry =
        art_add(loader->art, ART_LOOK, path, folder_path(&loader->listings, loader->folder, path));
    ArtInfo *info = entry ? &entry->info : NULL;
    bool uncut = info && info->frame_width == info->width && info->frame_height == info->height;
    if (uncut && frame_width <= info->width && frame_height <= info->height) {
        info->frame_width = frame_width;
        info->frame_height = frame_height;
        info->poses.count = 0;
    }
}
