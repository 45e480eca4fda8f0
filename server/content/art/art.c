#include "server/content/art/art.h"

ArtList art_list(const Art *art)
{
    return (ArtList){{art->files.items, art->files.count}, {art->maps.items, art->maps.count}};
}

ArtBlob *art_blob(const Art *art, const char *hash)
{
    return hash ? name_table_get(&art->blobs_by_hash, hash) : NULL;
}

void art_hold(Art *art, ArtBlob *blob)
{
    if (art_blob(art, blob->hash))
        return;
    ARRAY_PUSH(art->blobs, art_blob_retain(blob));
    name_table_put(&art->blobs_by_hash, blob->hash, blob);
}

void art_free(Art *art)
{
    ARRAY_EACH (ArtBlob *, blob, art->blobs)
        art_blob_release(*blob);
    ARRAY_FREE(art->blobs);
    ARRAY_FREE(art->files);
    ARRAY_FREE(art->maps);
    name_table_free(&art->tiles);
    name_table_free(&art->blobs_by_hash);
}
