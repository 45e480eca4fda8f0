/* The bytes of one art file. They are counted, so that a download can outlast its world. */
#pragma once

#include <stdatomic.h>

#include "protocol/model/art.h"

typedef struct ArtBlob {
    char hash[ART_HASH_SIZE];
    const char *type;       /* such as "png" */
    const char *media_type; /* such as "image/png" */
    const uint8_t *bytes;
    size_t size;
    Arena arena; /* holds the bytes, unless they are built in */
    atomic_size_t holders;
} ArtBlob;

/* Hashes the bytes and takes over `arena`. The caller is the one holder. */
ArtBlob *art_blob_create(const void *bytes, size_t size, Arena arena);

/* Any thread may call these. Both accept NULL. */
ArtBlob *art_blob_retain(ArtBlob *blob);
void art_blob_release(ArtBlob *blob);
