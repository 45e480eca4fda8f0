#include "server/content/art/blob.h"

#include <sodium.h>

ArtBlob *art_blob_create(const void *bytes, size_t size, Arena arena)
{
    ArtBlob *blob = NEW(ArtBlob);
    blob->bytes = bytes;
    blob->size = size;
    blob->arena = arena;
    atomic_init(&blob->holders, 1);
    uint8_t hash[ART_HASH_BYTES];
    crypto_generichash(hash, sizeof hash, bytes, size, NULL, 0);
    sodium_bin2hex(blob->hash, sizeof blob->hash, hash, sizeof hash);
    return blob;
}

ArtBlob *art_blob_retain(ArtBlob *blob)
{
    if (blob)
        blob->holders++;
    return blob;
}

void art_blob_release(ArtBlob *blob)
{
    if (!blob || --blob->holders > 0)
        return;
    arena_free(&blob->arena);
    free(blob);
}
