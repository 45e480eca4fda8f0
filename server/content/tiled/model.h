/* A Tiled map as its author sees it, whichever way it was saved: groups are flattened, and
 * templates, tiles' properties and the project's class defaults are applied. Lengths are in pixels
 * and y grows downwards. Texts are "" rather than NULL unless they say otherwise. */
#pragma once

#include "server/content/json/node.h"

/* A gid names a tile in its low bits, and 0 is none. The diagonal flip comes first. */
#define TILED_FLIP_X 0x80000000u
#define TILED_FLIP_Y 0x40000000u
#define TILED_FLIP_DIAGONAL 0x20000000u
#define TILED_GID_MASK 0x0FFFFFFFu

/* `properties` is always a JSON object, by name, which may be shared and must not be changed.
 * Values are texts, numbers and booleans; a class is an object and a list a list; an enum is its
 * name, or for flags a list of names; a colour is "#rrggbb"; a file is its path from the world's
 * folder. An object reference is {"$object": ID} (see tiled_reference). Unset colours, files and
 * references are left out. What comes only from a class's default is in `defaults` too, by the same
 * name. */
typedef struct TiledProperties {
    Json *values;
    Json *defaults;
    Json *given; /* for the reader: what others inherit, with null for what is unset */
} TiledProperties;

typedef struct TiledPoint {
    double x, y;
} TiledPoint;

typedef struct TiledRect {
    double left, top, right, bottom;
} TiledRect;

typedef struct TiledImage {
    const char *path;        /* from the world's folder, with no ".."; NULL if there is none */
    int32_t width, height;   /* 0 if the file does not say */
    const char *transparent; /* "#rrggbb", or NULL */
} TiledImage;

typedef enum TiledShape {
    TILED_RECTANGLE,
    TILED_POINT,
    TILED_ELLIPSE,
    TILED_CAPSULE,
    TILED_POLYGON,
    TILED_POLYLINE,
    TILED_TEXT,
    TILED_TILE,
} TiledShape;

typedef struct TiledObject {
    Origin origin; /* such as: layer "Things", object 12 "chest", line 40 */
    int32_t id;
    const char *name, *class_name;
    TiledShape shape;
    double x, y, width, height; /* as in the file, without the layer's offset */
    double rotation;            /* degrees clockwise about (x, y) */
    TiledPoint corner;          /* the top left before rotation, from (x, y): a tile's alignment */
    TiledRect bounds;           /* after alignment and rotation, without the layer's offset */
    uint32_t gid;               /* with its flips, and counted in the map's tilesets */
    bool visible;
    const TiledPoint *points; /* of a polygon or polyline, from (x, y) */
    size_t point_count;
    const char *text;
    TiledProperties properties;
} TiledObject;

typedef struct TiledFrame {
    uint32_t tile; /* an id in the same tileset */
    int32_t milliseconds;
} TiledFrame;

/* A tile that its tileset says something about. */
typedef struct TiledTile {
    Origin origin;
    uint32_t id;
    const char *class_name;
    TiledProperties properties;
    TiledImage image;            /* in a collection */
    int32_t x, y, width, height; /* the part of that image; else 0, 0 and the tileset's tile size */
    const TiledObject *shapes;   /* from the tile's top left */
    size_t shape_count;
    const TiledFrame *frames;
    size_t frame_count;
} TiledTile;

/* Maps that name the same file share one. */
typedef struct TiledTileset {
    Origin origin;
    const char *name, *class_name;
    TiledProperties properties;
    TiledImage image; /* none for a collection */
    int32_t tile_width, tile_height, margin, spacing, columns, tile_count;
    TiledPoint offset;      /* added to where its tiles are drawn */
    TiledPoint alignment;   /* where a tile object's (x, y) is, from 0 to 1; (0, 1) by default */
    bool fit_grid;          /* its tiles are drawn at the size of the map's */
    const TiledTile *tiles; /* in order of id */
    size_t described_count;
} TiledTileset;

typedef struct TiledTilesetUse {
    uint32_t first_gid;
    const TiledTileset *tileset;
} TiledTilesetUse;

/* Columns and rows. Those of an infinite map may be negative. */
typedef struct TiledArea {
    int32_t column, row, width, height;
} TiledArea;

typedef enum TiledLayerKind { TILED_TILES, TILED_OBJECTS, TILED_IMAGE } TiledLayerKind;

typedef struct TiledLayer {
    Origin origin;
    TiledLayerKind kind;
    const char *name, *class_name;
    const struct TiledLayer *group; /* the nearest round it, or NULL; for its name and class */
    TiledProperties properties;     /* its own, over its groups' */
    TiledPoint offset, parallax;    /* these five are combined with its groups' */
    double opacity;
    uint32_t tint; /* 0xAARRGGBB */
    bool visible;

    TiledArea area;       /* TILED_TILES */
    const uint32_t *gids; /* row by row; each is 0 or of one of the map's tilesets */

    const TiledObject *objects; /* TILED_OBJECTS */
    size_t object_count;
    bool index_order; /* drawn in order of the file rather than of y */

    TiledImage image; /* TILED_IMAGE */
    bool repeat_x, repeat_y;
} TiledLayer;

typedef struct TiledMap {
    Origin origin;
    const char *class_name;
    TiledProperties properties;
    bool infinite;
    TiledArea area; /* for an infinite map, the least that holds every chunk */
    int32_t tile_width, tile_height;
    const char *background;          /* "#rrggbb", or NULL */
    const TiledTilesetUse *tilesets; /* in order of first gid */
    size_t tileset_count;
    const TiledLayer *layers; /* bottom first */
    size_t layer_count;
} TiledMap;

/* The tileset that a gid, with or without flips, belongs to. NULL for 0 or one below them all. */
const TiledTilesetUse *tiled_tileset_of(const TiledMap *map, uint32_t gid);

/* What the tileset says of that tile, or NULL if nothing. */
const TiledTile *tiled_tile(const TiledTileset *tileset, uint32_t id);
const TiledTile *tiled_tile_of(const TiledMap *map, uint32_t gid);

/* The gid at a column and row of the map; 0 outside the layer. */
uint32_t tiled_gid_at(const TiledLayer *layer, int32_t column, int32_t row);

/* Where a point that is given from the object's (x, y) lies in its layer, after rotation. */
TiledPoint tiled_object_point(const TiledObject *object, TiledPoint point);

/* The id of the object that a property's value refers to, or 0 if it is no reference. */
int32_t tiled_reference(Json *value);
