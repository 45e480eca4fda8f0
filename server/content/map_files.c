/* The files in maps/. A map has a JSON file, a Tiled map, or one of each. */
#include <float.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "server/content/maps.h"
#include "server/content/painted/typos.h"
#include "server/content/tiled/read.h"

static const char *const ENDINGS[] = {".json", ".jsonc", ".json5", ".tmx", ".tmj", NULL};

typedef struct MapFiles {
    const char *id;
    const char *written, *painted; /* paths; one may be NULL */
    Painting *painting;            /* NULL if there is none, or it is unreadable */
} MapFiles;

typedef struct Atlas {
    Loader *loader;
    PaintSettings settings;
    TiledReader *reader; /* NULL until one is needed */
    ARRAY(MapFiles) maps;
    NameTable typos;
} Atlas;

static bool is_painted(const char *path)
{
    for (const char *const *ending = TILED_MAP_ENDINGS; *ending; ending++)
        if (strcasecmp(strrchr(path, '.'), *ending) == 0)
            return true;
    return false;
}

static int by_id(const void *first, const void *second)
{
    const MapFiles *a = first;
    const MapFiles *b = second;
    int order = strcmp(a->id, b->id);
    return order
               ? order
               : strcmp(a->painted ? a->painted : a->written, b->painted ? b->painted : b->written);
}

/* A tileset or template is read by the maps that name it. */
static bool is_part(Loader *loader, const char *path)
{
    Diagnostics unheard = {0};
    JsonFile file;
    bool opened = json_file_open(&file, path, &unheard.arena, &unheard);
    bool part = opened && tiled_json_is_part(file.root);
    if (opened)
        json_file_close(&file);
    diagnostics_free(&unheard);
    if (part)
        source_record((Origin){loader->diagnostics, path, ""})->read = true;
    return part;
}

static void report_rival(Loader *loader, const char *path, const MapFiles *rival)
{
    report_error((Origin){loader->diagnostics, path, ""},
                 "another file already defines the map \"%s\": %s; keep one of the two%s",
                 rival->id, rival->painted ? rival->painted : rival->written,
                 rival->painted ? ", since a map needs no export" : "");
}

/* The copy is not read, since all that it holds would clash with the original. */
static void drop_copy(Loader *loader, MapFiles *files, const char *path)
{
    if (strcasecmp(strrchr(path, '.'), ".tmx") == 0) {
        const char *export = files->painted;
        files->painted = path;
        path = export;
    }
    report_rival(loader, path, files);
    source_record((Origin){loader->diagnostics, path, ""})->read = true;
}

static void pair_files(Atlas *atlas, const char *const *paths, size_t count)
{
    Arena *arena = &atlas->loader->world->arena;
    LooseTable painted = {0};
    ARRAY_RESERVE(atlas->maps, count); /* so that the table's pointers last */
    for (size_t i = 0; i < count; i++) {
        if (!is_painted(paths[i]))
            continue;
        const char *id = path_stem(paths[i], arena);
        MapFiles *rival = loose_table_get(&painted, id);
        if (rival) {
            drop_copy(atlas->loader, rival, paths[i]);
            continue;
        }
        ARRAY_PUSH(atlas->maps, (MapFiles){id, .painted = paths[i]});
        loose_table_put(&painted, id, &atlas->maps.items[atlas->maps.count - 1]);
    }
    for (size_t i = 0; i < count; i++) {
        if (is_painted(paths[i]) || is_part(atlas->loader, paths[i]))
            continue;
        const char *id = path_stem(paths[i], arena);
        MapFiles *partner = loose_table_get(&painted, id);
        if (partner && !partner->written)
            partner->written = paths[i];
        else
            ARRAY_PUSH(atlas->maps, (MapFiles){id, .written = paths[i]});
    }
    loose_table_free(&painted);
    if (atlas->maps.count > 1)
        qsort(atlas->maps.items, atlas->maps.count, sizeof(MapFiles), by_id);
}

static void name_map(Atlas *atlas, MapDef *map, const char *id, const char *path)
{
    Loader *loader = atlas->loader;
    Origin origin = {loader->diagnostics, path, ""};
    map->id = id;
    const MapDef *rival = loose_table_get(&loader->maps, map->id);
    if (rival) {
        report_rival(loader, path, &atlas->maps.items[rival - loader->world->maps.items]);
        return;
    }
    if (!id_is_valid(map->id))
        report_error(origin,
                     "a map's id is its file's name, which must be printable UTF-8 of at most %d "
                     "bytes with no space at either end",
                     MAX_ID_BYTES);
    loose_table_put(&loader->maps, map->id, map);
    name_table_put(&loader->world->maps_by_id, map->id, map);
}

static bool is_map_number(double number)
{
    return number >= 0 && number <= MAX_MAP_NUMBER && number == (int32_t)number;
}

static void number_map(World *world, MapDef *map, Json *keys)
{
    const char *text = json_scalar(json_loose_member(keys, "number"));
    double number = -1;
    if (text && text_to_real(text, &number) && is_map_number(number) &&
        !world_map_numbered(world, (int32_t)number))
        name_table_put(&world->maps_by_number, arena_format(&world->arena, "%d", (int32_t)number),
                       map);
}

/* Tiled also saves and exports maps as ".json". */
static void take_as_painted(Loader *loader, MapFiles *files)
{
    Origin origin = {loader->diagnostics, files->written, ""};
    if (files->painted) {
        report_warning(origin,
                       "this is a Tiled map too, and only %s is read; a map needs no export",
                       files->painted);
        source_record(origin)->read = true;
    } else {
        files->painted = files->written;
    }
    files->written = NULL;
}

static void read_painting(Atlas *atlas, MapDef *map, MapFiles *files)
{
    Loader *loader = atlas->loader;
    if (!atlas->reader)
        atlas->reader = tiled_reader_new(loader->folder, loader->diagnostics);
    const TiledMap *tiled = tiled_read_map(atlas->reader, files->painted);
    if (!tiled)
        return;
    typos_check(loader, &atlas->settings, tiled, &atlas->typos);
    files->painting = painting_read(loader, &atlas->settings, map, tiled);
}

/* Finds a map's number and places. The faults of its JSON are reported when that is read in full.
 */
static void look_ahead(Atlas *atlas, MapDef *map, MapFiles *files)
{
    Loader *loader = atlas->loader;
    Diagnostics unheard = {0};
    JsonFile file;
    bool opened = files->written && json_file_open(&file, files->written, &unheard.arena, &unheard);
    if (opened && tiled_json_is_map(file.root))
        take_as_painted(loader, files);
    if (files->painted)
        read_painting(atlas, map, files);
    if (opened && files->written) {
        number_map(loader->world, map, file.root);
        places_add_entities(loader, map, node_peek(json_file_root(&file), "entities"));
    }
    if (files->painting)
        number_map(loader->world, map, files->painting->keys.value);
    if ((files->written && !opened) || (files->painted && !files->painting)) {
        loader->map_numbers_incomplete = true;
        name_table_put(&loader->incomplete_maps, map->id, map);
    }
    if (opened)
        json_file_close(&file);
    diagnostics_free(&unheard);
}

/* A JSON file with no ground, among painted maps, was most likely left behind by a renaming. */
static void hint_at_renaming(const Atlas *atlas, const MapFiles *files, size_t first)
{
    Diagnostics *found = atlas->loader->diagnostics;
    for (size_t i = first; atlas->reader && i < found->list.count; i++) {
        Diagnostic *fault = &found->list.items[i];
        if (fault->severity != SEVERITY_ERROR)
            continue;
        fault->cause = arena_format(&found->arena,
                                    "%s; this file has no solids and there is no %s.tmx beside it: "
                                    "if you renamed the painted map, rename this file too",
                                    fault->cause, files->id);
        return;
    }
}

/* Returns whether the map's solids could be read. */
static bool read_in_full(const Atlas *atlas, MapDef *map, const MapFiles *files)
{
    Loader *loader = atlas->loader;
    size_t first = loader->diagnostics->list.count;
    if (!files->written && !files->painting)
        return false;
    Arena *keep = &loader->world->arena;
    Source nothing = {{loader->diagnostics, files->painted, ""}, "{}", strlen("{}")};
    JsonFile file;
    bool opened = files->written ? json_file_open(&file, files->written, keep, loader->diagnostics)
                                 : json_file_parse(&file, &nothing, keep);
    bool readable =
        opened && node_object(json_file_root(&file)) && (!files->painted || files->painting);
    bool solid =
        readable && map_read(loader, map, (MapSource){json_file_root(&file), files->painting});
    if (readable && !files->painted && !json_loose_key(file.root, "solids"))
        hint_at_renaming(atlas, files, first);
    if (!readable)
        name_table_put(&loader->incomplete_maps, map->id, map);
    if (opened)
        json_file_close(&file);
    return solid;
}

/* Every map's name, number and places are known before any is read, so that one can refer to
 * another. */
static void read_maps(Atlas *atlas)
{
    Loader *loader = atlas->loader;
    MapFiles *files = atlas->maps.items;
    size_t count = atlas->maps.count;
    MapDef *maps = ARENA_ARRAY(&loader->world->arena, MapDef, count);
    LIST_SET(loader->world->maps, maps, count);
    loader->places = ARENA_ARRAY(&loader->scratch, LooseTable, count);
    for (size_t i = 0; i < count; i++) {
        name_map(atlas, &maps[i], files[i].id,
                 files[i].painted ? files[i].painted : files[i].written);
        look_ahead(atlas, &maps[i], &files[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (!read_in_full(atlas, &maps[i], &files[i]))
            loader->solids_incomplete = true;
        painting_free(files[i].painting);
    }
    footing_check_arrivals(loader);
}

/* As in "cave.tmx", or the "maps/cave.tmx" that a property of type file gives. */
static const MapDef *find_by_file(Loader *loader, const char *text)
{
    const char *ending = text ? strrchr(text, '.') : NULL;
    if (!ending || loose_table_get(&loader->maps, text))
        return NULL;
    for (const char *const *known = ENDINGS; *known; known++)
        if (strcasecmp(ending, *known) == 0)
            return loose_table_get(&loader->maps, path_stem(text, &loader->scratch));
    return NULL;
}

const MapDef *maps_find(Loader *loader, Node reference)
{
    double number = node_is_number(reference) ? node_real(reference, -DBL_MAX, DBL_MAX, -1) : -1;
    bool fits = is_map_number(number);
    const MapDef *map = fits ? world_map_numbered(loader->world, (int32_t)number) : NULL;
    if (map || (fits && loader->map_numbers_incomplete))
        return map;
    map = find_by_file(loader, json_scalar(reference.value));
    return map ? map : loader_find(loader, &loader->maps, "map", reference);
}

void maps_load(Loader *loader, Node tiled)
{
    Atlas atlas = {loader, .settings = paint_settings_read(loader, tiled)};
    const char *folder = folder_path(&loader->listings, loader->folder, "maps");
    Origin origin = {loader->diagnostics, folder, ""};
    FileSearch search = {
        .endings = ENDINGS, .diagnostics = loader->diagnostics, .arena = &loader->scratch};
    if (access(folder, F_OK) == 0)
        file_search_add(&search, folder);
    pair_files(&atlas, search.paths.items, search.paths.count);
    loader->maps_refused = atlas.maps.count > MAX_MAPS;
    if (atlas.maps.count == 0)
        report_error(origin, "a world needs at least one map, such as maps/meadow.json");
    else if (loader->maps_refused)
        report_error(origin, "it has %zu maps, and the limit is %d", atlas.maps.count, MAX_MAPS);
    else
        read_maps(&atlas);
    ARRAY_FREE(atlas.maps);
    name_table_free(&atlas.typos);
    tiled_reader_free(atlas.reader);
    loose_table_free(&atlas.settings.classes);
    file_search_free(&search);
}
