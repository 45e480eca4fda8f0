/* All that a server offers its clients to show and play: the built-in pack, with a world's own
 * files in place of those of the same name. The rules never see it. */
#pragma once

#include "base/name_table.h"
#include "protocol/model/tiles.h"
#include "server/content/art/blob.h"

enum { MAX_ART_FILES = 2048, MAX_ART_BYTES = 128 * 1024 * 1024 }; /* of a world's own */

/* All zeroes is empty. */
typedef struct Art {
    ARRAY(ArtInfo) files;
    ARRAY(MapArt) maps;
    ARRAY(ArtBlob *) blobs; /* each is held once */
    NameTable blobs_by_hash;
    NameTable tiles; /* of MapTiles, by the id of each map that was painted in Tiled */
} Art;

ArtList art_list(const Art *art);

/* The file with that hash, or NULL. Retain it to keep it for longer than `art`. */
ArtBlob *art_blob(const Art *art, const char *hash);

/* Holds the blob, unless one with the same bytes is held already. */
void art_hold(Art *art, ArtBlob *blob);

void art_free(Art *art);
