/* A reader's life, and finding the project that its maps belong to. */
#include <json.h>

#include "base/path.h"
#include "server/content/tiled/files/reading.h"

const char *const TILED_MAP_ENDINGS[] = {".tmx", ".tmj", NULL};

static TiledReader *reader_new(const char *folder, Diagnostics *diagnostics)
{
    TiledReader *reader = NEW(TiledReader);
    reader->folder = arena_text(&reader->arena, folder);
    reader->diagnostics = diagnostics;
    reader->owned = json_object_new_array();
    reader->no_values = json_object_new_object();
    return reader;
}

/* `within` is a path from the reader's folder, ending in a slash unless it is empty. */
static bool find_project(TiledReader *reader, const char *within)
{
    static const char *const ENDINGS[] = {".tiled-project", NULL};
    Arena *arena = &reader->arena;
    Diagnostics unheard = {0};
    FileSearch search = {.endings = ENDINGS, .diagnostics = &unheard, .arena = arena};
    file_search_add(&search, folder_path(&reader->listings, reader->folder, within));
    bool found = search.paths.count > 0;
    const char *name = found ? path_name(search.paths.items[0], arena) : NULL;
    if (found)
        project_read(reader, arena_format(arena, "%s%s", within, name));
    for (size_t i = 1; i < search.paths.count; i++)
        report_warning((Origin){reader->diagnostics, search.paths.items[i], ""},
                       "this project is not read, since classes come from %s; keep one", name);
    file_search_free(&search);
    diagnostics_free(&unheard);
    return found;
}

TiledReader *tiled_reader_new(const char *folder, Diagnostics *diagnostics)
{
    TiledReader *reader = reader_new(folder, diagnostics);
    reader->root = path_resolve(folder, &reader->arena);
    if (!find_project(reader, ""))
        find_project(reader, "maps/");
    return reader;
}

TiledReader *tiled_reader_for_lone_map(const char *path, Diagnostics *diagnostics)
{
    Arena scratch = {0};
    TiledReader *reader = reader_new(path_folder(path, &scratch), diagnostics);
    const char *folder = path_resolve(reader->folder, &scratch);
    for (const char *up = ""; !find_project(reader, up); up = arena_format(&scratch, "../%s", up)) {
        const char *parent = path_folder(folder, &scratch);
        if (text_equal(parent, folder) || folder_has(&reader->listings, folder, "world.json"))
            break;
        folder = parent;
    }
    arena_free(&scratch);
    return reader;
}

void tiled_reader_free(TiledReader *reader)
{
    if (!reader)
        return;
    project_free(reader);
    name_table_free(&reader->tilesets);
    name_table_free(&reader->templates);
    listings_free(&reader->listings);
    json_object_put(reader->owned);
    json_object_put(reader->no_values);
    arena_free(&reader->arena);
    free(reader);
}
