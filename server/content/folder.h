/* Finding a world's files the same way on every system. */
#pragma once

#include "server/content/diagnostics.h"

enum { MAX_FOLDER_DEPTH = 16, MAX_FOLDER_ENTRIES = 100000 };

/* The folders that have been listed to find a name in another letter case, so that none is listed
 * twice. All zeroes is empty. */
typedef struct Listings {
    NameTable folders;
    NameTable entries; /* by folder and name in lower case: the name on disk */
    Arena arena;
} Listings;

/* The path of `relative` within `folder`, whatever the letter case on disk and whichever way the
 * slashes lean. A part that does not exist stays as written. It lasts as long as `listings`. */
const char *folder_path(Listings *listings, const char *folder, const char *relative);

/* Whether that path exists. */
bool folder_has(Listings *listings, const char *folder, const char *relative);

void listings_free(Listings *listings);

/* A search through one or more folders. Set the first four members and zero the rest. */
typedef struct FileSearch {
    const char *const *endings; /* such as ".json", in any case; NULL-terminated, or NULL for all */
    bool recursive;
    Diagnostics *diagnostics;
    Arena *arena;              /* for the paths */
    ARRAY(const char *) paths; /* what has been found */
    NameTable visited;
    size_t entries;
} FileSearch;

/* Adds a folder's files in order of name, except hidden files and editors' backups. A folder that
 * the search has already been through adds nothing. */
void file_search_add(FileSearch *search, const char *folder);

void file_search_free(FileSearch *search);

/* The same text for every path that leads to one file or folder. NULL if this leads to none. */
char *path_identity(const char *path, Arena *arena);

/* The path with every link followed, or NULL if it leads to nothing. */
char *path_real(const char *path, Arena *arena);

/* A file's name without its folder and ending. */
const char *path_stem(const char *path, Arena *arena);
