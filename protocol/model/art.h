/* The pictures, sounds and font that a server offers. See docs/make/art.md. */
#pragma once

#include <stdint.h>

#include "base/shape.h"

enum {
    ART_HASH_BYTES = 16,
    ART_HASH_SIZE = 2 * ART_HASH_BYTES + 1, /* as hexadecimal text */
    MAX_ART_FILE_BYTES = 16 * 1024 * 1024,
    MAX_PICTURE_PIXELS = 4096, /* on each side */
    MAX_FETCHES = 16,          /* files that one client may be waiting for */
    ANCHOR_WHOLE = 1000        /* an anchor counts in thousandths of a frame */
};

typedef enum ArtKind {
    ART_OTHER,
    ART_LOOK,
    ART_TERRAIN,
    ART_ICON,
    ART_SKY,
    ART_SOUND,
    ART_MUSIC,
    ART_FONT,
} ArtKind;
extern const char *const ART_KIND_NAMES[];

typedef enum Stance { STANCE_UPRIGHT, STANCE_FLAT, STANCE_BOX, STANCE_POOL } Stance;
extern const char *const STANCE_NAMES[];

typedef enum Faces { FACES_NONE, FACES_RIGHT, FACES_LEFT } Faces;
extern const char *const FACES_NAMES[];

typedef struct ArtPose {
    const char *name; /* such as "walk" or "walk.up" */
    LIST(int32_t) frames;
    int32_t ms; /* that each frame lasts */
} ArtPose;

typedef struct ArtInfo {
    ArtKind kind;
    const char *name;
    const char *hash;
    const char *type; /* the file's ending: "png", "svg", "ogg", "wav", "ttf" or "otf" */
    int32_t bytes;

    /* The rest is for pictures. */
    int32_t width, height, frame_width, frame_height; /* in pixels */
    int32_t size_x, size_y;                           /* in subunits; 0 is the thing's box */
    int32_t anchor_x, anchor_y;
    Stance stance;
    const char *color;
    bool tint;
    Faces faces;
    LIST(ArtPose) poses;
    LIST(const char *) words; /* an icon serves the items that have one in their id or name */
    int32_t margin_x, margin_y, spacing; /* before the first frame, and between two */
    bool mirrored;
} ArtInfo;

typedef struct MapArt {
    const char *map, *sky, *music;
} MapArt;

typedef struct ArtList {
    LIST(ArtInfo) files;
    LIST(MapArt) maps; /* those that name a sky or music */
} ArtList;

typedef struct FilePiece {
    const char *hash;
    int32_t offset;
    const char *data; /* base64, so that JSON can carry it too */
    bool missing;
} FilePiece;

extern const Shape ART_INFO_SHAPE, MAP_ART_SHAPE;
