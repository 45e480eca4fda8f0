/* Finding the tables and paths in maps/ID/. */
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "server/content/actors/reading.h"
#include "server/content/folder.h"

enum { MAX_PATHS = 2000 };

static const char *const NAMES[] = {
    [CHARACTERS] = "characterinfo", [BLACKOUT_CHARACTERS] = "teidencharacterinfo",
    [OBSERVERS] = "observerinfo",   [BLACKOUT_OBSERVERS] = "teidenobserverinfo",
    [AREA_EVENTS] = "eventinfo",    [DROPS] = "itemappeartable",
    [RAILS] = "railinfo",           [TABLE_NAME_COUNT] = NULL,
};

static Origin file_origin(const TableLoader *reading, const char *path)
{
    return (Origin){reading->loader->diagnostics, path, ""};
}

static FileSearch begin_search(TableLoader *reading)
{
    static const char *const ANY_ENDING[] = {"", NULL};
    return (FileSearch){.endings = ANY_ENDING,
                        .diagnostics = reading->loader->diagnostics,
                        .arena = &reading->scratch};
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
    return table;
}

/* Real folders hold the game's other tables, which have similar names and no ending. */
static void check_stray(TableLoader *reading, const char *path)
{
    const char *name = strrchr(path, '/') + 1;
    const char *stem = arena_slice(&reading->scratch, name, strcspn(name, "."));
    int meant = text_find_loosely(NAMES, stem);
    const char *nearest = meant < 0 && strchr(name, '.') ? text_nearest(NAMES, stem) : NULL;
    if (nearest)
        meant = text_find_loosely(NAMES, nearest);
    if (meant >= 0 && !reading->present[meant])
        report_warning(file_origin(reading, path),
                       "this file is not read; a table has a name such as \"%s.csv\"",
                       NAMES[meant]);
}

static void read_tables(TableLoader *reading)
{
    FileSearch search = begin_search(reading);
    search_subfolder(reading, &search, "");
    search_subfolder(reading, &search, "jmp");
    const char *found[TABLE_NAME_COUNT] = {0};
    ARRAY_EACH (const char *, path, search.paths) {
        int name = text_find_loosely(NAMES, table_name(*path, search.arena));
        if (name >= 0 && found[name]) {
            report_error(file_origin(reading, *path), "%s is already this map's %s; keep only one",
                         found[name], NAMES[name]);
        } else if (name >= 0) {
            found[name] = *path;
            reading->present[name] = true;
            reading->tables[name] = read_table(reading, *path);
        }
    }
    ARRAY_EACH (const char *, path, search.paths)
        check_stray(reading, *path);
    file_search_free(&search);
}

static void read_path_files(TableLoader *reading)
{
    FileSearch search = begin_search(reading);
    search_subfolder(reading, &search, "path");
    NameTable found = {0};
    ARRAY_EACH (const char *, path, search.paths) {
        Origin origin = file_origin(reading, *path);
        const char *name = table_name(*path, search.arena);
        const char *const *rival = (const char *const *)name_table_get(&found, name);
        if (reading->path_files.count == MAX_PATHS) {
            report_error(origin, "a map has at most %d paths", MAX_PATHS);
            break;
        }
        if (rival) {
            report_error(origin, "%s is already the path \"%s\"; keep only one", *rival, name);
        } else if (strchr(name, '.')) {
            report_warning(origin, "this file is not read; a path has a name such as \"hall.csv\"");
        } else {
            name_table_put(&found, name, (void *)path);
            ARRAY_PUSH(reading->path_files, (PathFile){name, read_table(reading, *path)});
        }
    }
    name_table_free(&found);
    file_search_free(&search);
}

void table_files_read(TableLoader *reading)
{
    read_tables(reading);
    read_path_files(reading);
}
