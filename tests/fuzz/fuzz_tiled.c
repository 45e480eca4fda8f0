/* A Tiled map, its tileset, template and project, in either format, separated by form feeds. */
#include <string.h>
#include <unistd.h>

#include "server/content/painted/collision.h"
#include "server/content/tiled/read.h"
#include "tests/fuzz/fuzz.h"

static const char *const FILES[] = {"map", "set", "template", "a.tiled-project"};

static void write_files(const char *root, const uint8_t *data, size_t size, Arena *arena)
{
    for (size_t i = 0, at = 0; i < COUNT_OF(FILES) && at < size; i++) {
        const uint8_t *end = memchr(data + at, '\f', size - at);
        size_t length = end ? (size_t)(end - data) - at : size - at;
        FILE *file = fopen(arena_format(arena, "%s/%s", root, FILES[i]), "w");
        fuzz_require(file != NULL);
        fwrite(data + at, 1, length, file);
        fclose(file);
        at += length + 1;
    }
}

static bool stays_within(TiledImage image)
{
    return !image.path || (*image.path != '/' && strncmp(image.path, "../", 3) != 0);
}

/* What model.h promises. */
static void check_layer(const TiledMap *map, const TiledLayer *layer)
{
    fuzz_require(stays_within(layer->image));
    for (int32_t i = 0; i < layer->area.width * layer->area.height; i++)
        fuzz_require(layer->gids[i] == 0 || tiled_tileset_of(map, layer->gids[i]));
    for (size_t i = 0; i < layer->object_count; i++) {
        const TiledObject *object = &layer->objects[i];
        fuzz_require(object->bounds.left <= object->bounds.right);
        fuzz_require((object->shape == TILED_TILE) == (tiled_tileset_of(map, object->gid) != NULL));
    }
}

static void check_collision(const TiledMap *map)
{
    Boxes boxes = collision_read(&(PaintSettings){.tile_size = 2 * UNIT}, map);
    ARRAY_EACH (const Box, box, boxes)
        fuzz_require(box->min.x < box->max.x && box->min.y < box->max.y && box->min.z < box->max.z);
    ARRAY_FREE(boxes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    const char *parent = getenv("TMPDIR");
    char *root = mkdtemp(arena_format(&arena, "%s/springberry-XXXXXX", parent ? parent : "/tmp"));
    fuzz_require(root != NULL);
    write_files(root, data, size, &arena);
    Diagnostics diagnostics = {0};
    TiledReader *reader = tiled_reader_new(root, &diagnostics);
    const TiledMap *map = tiled_read_map(reader, arena_format(&arena, "%s/map", root));
    for (size_t i = 0; i < COUNT_OF(FILES); i++)
        unlink(arena_format(&arena, "%s/%s", root, FILES[i]));
    rmdir(root);

    fuzz_require(map || diagnostics.errors > 0);
    for (size_t i = 0; map && i < map->layer_count; i++)
        check_layer(map, &map->layers[i]);
    for (size_t i = 0; map && i < map->tileset_count; i++)
        fuzz_require(stays_within(map->tilesets[i].tileset->image));
    if (map)
        check_collision(map);
    tiled_reader_free(reader);
    diagnostics_free(&diagnostics);
    arena_free(&arena);
    return 0;
}
