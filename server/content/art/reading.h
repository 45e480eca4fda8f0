/* A world's art while the world loads. Private to content/. */
#pragma once

#include "server/content/art/media.h"
#include "server/content/loader.h"

typedef struct ArtLoader {
    Loader *loader;
    const char *root;   /* the world's folder, with every link followed */
    Diagnostics faults; /* kept apart, since format 1 takes them all as warnings */
    NameTable entries;  /* of ArtEntry, by kind and name in lower case */
    NameTable files;    /* by path: the ArtInfo that reading it gave, with no hash if it failed */
    ARRAY(struct ArtEntry *) order;
    ARRAY(const char *) found;               /* the files in art/ */
    ARRAY(const char *) names[ART_FONT + 1]; /* by kind, to suggest one */
    size_t own_entries, own_bytes;
    bool full; /* a limit has been reached, and reported */
} ArtLoader;

typedef struct ArtEntry {
    ArtInfo info;
    const char *path; /* NULL if it is built in */
} ArtEntry;

/* loading.c */

/* Reads art/ over the built-in pack. Call it before anything that can name art is read. */
void art_begin(Loader *loader);

/* Gives the world its art, and the loader the faults. */
void art_finish(Loader *loader);

ArtEntry *art_entry(ArtLoader *art, ArtKind kind, const char *name);

/* Whether there is room for one more file. If not, that is reported once. */
bool art_may_add(ArtLoader *art, const char *path);

/* Lists the file at `path` under that name, or reports why not and returns NULL. */
ArtEntry *art_add(ArtLoader *art, ArtKind kind, const char *name, const char *path);

/* Lists a part of a picture that is served already. False, with an error at `path`, if full. */
bool art_add_part(ArtLoader *art, const char *name, ArtInfo info, const char *path);

/* files.c */

/* Reads a file of the world, once, and any sidecar. False after reporting why it is not served. */
bool art_read_file(ArtLoader *art, const char *path, ArtInfo *info);

/* Serves a copy of a compressed grid of tiles, unlisted. False if there is no room. */
bool art_add_cells(Loader *loader, Origin origin, const void *bytes, size_t size, ArtInfo *info);

/* Warns of the files in art/ that seem meant to be used, and are not. */
void art_check_unused(ArtLoader *art);

/* references.c */

/* Reads a "look", which names art of `kind` or else of `other_kind`, or is a picture's path. */
const char *art_read_look(Loader *loader, Node node, ArtKind kind, ArtKind other_kind);

/* Serves the picture at a path within the world, unlisted. False after reporting why not. */
bool art_read_picture(Loader *loader, Origin origin, const char *relative, ArtInfo *info);

/* Reads a map's "sky" and "music". */
void art_read_map(Loader *loader, const MapDef *map, Node sky, Node music);

/* Makes the picture that an item's "icon" gives by path the icon of its id. */
void art_read_icon(Loader *loader, Node node, const char *item);

/* Lists a companion's sheet if it is the path of a picture in the world. */
void art_add_sheet(Loader *loader, const char *path, int32_t frame_width, int32_t frame_height);
