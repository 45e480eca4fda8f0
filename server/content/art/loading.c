/* Merging a world's art/ with the built-in pack. */
#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

#include "server/content/art/layout.h"
#include "server/content/art/pack.h"
#include "server/content/art/reading.h"

static const char *key_of(ArtLoader *art, ArtKind kind, const char *name)
{
    char *key = arena_format(&art->loader->scratch, "%d%s", kind, name);
    for (char *c = key; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return key;
}

ArtEntry *art_entry(ArtLoader *art, ArtKind kind, const char *name)
{
    return name_table_get(&art->entries, key_of(art, kind, name));
}

static ArtEntry *put(ArtLoader *art, ArtEntry value)
{
    const char *key = key_of(art, value.info.kind, value.info.name);
    ArtEntry *entry = name_table_get(&art->entries, key);
    if (!entry) {
        entry = ARENA_NEW(&art->loader->scratch, ArtEntry);
        name_table_put(&art->entries, key, entry);
        ARRAY_PUSH(art->order, entry);
        ARRAY_PUSH(art->names[value.info.kind], value.info.name);
    } else {
        value.info.name = entry->info.name;
    }
    *entry = value;
    return entry;
}

bool art_may_add(ArtLoader *art, const char *path)
{
    if (!art->full && art->own_entries == MAX_ART_FILES) {
        report_error((Origin){&art->faults, path, ""},
                     "a world may have %d art files, and this is one more", MAX_ART_FILES);
        art->full = true;
    }
    return !art->full;
}

ArtEntry *art_add(ArtLoader *art, ArtKind kind, const char *name, const char *path)
{
    ArtEntry entry = {.info.kind = kind, .path = path};
    if (!art_may_add(art, path) || !art_read_file(art, path, &entry.info))
        return NULL;
    art->own_entries++;
    entry.info.name = arena_text(&art->loader->world->arena, name);
    return put(art, entry);
}

bool art_add_part(ArtLoader *art, const char *name, ArtInfo info, const char *path)
{
    if (!art_may_add(art, path))
        return false;
    art->own_entries++;
    info.name = arena_text(&art->loader->world->arena, name);
    put(art, (ArtEntry){info, path});
    return true;
}

static void add_by_place(ArtLoader *art, const char *path, const char *relative)
{
    Arena *scratch = &art->loader->scratch;
    Origin origin = {&art->faults, path, ""};
    ArtKind kind = art_kind_at(relative, scratch);
    const MediaType *type = media_type_of(path);
    if (kind == ART_OTHER || (!type && !media_is_foreign(path)))
        return;
    const char *name = kind == ART_FONT ? "font" : path_stem(path, scratch);
    const ArtEntry *rival = art_entry(art, kind, name);
    if (!type || type->medium != medium_of(kind))
        report_warning(origin, "this file is not used; only %s is, in this place",
                       medium_advice(medium_of(kind)));
    else if (!id_is_valid(name))
        report_error(origin,
                     "its name must be printable UTF-8 of at most %d bytes, with no space at "
                     "either end",
                     MAX_ID_BYTES);
    else if (rival && rival->path)
        report_warning(origin, "this file is not used, since %s has the same name", rival->path);
    else
        art_add(art, kind, name, path);
}

static void read_folder(ArtLoader *art)
{
    Loader *loader = art->loader;
    const char *folder = folder_path(&loader->listings, loader->folder, "art");
    struct stat status;
    if (stat(folder, &status) != 0 || !S_ISDIR(status.st_mode))
        return;
    FileSearch search = {.recursive = true, .diagnostics = &art->faults, .arena = &loader->scratch};
    file_search_add(&search, folder);
    ARRAY_EACH (const char *, path, search.paths) {
        ARRAY_PUSH(art->found, *path);
        add_by_place(art, *path, *path + strlen(folder) + 1);
    }
    file_search_free(&search);
}

void art_begin(Loader *loader)
{
    ArtLoader *art = loader->art = ARENA_NEW(&loader->scratch, ArtLoader);
    art->loader = loader;
    art->root = path_real(loader->folder, &loader->scratch);
    ARRAY_EACH (const ArtInfo, info, art_pack()->art.files)
        put(art, (ArtEntry){.info = *info});
    read_folder(art);
}

/* A released world may have anything in a folder called art, and must still load. */
static void pass_on_faults(ArtLoader *art)
{
    bool strict = art->loader->world->format >= SAFER_FORMAT;
    ARRAY_EACH (const Diagnostic, fault, art->faults.list) {
        Origin origin = {art->loader->diagnostics, fault->file, fault->place};
        if (strict && fault->severity == SEVERITY_ERROR)
            report_error(origin, "%s", fault->cause);
        else
            report_warning(origin, "%s", fault->cause);
    }
    diagnostics_free(&art->faults);
}

/* A world's own "player" is for every seat, and the built-in clothes would not fit it. */
static bool gives_way(ArtLoader *art, const ArtEntry *entry)
{
    const ArtEntry *player = art_entry(art, ART_LOOK, "player");
    const char *name = entry->info.name;
    return player && player->path && !entry->path && entry->info.kind == ART_LOOK &&
           (strncmp(name, "player.", strlen("player.")) == 0 ||
            strncmp(name, "worn.", strlen("worn.")) == 0);
}

void art_finish(Loader *loader)
{
    ArtLoader *art = loader->art;
    Art *kept = &loader->world->art;
    ARRAY_EACH (ArtEntry *, entry, art->order) {
        if (gives_way(art, *entry))
            continue;
        ARRAY_PUSH(kept->files, (*entry)->info);
        if (!(*entry)->path)
            art_hold(kept, art_blob(&art_pack()->art, (*entry)->info.hash));
    }
    art_check_unused(art);
    pass_on_faults(art);
    name_table_free(&art->entries);
    name_table_free(&art->files);
    ARRAY_FREE(art->order);
    ARRAY_FREE(art->found);
    for (size_t kind = 0; kind < COUNT_OF(art->names); kind++)
        ARRAY_FREE(art->names[kind]);
}
