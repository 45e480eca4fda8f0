#include "server/host/blueprints.h"

#include <sodium.h>
#include <string.h>
#include <zlib.h>

#include "base/name_table.h"
#include "protocol/wire/message.h"
#include "server/sim/session.h"

/* Colliders and entities together. A smaller map takes under about 50 kB to tell. */
enum { LEAST_THINGS = 512 };

struct Blueprints {
    const World *world;
    NameTable by_map;
    Arena arena;
};

/* What a player is told who starts a new game on that map. False if they are put elsewhere. */
static bool scout(const World *world, const MapDef *map, PlacedEntities *found, Arena *arena)
{
    SaveRecord saved = {RECORD_PLAYER, .player = {.name = "scout", .map = map->id, .inside = -1}};
    Session *session = session_create(world, (SaveRecords){&saved, 1}, 0, 0);
    Outcome outcome = session_step(session, &(Input){INPUT_JOIN, .name = saved.player.name}, 1);

    bool arrived = false;
    ARRAY(EntityInfo) placed = {0};
    int32_t last = FIRST_PLACED_ID - 1;
    ARRAY_EACH (const Announcement, told, outcome.announcements) {
        if (told->event.type == EVENT_MAP)
            arrived = text_equal(told->event.map.id, map->id);
        if (!arrived || told->event.type != EVENT_ENTITIES)
            continue;
        ARRAY_EACH (const EntityInfo, entity, told->event.entities) {
            if (entity->id > last && (size_t)(entity->id - FIRST_PLACED_ID) < map->entities.count) {
                ARRAY_PUSH(placed, *entity);
                last = entity->id;
            }
        }
    }
    *found = (PlacedEntities){shape_copy(&ENTITY_SHAPE, placed.items, placed.count, arena),
                              placed.count};
    ARRAY_FREE(placed);
    session_free(session);
    return arrived;
}

/* The different values of one shape, in the order of their coming. */
typedef struct Patterns {
    const Shape *shape;
    char *values; /* with room for all that may come */
    NameTable by_json;
} Patterns;

static int32_t pattern_index(Patterns *patterns, const void *value, Arena *arena)
{
    size_t size = patterns->shape->size;
    TextBuffer json = {0};
    shape_append_json(&json, patterns->shape, value);
    char *known = name_table_get(&patterns->by_json, text_of(&json));
    if (!known) {
        known = memcpy(patterns->values + patterns->by_json.count * size, value, size);
        name_table_put(&patterns->by_json, arena_text(arena, text_of(&json)), known);
    }
    ARRAY_FREE(json);
    return (int32_t)((size_t)(known - patterns->values) / size);
}

static void draw_colliders(Blueprint *blueprint, const Terrain *terrain, Arena *arena)
{
    Collider *values = ARENA_ARRAY(arena, Collider, terrain->count);
    Patterns patterns = {.shape = &COLLIDER_SHAPE, .values = (char *)values};
    int32_t *rows = ARENA_ARRAY(arena, int32_t, terrain->count * COLLIDER_ROW);
    for (size_t i = 0; i < terrain->count; i++) {
        Collider pattern = terrain->colliders[i];
        Box box = pattern.box;
        pattern.box = (Box){0};
        int32_t index = pattern_index(&patterns, &pattern, arena);
        int32_t row[] = {index, box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
        memcpy(rows + i * COLLIDER_ROW, row, sizeof row);
    }
    blueprint->collider_patterns.items = values;
    blueprint->collider_patterns.count = patterns.by_json.count;
    blueprint->colliders.items = rows;
    blueprint->colliders.count = terrain->count * COLLIDER_ROW;
    name_table_free(&patterns.by_json);
}

static void draw_entities(Blueprint *blueprint, PlacedEntities placed, Arena *arena)
{
    EntityInfo *values = ARENA_ARRAY(arena, EntityInfo, placed.count);
    Patterns patterns = {.shape = &ENTITY_SHAPE, .values = (char *)values};
    int32_t *rows = ARENA_ARRAY(arena, int32_t, placed.count * ENTITY_ROW);
    for (size_t i = 0; i < placed.count; i++) {
        EntityInfo pattern = placed.items[i];
        Vec3 at = pattern.position;
        pattern.id = 0;
        pattern.position = (Vec3){0};
        int32_t index = pattern_index(&patterns, &pattern, arena);
        int32_t row[] = {index, placed.items[i].id, at.x, at.y, at.z};
        memcpy(rows + i * ENTITY_ROW, row, sizeof row);
    }
    blueprint->entity_patterns.items = values;
    blueprint->entity_patterns.count = patterns.by_json.count;
    blueprint->entities.items = rows;
    blueprint->entities.count = placed.count * ENTITY_ROW;
    name_table_free(&patterns.by_json);
}

/* False if a client would refuse it. */
static bool encode(Bytes *out, const Terrain *terrain, PlacedEntities placed)
{
    Arena arena = {0};
    Blueprint blueprint;
    draw_colliders(&blueprint, terrain, &arena);
    draw_entities(&blueprint, placed, &arena);
    blueprint_to_wire(&blueprint);
    message_encode(out, &BLUEPRINT_SHAPE, &blueprint);
    bool sound = out->count <= MAX_SERVER_MESSAGE && blueprint_from_wire(&blueprint, &(Error){0});
    arena_free(&arena);
    return sound;
}

/* Likewise. */
static bool pack(PackedBlueprint *blueprint, const Terrain *terrain, Arena *arena)
{
    Bytes plain = {0};
    bool sound = encode(&plain, terrain, blueprint->placed);
    uLongf size = compressBound(plain.count);
    uint8_t *deflated = memory_alloc(size, 1);
    bool fits = sound && compress(deflated, &size, plain.items, plain.count) == Z_OK &&
                size <= MAX_SERVER_MESSAGE / 2;
    if (fits) {
        size_t room = sodium_base64_encoded_len(size, sodium_base64_VARIANT_ORIGINAL);
        blueprint->data = sodium_bin2base64(arena_alloc(arena, room, 1), room, deflated, size,
                                            sodium_base64_VARIANT_ORIGINAL);
        uint8_t hash[BLUEPRINT_HASH_BYTES];
        crypto_generichash(hash, sizeof hash, (const uint8_t *)blueprint->data, room - 1, NULL, 0);
        sodium_bin2hex(blueprint->hash.text, sizeof blueprint->hash.text, hash, sizeof hash);
    }
    free(deflated);
    ARRAY_FREE(plain);
    return fits;
}

Blueprints *blueprints_make(const World *world)
{
    Blueprints *blueprints = NEW(Blueprints);
    blueprints->world = world;
    Arena *arena = &blueprints->arena;
    ARRAY_EACH (const MapDef, map, world->maps) {
        if (map->terrain.count + map->entities.count < LEAST_THINGS)
            continue;
        PackedBlueprint *blueprint = ARENA_NEW(arena, PackedBlueprint);
        if (scout(world, map, &blueprint->placed, arena) && pack(blueprint, &map->terrain, arena))
            name_table_put(&blueprints->by_map, map->id, blueprint);
    }
    return blueprints;
}

void blueprints_free(Blueprints *blueprints)
{
    if (!blueprints)
        return;
    name_table_free(&blueprints->by_map);
    arena_free(&blueprints->arena);
    free(blueprints);
}

void blueprints_read_join(const JoinRequest *join, HeldBlueprints *held)
{
    size_t prefix = strlen(HELD_BLUEPRINT_PREFIX);
    for (size_t i = join->features.count; i-- > 0;) {
        const char *name = join->features.items[i];
        if (name && strncmp(name, HELD_BLUEPRINT_PREFIX, prefix) == 0 &&
            blueprint_hash_is_valid(name + prefix))
            held_blueprints_use(held, name + prefix);
    }
}

const PackedBlueprint *blueprints_find(const Blueprints *blueprints, const World *world,
                                       const char *map)
{
    return world == blueprints->world ? name_table_get(&blueprints->by_map, map) : NULL;
}
