/* The one way in which a file of the world becomes something that is served. */
#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "server/content/art/layout.h"
#include "server/content/art/reading.h"
#include "server/content/art/sidecar.h"

/* The path with every link followed, or NULL after an error if that is not in the world. */
static const char *resolve_within(ArtLoader *art, const char *path)
{
    const char *real = path_resolve(path, &art->loader->scratch);
    size_t length = art->root ? strlen(art->root) : 0;
    if (art->root && strncmp(real, art->root, length) == 0 && real[length] == '/')
        return real;
    report_error((Origin){&art->faults, path, ""},
                 "it leads out of the world's folder, so it is not served; copy the file in");
    return NULL;
}

static const char *find_sidecar(Loader *loader, const char *picture)
{
    const char *name = strrchr(picture, '/') + 1;
    const char *folder = arena_slice(&loader->scratch, picture, (size_t)(name - picture));
    for (const char *const *ending = JSON_ENDINGS; *ending; ending++) {
        const char *path =
            folder_path(&loader->listings, folder, art_sibling(name, *ending, &loader->scratch));
        if (access(path, F_OK) == 0)
            return path;
    }
    return NULL;
}

static void read_sidecar(ArtLoader *art, const char *picture, ArtInfo *info)
{
    Loader *loader = art->loader;
    sidecar_defaults(info);
    const char *path = find_sidecar(loader, picture);
    FileRecord *record = path ? source_record((Origin){loader->diagnostics, path, ""}) : NULL;
    if (!record || !resolve_within(art, path))
        return;
    record->read = true;
    JsonFile json;
    if (json_file_open(&json, path, &loader->world->arena, &art->faults)) {
        sidecar_read(json_file_root(&json), info);
        json_file_close(&json);
    }
}

static bool has_room(ArtLoader *art, size_t bytes, Origin origin)
{
    art->own_bytes += bytes;
    art->full = art->own_bytes > MAX_ART_BYTES;
    if (art->full)
        report_error(origin, "a world may have %d MiB of art, and with this file it has more",
                     MAX_ART_BYTES >> 20);
    return !art->full;
}

static void load(ArtLoader *art, const char *path, ArtInfo *info)
{
    World *world = art->loader->world;
    Origin origin = {&art->faults, path, ""};
    const MediaType *type = media_type_of(path);
    const char *real = resolve_within(art, path);
    Arena arena = {0};
    FileBytes file;
    Error error;
    bool read = real && file_read(real, type->max_bytes, &arena, &file, &error);
    if (real && !read)
        report_error(origin, "%s", error.message);
    if (!read || !type->inspect(file, origin, info) || !has_room(art, file.size, origin)) {
        arena_free(&arena);
        return;
    }
    ArtBlob *blob = art_blob_create(file.bytes, file.size, arena);
    media_label(type, blob, info, &world->arena);
    art_hold(&world->art, blob);
    art_blob_release(blob);
}

bool art_read_file(ArtLoader *art, const char *path, ArtInfo *info)
{
    ArtKind kind = info->kind;
    ArtInfo *known = name_table_get(&art->files, path);
    if (!known) {
        known = ARENA_NEW(&art->loader->scratch, ArtInfo);
        name_table_put(&art->files, path, known);
        load(art, path, known);
    }
    /* A tileset's image has no sidecar: a JSON file of its name is likely the tileset. */
    if (known->hash && known->width > 0 && known->frame_width == 0 && kind != ART_OTHER)
        read_sidecar(art, path, known);
    *info = *known;
    info->kind = kind;
    return info->hash != NULL;
}

bool art_add_cells(Loader *loader, Origin origin, const void *bytes, size_t size, ArtInfo *info)
{
    static const MediaType CELLS = {"cells", .media_type = "application/octet-stream"};
    origin.diagnostics = &loader->art->faults;
    if (loader->art->full || !has_room(loader->art, size, origin))
        return false;
    Arena arena = {0};
    const void *copy = arena_copy(&arena, bytes, size, 1);
    ArtBlob *blob = art_blob_create(copy, size, arena);
    *info = (ArtInfo){.name = "cells"};
    media_label(&CELLS, blob, info, &loader->world->arena);
    art_hold(&loader->world->art, blob);
    art_blob_release(blob);
    return true;
}

static bool is_sidecar(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && text_find_loosely(JSON_ENDINGS, dot) >= 0;
}

void art_check_unused(ArtLoader *art)
{
    Loader *loader = art->loader;
    Arena *scratch = &loader->scratch;
    size_t start = strlen(folder_path(&loader->listings, loader->folder, "art")) + 1;
    ARRAY_EACH (const char *, path, art->found) {
        Origin origin = {loader->diagnostics, *path, ""};
        const char *relative = *path + start;
        const char *top = arena_slice(scratch, relative, strcspn(relative, "/"));
        bool placed = art_kind_at(relative, scratch) != ART_OTHER;
        if (placed && is_sidecar(*path) && !source_record(origin)->read) {
            source_record(origin)->read = true;
            if (art->faults.errors == 0) /* or its picture may be the one at fault */
                report_warning(origin,
                               "this file is not read, since no picture beside it has its name");
        } else if (!placed && media_type_of(*path) && !name_table_get(&art->files, *path)) {
            const char *nearest = text_nearest(ART_FOLDERS, top);
            if (media_type_of(*path)->medium == MEDIUM_FONT)
                report_warning(origin, "this file is not used; a world's font is art/font.%s",
                               media_type_of(*path)->ending);
            else if (nearest && !text_equal_loosely(nearest, top))
                report_warning(origin, "this file is not used; did you mean art/%s/?", nearest);
        }
    }
}
