/* Finding the tables and paths in maps/ID/. */
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "server/content/actors/reading.h"

enum { MAX_PATHS = 2000 };

const char *const TABLE_NAMES[] = {
    [CHARACTERS] = "characterinfo", [BLACKOUT_CHARACTERS] = "teidencharacterinfo",
    [OBSERVERS] = "observerinfo",   [BLACKOUT_OBSERVERS] = "teidenobserverinfo",
    [AREA_EVENTS] = "eventinfo",    [DROPS] = "itemappeartable",
    [RAILS] = "railinfo",           [TABLE_NAME_COUNT] = NULL,
};

static Origin file_origin(const TableLoader *reading, const char *path)
{
    return (Origin){reading->loader->diagnostics, path, ""};
}

static void report_twin(const TableLoader *reading, const char *path, const char *rival,
                        const char *role)
{
    Origin origin = file_origin(reading, path);
    source_record(origin)->read = true; /* or it would be reported again, as unread */
    report_error(origin, "%s is already %s; keep only one", rival, role);
}

static void search_subfolder(TableLoader *reading, FileSearch *search, const char *subfolder)
{
    const char *relative = arena_format(search->arena, "maps/%s/%s", reading->map->id, subfolder);
    const char *folder = folder_path(&reading->loader->listings, reading->loader->folder, relative);
    struct stat status;
    if (stat(folder, &status) == 0 && S_ISDIR(status.st_mode))
        file_search_add(search, folder);
}

/* A file's name without its folder, and without its ending if that is a table's. */
static const char *table_name(const char *path, Arena *arena)
{
    const char *name = strrchr(path, '/') + 1;
    const char *dot = strrchr(name, '.');
    for (const char *const *ending = TABLE_ENDINGS; dot && *ending; ending++)
        if (strcasecmp(dot, *ending) == 0)
            return path_stem(path, arena);
    return name;
}

static const Table *read_table(TableLoader *reading, const char *path)
{
    const Table *table = table_read(file_origin(reading, path), &reading->scratch);
    if (table)
        table_check_columns(table);
    else
        name_table_put(&reading->loader->incomplete_maps, reading->map->id, reading->map);
    return table;
}

static void read_tables(TableLoader *reading)
{
    FileSearch search = {.diagnostics = reading->loader->diagnostics, .arena = &reading->scratch};
    search_subfolder(reading, &search, "");
    search_subfolder(reading, &search, "jmp");
    const char *found[TABLE_NAME_COUNT] = {0};
    ARRAY_EACH (const char *, path, search.paths) {
        int name = text_find_loosely(TABLE_NAMES, table_name(*path, search.arena));
        if (name >= 0 && found[name]) {
            report_twin(reading, *path, found[name],
                        arena_format(search.arena, "this map's %s", TABLE_NAMES[name]));
        } else if (name >= 0) {
            found[name] = *path;
            reading->present[name] = true;
            reading->tables[name] = read_table(reading, *path);
        }
    }
    file_search_free(&search);
}

static void read_path_files(TableLoader *reading)
{
    FileSearch search = {.diagnostics = reading->loader->diagnostics, .arena = &reading->scratch};
    search_subfolder(reading, &search, "path");
    NameTable found = {0};
    ARRAY_EACH (const char *, path, search.paths) {
        Origin origin = file_origin(reading, *path);
        const char *name = table_name(*path, search.arena);
        const char *const *rival = (const char *const *)name_table_get(&found, name);
        if (reading->path_files.count == MAX_PATHS) {
            report_error(origin, "a map has at most %d paths", MAX_PATHS);
            name_table_put(&reading->loader->incomplete_maps, reading->map->id, reading->map);
            break;
        }
        if (rival) {
            report_twin(reading, *path, *rival,
                        arena_format(search.arena, "the path \"%s\"", name));
        } else if (!strchr(name, '.')) {
            name_table_put(&found, name, (void *)path);
            ARRAY_PUSH(reading->path_files, (PathFile){name, read_table(reading, *path)});
        }
    }
    name_table_free(&found);
    file_search_free(&search);
}

bool table_is_broken(const TableLoader *reading, TableName name)
{
    return reading->present[name] && !reading->tables[name];
}

void table_files_read(TableLoader *reading)
{
    read_tables(reading);
    read_path_files(reading);
}
