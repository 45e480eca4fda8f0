#include "server/host/prefetch.h"

#include "server/net/connection.h"
#include "server/sim/core/feature.h"

enum {
    DEPTHS = 7,
    MOST_ENTITIES = 32, /* more would push each other out again */
    OWN_BYTES = 96,
    VIEWS = 3, /* the old base, the new one and the next free place */
    ROW_BYTES = sizeof(RowCopy) + 12 * sizeof(EntityRow),
};

/* Each of these loads what is `depth` pointers away, and counts on all nearer being loaded. */
static void load_map(const Map *map, int depth)
{
    if (depth == 0) {
        prefetch(map, sizeof *map);
        return;
    }
    size_t count = map->awake.count < MOST_ENTITIES ? map->awake.count : MOST_ENTITIES;
    if (depth == 1) {
        prefetch(map->parts, map->session->features->parts[OF_MAP].size);
        prefetch((const void *)map->awake.items, count * sizeof(Entity *));
    }
    for (size_t i = 0; depth > 1 && i < count; i++) {
        const Entity *entity = map->awake.items[i];
        prefetch(depth == 2 ? entity : entity->own, depth == 2 ? sizeof *entity : OWN_BYTES);
    }
}

static void load_session(const Session *session, int depth)
{
    if (depth == 0) {
        prefetch(session, sizeof *session);
        return;
    }
    for (SeatSet left = depth <= 2 ? session->seated : 0; left;) {
        const Player *player = take_player(session, &left);
        prefetch(depth == 1 ? player : player->parts,
                 depth == 1 ? sizeof *player : session->features->parts[OF_PLAYER].size);
    }
    if (depth == 1)
        prefetch((const void *)session->maps.items, session->maps.count * sizeof(Map *));
    for (size_t i = 0; depth > 1 && i < session->maps.count; i++)
        load_map(session->maps.items[i], depth - 2);
}

static void load_member(const Member *member, int depth, bool sends_snapshot)
{
    if (depth <= 1) {
        prefetch(depth ? (const void *)member->connection : member,
                 depth ? offsetof(Connection, replica.sent) : sizeof *member);
        return;
    }
    const Replica *replica = &member->connection->replica;
    for (size_t i = 0; sends_snapshot && i <= replica->count && i < VIEWS; i++) {
        const SentView *sent = &replica->sent[(replica->oldest + i) % SNAPSHOT_HISTORY];
        if (depth == 2)
            prefetch(sent, sizeof *sent);
        else if (i < replica->count)
            prefetch(sent->rows, ROW_BYTES);
    }
}

static void load_instance(const Host *host, const Instance *instance, int depth)
{
    if (depth == 0) {
        prefetch(instance, sizeof *instance);
        return;
    }
    if (depth == 1)
        prefetch(instance->inputs.items, 4 * sizeof(Input));
    for (int seat = 0; depth <= 4 && seat < MAX_SEATS; seat++)
        if (instance->seats[seat])
            load_member(instance->seats[seat], depth - 1, instance->phase == host->phase);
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
