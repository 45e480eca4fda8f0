/* What a step reads of a session in which nothing happens but walking. */
#include "base/prefetch.h"

#include "server/sim/core/feature.h"
#include "server/sim/session.h"

enum {
    MOST_ENTITIES = 32, /* more would push each other out again */
    OWN_BYTES = 96,
    PART_HEAD_BYTES = 56,
};

static void load_map(const Map *map, int depth)
{
    if (depth == 0) {
        prefetch_bytes(map, sizeof *map);
        return;
    }
    size_t count = map->awake.count < MOST_ENTITIES ? map->awake.count : MOST_ENTITIES;
    if (depth == 1) {
        prefetch_bytes(map->parts, map->session->features->parts[OF_MAP].size);
        prefetch_bytes(map->exists.items, FIRST_PLACED_ID + MOST_ENTITIES * 2);
        prefetch_bytes((const void *)map->awake.items, count * sizeof(Entity *));
    }
    for (size_t i = 0; depth > 1 && i < count; i++) {
        const Entity *entity = map->awake.items[i];
        prefetch_bytes(depth == 2 ? entity : entity->own,
                       depth == 2 ? offsetof(Entity, removed_at) : OWN_BYTES);
    }
}

/* A feature with nothing to do finds that out at the head of its part. */
static void load_parts(const Player *player)
{
    EACH_FEATURE (feature, player->session, step_player)
        if (feature->parts[OF_PLAYER])
            prefetch_bytes(PART(player, OF_PLAYER, *feature), PART_HEAD_BYTES);
}

void session_prefetch(const Session *session, int depth)
{
    if (depth == 0) {
        prefetch_bytes(session, offsetof(Session, members));
        return;
    }
    for (SeatSet left = depth <= 2 ? session->seated : 0; left;) {
        const Player *player = take_player(session, &left);
        if (depth == 1)
            prefetch_bytes(player, offsetof(Player, scratch));
        else
            load_parts(player);
    }
    if (depth == 1) {
        prefetch_bytes(session->parts, session->features->parts[OF_SESSION].size);
        prefetch_bytes((const void *)session->maps.items, session->maps.count * sizeof(Map *));
    }
    for (size_t i = 0; depth > 1 && i < session->maps.count; i++)
        load_map(session->maps.items[i], depth - 2);
}
