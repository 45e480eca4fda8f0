#include "server/host/prefetch.h"

#include "base/prefetch.h"

enum { DEPTHS = 7, USUAL_INPUTS = 4 };

static void load_members(const Instance *instance, int depth, bool sends)
{
    bool first = true; /* the others were mostly sent the same rows */
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const Member *member = instance->seats[seat];
        if (!member)
            continue;
        if (depth == 0)
            prefetch_bytes(member, offsetof(Member, name));
        else
            connection_prefetch_commands(member->connection, depth - 1);
        if (depth > 0 && sends)
            connection_prefetch_snapshot(member->connection, depth - 1, first);
        first = false;
    }
}

static void load_instance(const Host *host, const Instance *instance, int depth)
{
    if (depth == 0) {
        prefetch_bytes(instance, offsetof(Instance, name));
        return;
    }
    if (depth == 1)
        prefetch_bytes(instance->inputs.items, USUAL_INPUTS * sizeof(Input));
    bool sends = instance->phase == host->phase;
    if (depth <= (sends ? 4 : 3))
        load_members(instance, depth - 1, sends);
    if (instance->session && (sends || !instance->resting))
        session_prefetch(instance->session, depth - 1);
}

void prefetch_instances_after(const Host *host, size_t index)
{
    for (int depth = 0; depth < DEPTHS; depth++) {
        size_t ahead = index + (size_t)(DEPTHS - depth);
        if (ahead < host->instances.count)
            load_instance(host, host->instances.items[ahead], depth);
    }
}
