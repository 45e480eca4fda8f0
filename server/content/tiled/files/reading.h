/* What the readers of Tiled's files share. As elsewhere, they report a fault and go on. */
#pragma once

#include "server/content/folder.h"
#include "server/content/tiled/files/element.h"
#include "server/content/tiled/read.h"

enum {
    MAX_TILED_SIDE = 4096, /* tiles */
    MAX_TILED_AREA = 2048 * 2048,
    MAX_TILED_LAYERS = 1000,
    MAX_TILED_TILESETS = 1000,
    MAX_TILED_OBJECTS = 50000,
    MAX_TILED_TILE_PIXELS = 16384,
    MAX_TILED_PIXELS = 100000000, /* any position or size */
    MAX_TILED_NAME = 200,         /* bytes */
    MAX_TILED_PATH = 1000,
    /* In all of a world's maps, since compression and inheritance let small files ask for much. */
    MAX_TILED_CELLS = 64000000,
    MAX_TILED_VALUES = 4000000,
    BYTES_PER_VALUE = 64, /* of an inherited text */
};

struct TiledReader {
    const char *folder;
    const char *root; /* the same with links followed; NULL if files may be anywhere */
    Diagnostics *diagnostics;
    Listings listings;
    NameTable tilesets, templates; /* by path */
    NameTable types;               /* the project's classes and enums */
    ARRAY(struct CustomType *) all_types;
    Document project;
    Json *owned, *no_values;
    size_t cells, values;
    size_t open_files, open_values; /* how deep the reading of each is */
    bool spoiled;                   /* this map needs something whose fault is reported already */
    Arena arena;
};

/* An element, with the words by which its author finds it in Tiled. */
typedef struct Part {
    TiledReader *reader;
    const Element *element; /* the getters accept NULL */
    const char *label;
} Part;

/* part.c */

/* Another element, with a label that goes on from this one's. */
Part part_within(Part outer, const Element *element, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* The first child with that tag, under the same label. */
Part part_child(Part part, const char *tag);
Origin part_origin(Part part);

/* A name in quotes, cut short if it is long. */
const char *part_quote(Part part, const char *name);

/* A name, as a copy that lasts. An empty attribute gives the fallback too. */
const char *part_text(Part part, const char *name, const char *fallback);
const char *part_class(Part part, const char *fallback);
int32_t part_int(Part part, const char *name, int32_t min, int32_t max, int32_t fallback);
int32_t part_required_int(Part part, const char *name, int32_t min, int32_t max);
double part_real(Part part, const char *name, double fallback);
bool part_bool(Part part, const char *name, bool fallback);

/* 0xAARRGGBB. False if there is none. */
bool part_colour(Part part, const char *name, uint32_t *colour);
/* "#rrggbb", or NULL. */
const char *part_colour_text(Part part, const char *name);

/* Counts properties or points against MAX_TILED_VALUES. False past it. */
bool part_spend(Part part, size_t values);

/* paths.c */

/* The path from the world's folder of a file that the part names, or NULL if it is outside. */
const char *path_in_world(Part part, const char *written);
/* The same, with an error for NULL. */
const char *path_required(Part part, const char *written);

/* Reads a file whose root must be `tag`. The caller frees the document's arena either way. */
bool document_open(Document *document, TiledReader *reader, const char *path, const char *relative,
                   const char *tag);

/* What `read` makes of the root of the file that the part names, which is read only once. */
const void *shared_file(Part part, const char *written, NameTable *known, const char *tag,
                        const void *(*read)(Part root));

/* The part's <image>. */
TiledImage image_read(Part part);

/* properties.c */

void project_read(TiledReader *reader, const char *relative);
void project_free(TiledReader *reader);

/* The part's own properties, over those of `nearer` and then `farther`, either of which may be
 * NULL, over the defaults of its class. */
TiledProperties properties_read(Part part, const char *class_name, Json *nearer, Json *farther);

/* Adds the defaults of a group's class to those of a layer in it. */
void properties_add_defaults(Part part, TiledProperties *properties, Json *defaults);

/* tileset.c */

/* The tilesets of a map or a template. */
typedef struct Palette {
    ARRAY(TiledTilesetUse) uses; /* in order of first gid */
    size_t declared;             /* the rest are there only for templates */
} Palette;

void palette_read(Palette *palette, Part part);

/* The declared tileset that has a gid's tile, or NULL. */
const TiledTilesetUse *palette_find(const Palette *palette, uint32_t gid);
void palette_report_missing(const Palette *palette, Part part, uint32_t gid);

/* The first gid of a tileset, which is added if need be. 0 after an error. */
uint32_t palette_include(Palette *palette, Part part, const TiledTileset *tileset);

/* objects.c */

/* The objects of an <objectgroup>. `palette` is NULL for a tile's shapes. */
const TiledObject *objects_read(Part group, Palette *palette, size_t *count);

/* cells.c */

/* Sets a tile layer's area and gids. */
void cells_read(Part part, const TiledMap *map, const Palette *palette, TiledLayer *layer);

/* The least area that holds both. An empty one counts for nothing. */
TiledArea area_join(TiledArea a, TiledArea b);
bool area_check(Part part, TiledArea area);
