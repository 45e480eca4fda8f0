/* The data that companion files build up between them, before it is read as definitions. Private
 * to companions/. */
#pragma once

#include "server/content/folder.h"
#include "server/content/json/value.h"

enum { MAX_COMPANIONS = 1024, MAX_PATCH_ENTRIES = 4096 };

/* A file that has been read, and what of it had no effect. */
typedef struct AssetFile {
    const char *path;
    bool plain; /* not Content Patcher's */
    TextBuffer ignored;
    NameTable subjects; /* of `ignored` */
} AssetFile;

/* Which files made an entry what it is. */
typedef struct Authors {
    AssetFile *creator;
    AssetFile *editor; /* the last other file to change it, or NULL */
} Authors;

typedef struct Assets {
    Json *companions;   /* TrinketTinker's Tinker asset */
    Json *trinkets;     /* the game's Data/Trinkets, for their names */
    NameTable authors;  /* by companion id */
    NameTable included; /* the real paths of the files that a patch has included */
    ARRAY(AssetFile *) files;
    NameTable files_by_path;
    NameTable packs_translated; /* folders; a pack with no content.json is opened for each file */
    NameTable translations;     /* by "FOLDER\nkey", with the key in lower case */
    Listings listings;
    bool alone;      /* a bare or inspected file, which may edit a companion that nothing defines */
    bool incomplete; /* a file is unreadable, which may be why parts of others had no effect */
    size_t includes, expanded_bytes; /* so far, against their limits */
    Diagnostics *diagnostics;
    Arena arena;
} Assets;

Assets assets_new(Diagnostics *diagnostics);

/* Gives each file its one warning, if anything in it was ignored, and frees the assets. */
void assets_finish(Assets *assets);

/* As json_file_open. */
bool assets_open(Assets *assets, JsonFile *file, const char *path);

AssetFile *assets_file(Assets *assets, const char *path);

/* Adds to the file's warning, unless that already has an item on `subject`. A NULL subject is the
 * item's own text. */
void assets_ignore(Assets *assets, AssetFile *file, const char *subject, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Notes that `file` has written the whole of a companion, or a part. */
void assets_credit(Assets *assets, AssetFile *file, const char *id, bool whole);
