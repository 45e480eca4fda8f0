#include "client-sample/lib/world/blueprints.h"

#include <sodium.h>
#include <string.h>
#include <zlib.h>

#include "client-sample/lib/art/cache.h"

static bool has_hash(const char *data, const char *hash)
{
    uint8_t bytes[BLUEPRINT_HASH_BYTES];
    crypto_generichash(bytes, sizeof bytes, (const uint8_t *)data, strlen(data), NULL, 0);
    BlueprintHash found;
    return text_equal(sodium_bin2hex(found.text, sizeof found.text, bytes, sizeof bytes), hash);
}

static const char *data_of(const BlueprintShelf *shelf, const char *hash)
{
    ARRAY_EACH (const BlueprintCopy, copy, shelf->copies)
        if (text_equal(copy->hash.text, hash))
            return copy->data;
    return NULL;
}

/* `data` may be NULL for one that is held. */
static void use(BlueprintShelf *shelf, const char *hash, const char *data)
{
    BlueprintHash oldest = shelf->held.hashes[MAX_HELD_BLUEPRINTS - 1];
    if (held_blueprints_use(&shelf->held, hash))
        return;
    BlueprintCopy fresh = {shelf->held.hashes[0], memory_copy_text(data)};
    ARRAY_EACH (BlueprintCopy, copy, shelf->copies) {
        if (text_equal(copy->hash.text, oldest.text)) {
            free(copy->data);
            *copy = fresh;
            return;
        }
    }
    ARRAY_PUSH(shelf->copies, fresh);
}

/* The file that lists this server's hashes, one a line, the latest used last. */
static const char *list_name(const BlueprintShelf *shelf, Arena *arena)
{
    return arena_format(arena, "blueprints-%s", key_text(&shelf->server).text);
}

static void read_folder(BlueprintShelf *shelf)
{
    Arena arena = {0};
    FileBytes list;
    if (art_cache_read(shelf->folder, list_name(shelf, &arena), sizeof shelf->held, &arena,
                       &list)) {
        for (char *rest = list.bytes, *hash; (hash = strsep(&rest, "\n"));) {
            FileBytes file;
            if (blueprint_hash_is_valid(hash) &&
                art_cache_read(shelf->folder, hash, MAX_SERVER_MESSAGE, &arena, &file) &&
                has_hash(file.bytes, hash))
                use(shelf, hash, file.bytes);
        }
    }
    arena_free(&arena);
}

static void write_folder(const BlueprintShelf *shelf, const BlueprintEvent *event, Arena *arena)
{
    if (event->data)
        art_cache_write(shelf->folder, event->hash,
                        (FileBytes){arena_text(arena, event->data), strlen(event->data)});
    char *list = arena_text(arena, "");
    for (size_t i = 0; i < shelf->held.count; i++)
        list = arena_format(arena, "%s\n%s", shelf->held.hashes[i].text, list);
    art_cache_write(shelf->folder, list_name(shelf, arena), (FileBytes){list, strlen(list)});
}

void blueprint_shelf_open(BlueprintShelf *shelf, const char *folder, const PublicKey *server)
{
    if (!key_equal(&shelf->server, server))
        blueprint_shelf_free(shelf);
    shelf->folder = folder;
    shelf->server = *server;
    shelf->pending = false;
    if (folder && shelf->held.count == 0)
        read_folder(shelf);
}

static bool take(BlueprintShelf *shelf, const BlueprintEvent *event, Arena *arena, Error *error)
{
    if (!blueprint_hash_is_valid(event->hash) ||
        (event->data && !has_hash(event->data, event->hash)))
        return error_set(error, "a blueprint does not have its hash");
    if (!event->data && !data_of(shelf, event->hash))
        return error_set(error, "the blueprint %s was never sent", event->hash);
    bool changed = !text_equal(shelf->held.hashes[0].text, event->hash);
    use(shelf, event->hash, event->data);
    if (changed && shelf->folder)
        write_folder(shelf, event, arena);
    shelf->pending = true;
    shelf->omitted.count = 0;
    ARRAY_EACH (const int32_t, id, event->omitted)
        ARRAY_PUSH(shelf->omitted, *id);
    return true;
}

bool blueprint_shelf_take(BlueprintShelf *shelf, Slice message, Error *error)
{
    Arena arena = {0};
    BlueprintEvent event;
    Decoded decoded = message_decode(message, &BLUEPRINT_EVENT_SHAPE, &event, &arena, error);
    bool sound =
        decoded == DECODED_OK ? take(shelf, &event, &arena, error) : decoded == DECODED_IGNORED;
    arena_free(&arena);
    return sound;
}

static bool unpack(const char *data, Blueprint *blueprint, Arena *arena, Error *error)
{
    size_t size = strlen(data);
    uint8_t *deflated = memory_alloc(size + 1, 1);
    uint8_t *plain = malloc(MAX_SERVER_MESSAGE); /* only the part that is written takes memory */
    uLongf plain_size = MAX_SERVER_MESSAGE;
    bool sound = plain &&
                 sodium_base642bin(deflated, size, data, size, NULL, &size, NULL,
                                   sodium_base64_VARIANT_ORIGINAL) == 0 &&
                 uncompress(plain, &plain_size, deflated, size) == Z_OK;
    if (sound)
        sound = message_decode((Slice){plain, plain_size}, &BLUEPRINT_SHAPE, blueprint, arena,
                               error) == DECODED_OK;
    else
        error_set(error, "a blueprint is damaged, or over %d MiB", MAX_SERVER_MESSAGE >> 20);
    free(plain);
    free(deflated);
    return sound;
}

bool blueprint_shelf_unpack(BlueprintShelf *shelf, Blueprint *blueprint, Arena *arena, Error *error)
{
    shelf->pending = false;
    if (!unpack(data_of(shelf, shelf->held.hashes[0].text), blueprint, arena, error) ||
        !blueprint_from_wire(blueprint, error))
        return false;
    int32_t *rows = (int32_t *)blueprint->entities.items; /* just decoded, and so ours */
    size_t kept = 0;
    size_t omitted = 0;
    for (size_t i = 0; i < blueprint->entities.count; i += ENTITY_ROW) {
        if (omitted < shelf->omitted.count && shelf->omitted.items[omitted] == rows[i + 1]) {
            omitted++;
        } else {
            memmove(rows + kept, rows + i, ENTITY_ROW * sizeof *rows);
            kept += ENTITY_ROW;
        }
    }
    blueprint->entities.count = kept;
    return omitted == shelf->omitted.count ||
           error_set(error, "a blueprint has no entity %d to omit", shelf->omitted.items[omitted]);
}

void blueprint_shelf_free(BlueprintShelf *shelf)
{
    ARRAY_EACH (BlueprintCopy, copy, shelf->copies)
        free(copy->data);
    ARRAY_FREE(shelf->copies);
    ARRAY_FREE(shelf->omitted);
    *shelf = (BlueprintShelf){0};
}
