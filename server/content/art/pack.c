#include "server/content/art/pack.h"

#include <pthread.h>
#include <sodium.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/embedded.h"
#include "server/content/art/layout.h"
#include "server/content/art/media.h"
#include "server/content/art/sidecar.h"
#include "server/content/folder.h"

extern const EmbeddedFile ART_PACK[];

static Pack pack;

static FileBytes bytes_of(const EmbeddedFile *file)
{
    return (FileBytes){(char *)file->start, (size_t)(file->end - file->start)};
}

static void read_sidecar(const char *picture, ArtInfo *info)
{
    sidecar_defaults(info);
    const char *path = art_sibling(picture, ".json", &pack.arena);
    const EmbeddedFile *file = ART_PACK;
    while (file->path && !text_equal(file->path, path))
        file++;
    Source source;
    JsonFile json;
    if (file->path &&
        source_decode(&source, bytes_of(file), (Origin){&pack.faults, path, ""}, &pack.arena) &&
        json_file_parse(&json, &source, &pack.arena)) {
        sidecar_read(json_file_root(&json), info);
        json_file_close(&json);
    }
}

static void add_file(const EmbeddedFile *file)
{
    const MediaType *type = media_type_of(file->path);
    ArtInfo info = {.kind = art_kind_at(file->path, &pack.arena)};
    FileBytes bytes = bytes_of(file);
    if (!type || info.kind == ART_OTHER ||
        !type->inspect(bytes, (Origin){&pack.faults, file->path, ""}, &info))
        return;
    ArtBlob *blob = art_blob_create(bytes.bytes, bytes.size, (Arena){0});
    info.name = path_stem(file->path, &pack.arena);
    media_label(type, blob, &info, &pack.arena);
    if (type->medium == MEDIUM_PICTURE)
        read_sidecar(file->path, &info);
    ARRAY_PUSH(pack.art.files, info);
    art_hold(&pack.art, blob);
    art_blob_release(blob);
}

/* Hashing has touched every page. The kernel reads in again the few that players go on to fetch. */
static void release_pages(const char *start, const char *end)
{
    size_t page = (size_t)getpagesize();
    start += page - (uintptr_t)start % page;
    end -= (uintptr_t)end % page;
    if (start < end)
        madvise((char *)start, (size_t)(end - start), MADV_DONTNEED);
}

static void read_pack(void)
{
    if (sodium_init() < 0)
        abort();
    const EmbeddedFile *file = ART_PACK;
    for (; file->path; file++)
        add_file(file);
    release_pages(ART_PACK->start, file[-1].end);
}

const Pack *art_pack(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_pack);
    return &pack;
}
