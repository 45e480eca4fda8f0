#include "server/host/prefetch.h"

#include "base/prefetch.h"
#include "server/net/connection.h"
#include "server/sim/core/feature.h"

enum {
    DEPTHS = 7,
    MOST_ENTITIES = 32, /* more would push each other out again */
    OWN_BYTES = 96,
    VIEWS = 3, /* the old base, the new one and one on its way */
    ROW_BYTES = sizeof(RowCopy) + 12 * sizeof(EntityRow),
};

/* Each of these loads what is `depth` pointers away, and counts on all nearer being loaded. */
static void load_map(const Map *map, int depth)
{
    if (depth == 0) {
        prefetch_bytes(map, sizeof *map);
        return;
    }
    size_t count = map->awake.count < MOST_ENTITIES ? map->awake.count : MOST_ENTITIES;
    if (depth == 1) {
        prefetch_bytes(map->parts, map->session->features->parts[OF_MAP].size);
        prefetch_bytes((const void *)map->awake.items, count * sizeof(Entity *));
    }
    for (size_t i = 0; depth > 1 && i < count; i++) {
        const Entity *entity = map->awake.items[i];
        prefetch_bytes(depth == 2 ? entity : entity->own, depth == 2 ? sizeof *entity : OWN_BYTES);
    }
}

static void load_session(const Session *session, int depth)
{
    if (depth == 0) {
        prefetch_bytes(session, sizeof *session);
        return;
    }
    for (SeatSet left = depth <= 2 ? session->seated : 0; left;) {
        const Player *player = take_player(session, &left);
        prefetch_bytes(depth == 1 ? player : player->parts,
                       depth == 1 ? sizeof *player : session->features->parts[OF_PLAYER].size);
    }
    if (depth == 1)
        prefetch_bytes((const void *)session->maps.items, session->maps.count * sizeof(Map *));
    for (size_t i = 0; depth > 1 && i < session->maps.count; i++)
        load_map(session->maps.items[i], depth - 2);
}

static void load_member(const Member *member, int depth)
{
    if (depth <= 1) {
        prefetch_bytes(depth ? (const void *)member->connection : member,
                       depth ? CONNECTION_HOT_BYTES : sizeof *member);
        return;
    }
    const Replica *replica = &member->connection->replica;
    size_t count = replica->sent.count < VIEWS ? replica->sent.count : VIEWS;
    if (depth == 2)
        prefetch_bytes(replica->sent.items, count * sizeof(SentView));
    for (size_t i = 0; depth > 2 && i < count; i++)
        prefetch_bytes(replica->sent.items[i].rows, ROW_BYTES);
}

static void load_instance(const Host *host, const Instance *instance, int depth)
{
    if (depth == 0) {
        prefetch_bytes(instance, sizeof *instance);
        return;
    }
    if (depth == 1)
        prefetch_bytes(instance->inputs.items, 4 * sizeof(Input));
    int deepest = instance->phase == host->phase ? 4 : 2; /* only a snapshot reads the replica */
    for (int seat = 0; depth <= deepest && seat < MAX_SEATS; seat++)
        if (instance->seats[seat])
            load_member(instance->seats[seat], depth - 1);
    if (instance->session)
        load_session(instance->session, depth - 1);
}

void prefetch_instances_after(const Host *host, size_t index)
{
    for (int depth = 0; depth < DEPTHS; depth++) {
        size_t ahead = index + (size_t)(DEPTHS - depth);
        if (ahead < host->instances.count)
            load_instance(host, host->instances.items[ahead], depth);
    }
}
