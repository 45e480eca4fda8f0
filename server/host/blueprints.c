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
static bool scout(const World *world, const MapDef *map, Blueprint *found, Arena *arena)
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
    *found = (Blueprint){
        .colliders = {map->terrain.colliders, map->terrain.count},
        .entities = {shape_copy(&ENTITY_SHAPE, placed.items, placed.count, arena), placed.count}};
    ARRAY_FREE(placed);
    session_free(session);
    return arrived;
}

/* False if a client would refuse it as too large. */
static bool pack(PackedBlueprint *blueprint, Arena *arena)
{
    Bytes plain = {0};
    message_encode(&plain, &BLUEPRINT_SHAPE, &blueprint->plain);
    uLongf size = compressBound(plain.count);
    uint8_t *deflated = memory_alloc(size, 1);
    bool fits = plain.count <= MAX_SERVER_MESSAGE &&
                compress(deflated, &size, plain.items, plain.count) == Z_OK &&
                size <= MAX_SERVER_MESSAGE / 2;
    if (fits) {
        size_t room = sodium_base64_encoded_len(size, sodium_base64_VARIANT_ORIGINAL);
        blueprint->data = sodium_bin2base64(arena_alloc(arena, room, 1), room, deflated, size,
                                            sodium_base64_VARIANT_ORIGINAL);
        blueprint->size = room - 1;
        uint8_t hash[BLUEPRINT_HASH_BYTES];
        crypto_generichash(hash, sizeof hash, (const uint8_t *)blueprint->data, blueprint->size,
                           NULL, 0);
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
        if (scout(world, map, &blueprint->plain, arena) && pack(blueprint, arena))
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

bool blueprints_read_join(const JoinRequest *join, HeldBlueprints *held)
{
    size_t prefix = strlen(HELD_BLUEPRINT_PREFIX);
    for (size_t i = join->features.count; i-- > 0;) {
        const char *name = join->features.items[i];
        if (name && strncmp(name, HELD_BLUEPRINT_PREFIX, prefix) == 0 &&
            blueprint_hash_is_valid(name + prefix))
            held_blueprints_use(held, name + prefix);
    }
    return (join_features(join) & JOIN_BLUEPRINTS) != 0;
}

const PackedBlueprint *blueprints_find(const Blueprints *blueprints, const World *world,
                                       const char *map)
{
    return world == blueprints->world ? name_table_get(&blueprints->by_map, map) : NULL;
}
