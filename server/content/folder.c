#include "server/content/folder.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *join(const char *folder, const char *name, Arena *arena)
{
    bool slashed = !*folder || folder[strlen(folder) - 1] == '/';
    return arena_format(arena, "%s%s%s", folder, slashed ? "" : "/", name);
}

static char *lower_case(const char *text, Arena *arena)
{
    char *lower = arena_text(arena, text);
    for (char *c = lower; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return lower;
}

static char *entry_key(Listings *listings, const char *folder, const char *name)
{
    return arena_format(&listings->arena, "%s/%s", folder, lower_case(name, &listings->arena));
}

static void list_once(Listings *listings, const char *folder)
{
    if (name_table_get(&listings->folders, folder))
        return;
    name_table_put(&listings->folders, arena_text(&listings->arena, folder), listings);
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *key = entry_key(listings, folder, entry->d_name);
        const char *rival = name_table_get(&listings->entries, key);
        if (!rival || strcmp(entry->d_name, rival) < 0)
            name_table_put(&listings->entries, key, arena_text(&listings->arena, entry->d_name));
    }
    closedir(listing);
}

static const char *find_entry(Listings *listings, const char *folder, const char *name)
{
    const char *exact = join(folder, name, &listings->arena);
    if (access(exact, F_OK) == 0)
        return exact;
    list_once(listings, folder);
    const char *found = name_table_get(&listings->entries, entry_key(listings, folder, name));
    return found ? join(folder, found, &listings->arena) : exact;
}

const char *folder_path(Listings *listings, const char *folder, const char *relative)
{
    while (*(relative += strspn(relative, "/\\"))) {
        size_t length = strcspn(relative, "/\\");
        folder = find_entry(listings, folder, arena_slice(&listings->arena, relative, length));
        relative += length;
    }
    return folder;
}

bool folder_has(Listings *listings, const char *folder, const char *relative)
{
    return access(folder_path(listings, folder, relative), F_OK) == 0;
}

void listings_free(Listings *listings)
{
    name_table_free(&listings->folders);
    name_table_free(&listings->entries);
    arena_free(&listings->arena);
}

const char *path_stem(const char *path, Arena *arena)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return arena_slice(arena, name, dot ? (size_t)(dot - name) : strlen(name));
}

static bool ends_with(const char *name, const char *ending)
{
    size_t length = strlen(name);
    return length >= strlen(ending) && strcasecmp(name + length - strlen(ending), ending) == 0;
}

static bool is_wanted(const FileSearch *search, const char *name)
{
    for (const char *const *ending = search->endings; ending && *ending; ending++)
        if (ends_with(name, *ending))
            return true;
    return !search->endings;
}

static int is_visible(const struct dirent *entry)
{
    const char *name = entry->d_name;
    return !strchr(".#~", name[0]) && !ends_with(name, "~") && strcmp(name, "__MACOSX") != 0;
}

/* Not alphasort, whose order depends on the locale. */
static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

char *path_real(const char *path, Arena *arena)
{
    char *real = realpath(path, NULL);
    char *kept = arena_text(arena, real);
    free(real);
    return kept;
}

char *path_identity(const char *path, Arena *arena)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    return arena_format(arena, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

/* Links and overlapping folders lead to one folder by several paths. */
static bool first_visit(FileSearch *search, const char *folder)
{
    char *identity = path_identity(folder, search->arena);
    if (!identity)
        return true;
    if (name_table_get(&search->visited, identity))
        return false;
    name_table_put(&search->visited, identity, identity);
    return true;
}

static void search_folder(FileSearch *search, const char *folder, int depth);

static void search_entry(FileSearch *search, const char *path, int depth)
{
    Origin origin = {search->diagnostics, path, ""};
    struct stat status;
    if (++search->entries > MAX_FOLDER_ENTRIES) {
        report_error(origin, "the folders hold more than %d files", MAX_FOLDER_ENTRIES);
    } else if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        if (search->recursive && depth == MAX_FOLDER_DEPTH)
            report_error(origin, "folders are nested more than %d deep", MAX_FOLDER_DEPTH);
        else if (search->recursive)
            search_folder(search, path, depth + 1);
    } else if (is_wanted(search, path)) {
        ARRAY_PUSH(search->paths, path);
    }
}

static void search_folder(FileSearch *search, const char *folder, int depth)
{
    if (!first_visit(search, folder))
        return;
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, by_name);
    if (count < 0)
        report_error((Origin){search->diagnostics, folder, ""}, "cannot list this folder: %s",
                     strerror(errno));
    for (int i = 0; i < count; i++) {
        if (search->entries <= MAX_FOLDER_ENTRIES)
            search_entry(search, join(folder, entries[i]->d_name, search->arena), depth);
        free(entries[i]);
    }
    free((void *)entries);
}

void file_search_add(FileSearch *search, const char *folder)
{
    search_folder(search, folder, 0);
}

void file_search_free(FileSearch *search)
{
    ARRAY_FREE(search->paths);
    name_table_free(&search->visited);
}
