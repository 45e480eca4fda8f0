/* The types of file that may be served, and whether some bytes really are one. */
#pragma once

#include "base/file.h"
#include "server/content/art/blob.h"
#include "server/content/diagnostics.h"

enum { MAX_SVG_BYTES = 1024 * 1024 };

typedef enum Medium { MEDIUM_PICTURE, MEDIUM_SOUND, MEDIUM_FONT } Medium;

typedef struct MediaType {
    const char *ending, *media_type;
    Medium medium;
    size_t max_bytes;
    /* Reports why the bytes are not of this type, or else fills in any width and height. */
    bool (*inspect)(FileBytes file, Origin origin, ArtInfo *info);
} MediaType;

/* The type that a file's name claims, or NULL. */
const MediaType *media_type_of(const char *path);

/* Whether the name is that of a picture, sound or font of a type that is not served. */
bool media_is_foreign(const char *path);

/* Gives the blob its type, and describes it in `info`. */
void media_label(const MediaType *type, ArtBlob *blob, ArtInfo *info, Arena *arena);

Medium medium_of(ArtKind kind);

/* Such as "a .png or .svg file". */
const char *medium_advice(Medium medium);

/* Sets a picture's width and height, or reports that they are out of range. */
bool media_set_pixels(ArtInfo *info, double width, double height, Origin origin);

bool svg_inspect(FileBytes file, Origin origin, ArtInfo *info);
