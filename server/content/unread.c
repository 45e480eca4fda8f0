/* Finds the files of a world that look like content but that no reader opened, and says where each
 * belongs. A file is judged by what it holds or, failing that, by its name and folder. */
#include <string.h>
#include <strings.h>

#include "server/content/actors/reading.h"
#include "server/content/file_kind.h"
#include "server/content/tiled/read.h"

/* Files that are content by their ending alone, within a folder of content. */
static const char *const DATA_ENDINGS[] = {".json", ".jsonc", ".json5", ".jsn", ".csv",
                                           ".tsv",  ".jmp",   ".bcsv",  NULL};
/* The same, unless a file of that name was read: it was then made from this one. */
static const char *const SOURCE_ENDINGS[] = {".xlsx", ".xls", ".ods", ".yaml", ".yml",
                                             ".toml", ".xml", ".tmx", ".tmj",  NULL};
/* Files that may hold anything. */
static const char *const PLAIN_ENDINGS[] = {"", ".txt", ".bin", NULL};

typedef struct Survey {
    Loader *loader;
    NameTable stems_read;   /* paths up to the first dot of their name */
    NameTable other_worlds; /* by folder within this one */
    Arena arena;
} Survey;

typedef struct Stray {
    const char *path;
    const char *relative; /* to the world's folder */
    const char *top;      /* the first folder of that, or "" */
    const char *map;      /* the ID of maps/ID/..., or NULL */
    const char *name, *stem, *ending;
} Stray;

static bool is_among(const char *const *names, const char *name)
{
    while (*names && strcasecmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

static const char *first_folder(const char *relative, Arena *arena)
{
    const char *slash = strchr(relative, '/');
    return slash ? arena_slice(arena, relative, (size_t)(slash - relative)) : NULL;
}

static Stray describe(Survey *survey, const char *path)
{
    Arena *arena = &survey->arena;
    Stray file = {.path = path, .relative = path + strlen(survey->loader->folder)};
    file.relative += strspn(file.relative, "/");
    const char *top = first_folder(file.relative, arena);
    file.top = top ? top : "";
    if (strcasecmp(file.top, "maps") == 0)
        file.map = first_folder(file.relative + strlen("maps/"), arena);
    file.name = strrchr(path, '/') + 1;
    file.stem = arena_slice(arena, file.name, strcspn(file.name, "."));
    const char *dot = strrchr(file.name, '.');
    file.ending = dot ? dot : "";
    return file;
}

static const char *stem_path(Survey *survey, const Stray *file)
{
    size_t length = (size_t)(file->name - file->path) + strlen(file->stem);
    return arena_slice(&survey->arena, file->path, length);
}

static bool resembles(const char *text, const char *name)
{
    return text_nearest((const char *[]){name, NULL}, text) != NULL;
}

/* What a folder or file of this name is meant to hold. */
static FileKind kind_named(const Loader *loader, const char *name)
{
    if (resembles(name, "items") || (loader->item_folder && resembles(name, loader->item_folder)))
        return FILE_ITEMS;
    if (resembles(name, "maps"))
        return FILE_MAP;
    return resembles(name, "companions") ? FILE_COMPANIONS : FILE_OTHER;
}

static FileKind kind_by_place(const Loader *loader, const Stray *file)
{
    if (is_among(TILED_MAP_ENDINGS, file->ending) && (file->map || !*file->top))
        return FILE_MAP;
    if (text_nearest(TABLE_NAMES, file->stem))
        return FILE_TABLE;
    if (file->map) {
        if (strcasestr(file->relative + strlen("maps/") + strlen(file->map), "/path"))
            return FILE_PATH;
        bool owned = loose_table_get(&loader->maps, file->map) != NULL;
        return owned || !is_among(JSON_ENDINGS, file->ending) ? FILE_TABLE : FILE_MAP;
    }
    FileKind kind = kind_named(loader, *file->top ? file->top : file->stem);
    return kind == FILE_OTHER && !*file->top && resembles(file->stem, "world") ? FILE_WORLD : kind;
}

/* As in "cave.json.txt". */
static bool hides_its_ending(const Stray *file, Arena *arena)
{
    const char *inner = strrchr(path_stem(file->name, arena), '.');
    return inner && is_among(DATA_ENDINGS, inner);
}

static FileKind judge(Survey *survey, const Stray *file)
{
    bool data = is_among(DATA_ENDINGS, file->ending);
    bool plain = is_among(PLAIN_ENDINGS, file->ending);
    bool in_companions = strcasecmp(file->top, "companions") == 0;
    /* A map's folder may hold all of the original game's tables, which have no ending. */
    if (file->map && !*file->ending && !text_nearest(TABLE_NAMES, file->stem))
        return file_kind(file->path) == FILE_PATH ? FILE_PATH : FILE_OTHER;
    FileKind kind = data || plain ? file_kind(file->path) : FILE_OTHER;
    if (kind != FILE_OTHER)
        return kind;
    /* A pack has files of many kinds, which are for the game that it was made for. */
    if (in_companions && is_among(JSON_ENDINGS, file->ending))
        return FILE_OTHER;
    bool source = is_among(SOURCE_ENDINGS, file->ending) && !in_companions;
    bool original = !name_table_get(&survey->stems_read, stem_path(survey, file));
    bool named = source || hides_its_ending(file, &survey->arena) ||
                 text_find_loosely(TABLE_NAMES, file->stem) >= 0;
    return data || (named && original) ? kind_by_place(survey->loader, file) : FILE_OTHER;
}

static const char *table_advice(Survey *survey, const Stray *file, FileKind kind)
{
    Loader *loader = survey->loader;
    Arena *arena = &survey->arena;
    const MapDef *map = file->map ? loose_table_get(&loader->maps, file->map) : NULL;
    if (file->map && !map)
        return arena_format(arena, "its folder is named after no map%s",
                            loader_suggestion(loader, &loader->maps, file->map));
    const char *id = map ? map->id : "ID";
    if (kind == FILE_PATH)
        return arena_format(arena, "a path has a name such as maps/%s/path/%s.csv", id, file->stem);
    const char *nearest = text_nearest(TABLE_NAMES, file->stem);
    if (nearest)
        return arena_format(arena, "a table has a name such as maps/%s/%s.csv", id, nearest);
    return arena_format(arena,
                        "actors go in maps/%s/characterinfo.csv, and a map's other tables are "
                        "observerinfo, eventinfo, itemappeartable and railinfo",
                        id);
}

static const char *advice(Survey *survey, const Stray *file, FileKind kind)
{
    Arena *arena = &survey->arena;
    const char *items = survey->loader->item_folder ? survey->loader->item_folder : "items";
    bool painted = is_among(TILED_MAP_ENDINGS, file->ending);
    switch (kind) {
    case FILE_WORLD:
        return "a world has one such file, world.json, at the top of its folder";
    case FILE_MAP:
        return arena_format(arena, "a map is a %s file directly in maps/, such as maps/%s%s",
                            painted ? "Tiled" : "JSON", file->stem,
                            painted ? file->ending : ".json");
    case FILE_ITEMS:
        return arena_format(arena, "items go in JSON files such as %s/%s.json", items, file->stem);
    case FILE_RECIPES:
        return "recipes are read from the file that a desk's \"crafting_recipe_db\" names";
    case FILE_COMPANIONS:
        return arena_format(arena,
                            "companions go in JSON files such as companions/%s.json, and in a pack "
                            "only what its content.json includes is read",
                            file->stem);
    default:
        return table_advice(survey, file, kind);
    }
}

/* Whether an error has cut short the reading that would have reached this file. */
static bool is_excused(const Loader *loader, const Stray *file, FileKind kind)
{
    const MapDef *map = file->map ? loose_table_get(&loader->maps, file->map) : NULL;
    if (map && name_table_get(&loader->incomplete_maps, map->id))
        return true;
    if (strcasecmp(file->top, "maps") == 0)
        return loader->maps_refused;
    return kind == FILE_RECIPES ? loader->items_incomplete
                                : kind == FILE_COMPANIONS && loader->companions_incomplete;
}

static bool is_in_other_world(Survey *survey, const Stray *file)
{
    for (const char *end = file->relative; (end = strchr(end, '/')); end++) {
        char *folder = arena_slice(&survey->arena, file->path, (size_t)(end - file->path));
        if (name_table_get(&survey->other_worlds, folder))
            return true;
    }
    return false;
}

static void check_file(Survey *survey, const Stray *file)
{
    FileKind kind = is_in_other_world(survey, file) ? FILE_OTHER : judge(survey, file);
    if (kind == FILE_OTHER || is_excused(survey->loader, file, kind))
        return;
    bool notepad = strcasecmp(file->ending, ".txt") == 0 && hides_its_ending(file, &survey->arena);
    report_warning((Origin){survey->loader->diagnostics, file->path, ""},
                   "this file is not read; %s",
                   notepad ? "take \".txt\" off its name" : advice(survey, file, kind));
}

/* A copy of the world, say, gets one warning and not one for each of its files. */
static void note_other_world(Survey *survey, const Stray *file)
{
    if (!*file->top || strcasecmp(file->stem, "world") != 0 || file_kind(file->path) != FILE_WORLD)
        return;
    char *folder = arena_slice(&survey->arena, file->path, (size_t)(file->name - 1 - file->path));
    name_table_put(&survey->other_worlds, folder, folder);
    report_warning((Origin){survey->loader->diagnostics, folder, ""},
                   "this folder is another world and is not read; move it out of this one");
}

void unread_files_check(Loader *loader)
{
    Survey survey = {.loader = loader};
    Diagnostics unheard = {0};
    FileSearch search = {.recursive = true, .diagnostics = &unheard, .arena = &survey.arena};
    file_search_add(&search, loader->folder);
    ARRAY(Stray) strays = {0};
    ARRAY_EACH (const char *, path, search.paths) {
        Stray file = describe(&survey, *path);
        if (source_record((Origin){loader->diagnostics, *path, ""})->read)
            name_table_put(&survey.stems_read, stem_path(&survey, &file), &survey);
        else
            ARRAY_PUSH(strays, file);
    }
    ARRAY_EACH (const Stray, file, strays)
        note_other_world(&survey, file);
    ARRAY_EACH (const Stray, file, strays)
        check_file(&survey, file);
    ARRAY_FREE(strays);
    file_search_free(&search);
    diagnostics_free(&unheard);
    name_table_free(&survey.stems_read);
    name_table_free(&survey.other_worlds);
    arena_free(&survey.arena);
}
