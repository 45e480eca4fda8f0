#include "client-sample/lib/art/fetcher.h"

#include <sodium.h>
#include <string.h>

#include "client-sample/lib/art/cache.h"
#include "client-sample/lib/convert.h"

/* Half of what a server allows, which leaves the rest for the player's own requests. */
enum { FETCHES_PER_SECOND = 50, BURST_SECONDS = 10 };

typedef enum FetchState { FETCH_IDLE, FETCH_PENDING, FETCH_MISSING, FETCH_DONE } FetchState;

typedef struct Fetch {
    char hash[ART_HASH_SIZE];
    size_t size;
    FetchState state;
    FileBytes file; /* as much as has come */
    Arena arena;
} Fetch;

static void forget_bytes(Fetch *fetch)
{
    arena_free(&fetch->arena);
    fetch->file = (FileBytes){0};
}

static bool is_whole(const Fetch *fetch)
{
    uint8_t hash[ART_HASH_BYTES];
    char text[ART_HASH_SIZE];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)fetch->file.bytes, fetch->file.size,
                       NULL, 0);
    return fetch->file.size == fetch->size &&
           text_equal(sodium_bin2hex(text, sizeof text, hash, sizeof hash), fetch->hash);
}

static void start(Fetcher *fetcher, Fetch *fetch)
{
    if (fetcher->cache &&
        art_cache_read(fetcher->cache, fetch->hash, fetch->size, &fetch->arena, &fetch->file) &&
        is_whole(fetch)) {
        fetch->state = FETCH_DONE;
        return;
    }
    forget_bytes(fetch);
    fetch->state = FETCH_PENDING;
    ARRAY_PUSH(fetcher->pending, fetch);
}

const void *fetcher_get(Fetcher *fetcher, const SbArt *art)
{
    Fetch *fetch = name_table_get(&fetcher->by_hash, art->hash);
    if (!fetch) {
        fetch = NEW(Fetch);
        memcpy(fetch->hash, art->hash, ART_HASH_SIZE);
        fetch->size = art->bytes;
        name_table_put(&fetcher->by_hash, fetch->hash, fetch);
        ARRAY_PUSH(fetcher->all, fetch);
    }
    if (fetch->state == FETCH_IDLE)
        start(fetcher, fetch);
    /* A false server could list one hash with two sizes. */
    return fetch->state == FETCH_DONE && fetch->size == art->bytes ? fetch->file.bytes : NULL;
}

const char *fetcher_next_request(Fetcher *fetcher, double now)
{
    if (fetcher->asked == fetcher->pending.count || fetcher->asked == MAX_FETCHES)
        return NULL;
    double from = fetcher->spent_until == 0 ? -INFINITY : fetcher->spent_until;
    if (from > now)
        return NULL;
    fetcher->spent_until = fmax(from, now - BURST_SECONDS) + 1.0 / FETCHES_PER_SECOND;
    return fetcher->pending.items[fetcher->asked++]->hash;
}

static bool append(Fetch *fetch, const FilePiece *piece)
{
    FileBytes *file = &fetch->file;
    if (!file->bytes)
        file->bytes = arena_alloc(&fetch->arena, fetch->size + 1, 1);
    const char *data = or_empty(piece->data);
    size_t size = 0;
    if ((size_t)piece->offset != file->size ||
        sodium_base642bin((uint8_t *)file->bytes + file->size, fetch->size - file->size, data,
                          strlen(data), NULL, &size, NULL, sodium_base64_VARIANT_ORIGINAL) != 0)
        return false;
    file->size += size;
    return file->size < fetch->size || is_whole(fetch);
}

static bool take_piece(Fetcher *fetcher, const FilePiece *piece, Error *error)
{
    size_t index = 0;
    while (index < fetcher->asked && !text_equal(fetcher->pending.items[index]->hash, piece->hash))
        index++;
    if (index == fetcher->asked)
        return true;
    Fetch *fetch = fetcher->pending.items[index];
    if (!piece->missing && !append(fetch, piece))
        return error_set(error, "the file %s is not what its hash says", fetch->hash);
    if (!piece->missing && fetch->file.size < fetch->size)
        return true;
    fetch->state = piece->missing ? FETCH_MISSING : FETCH_DONE;
    memory_remove((void *)fetcher->pending.items, fetcher->pending.count--, index, sizeof(Fetch *));
    fetcher->asked--;
    if (fetch->state == FETCH_DONE && fetcher->cache)
        art_cache_write(fetcher->cache, fetch->hash, fetch->file);
    return true;
}

bool fetcher_apply_event(Fetcher *fetcher, const Event *event, Error *error)
{
    if (event->type == EVENT_JOINED) { /* what the last link was asked for will never come */
        for (; fetcher->asked > 0; fetcher->asked--)
            forget_bytes(fetcher->pending.items[fetcher->asked - 1]);
    } else if (event->type == EVENT_ART || event->type == EVENT_TILES) {
        ARRAY_EACH (Fetch *, fetch, fetcher->all)
            if ((*fetch)->state == FETCH_MISSING)
                (*fetch)->state = FETCH_IDLE;
    }
    return event->type != EVENT_FILE || take_piece(fetcher, &event->file, error);
}

void fetcher_free(Fetcher *fetcher)
{
    ARRAY_EACH (Fetch *, fetch, fetcher->all) {
        forget_bytes(*fetch);
        free(*fetch);
    }
    ARRAY_FREE(fetcher->all);
    ARRAY_FREE(fetcher->pending);
    name_table_free(&fetcher->by_hash);
}
