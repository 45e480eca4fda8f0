#include "server/host/budget.h"

#include <inttypes.h>

#include "protocol/names/names.h"
#include "server/host/heap.h"
#include "server/host/state.h"

enum {
    INSTANCE_BYTES = 16 * 1024,            /* with its roster, gate and inputs */
    CONNECTION_BYTES = 24 * 1024,          /* with its past snapshots */
    RECORD_BYTES = 3 * sizeof(SaveRecord), /* kept, and copied twice to tell a newcomer */
    WARNING_INTERVAL_MS = 60 * 1000,
};

static MemoryCost cost_of(const World *world)
{
    MemoryCost cost;
    for (size_t players = 0; players <= MAX_SEATS; players++)
        cost.bytes[players] =
            INSTANCE_BYTES + players * CONNECTION_BYTES + session_memory_estimate(world, players);
    return cost;
}

static uint64_t in_mebibytes(uint64_t bytes)
{
    return (bytes + MEBIBYTE - 1) / MEBIBYTE;
}

/* The last third is for litter, slow clients, passwords and the second world of a reload. */
Budget budget_make(const HostOptions *options)
{
    Budget budget = {.limit = options->session_mib ? (uint64_t)options->session_mib * MEBIBYTE
                                                   : heap_bytes_left() / 3 * 2,
                     .cost = cost_of(options->world)};
    if (budget.cost.bytes[1] > budget.limit)
        log_write(options->log, LOG_WARNING,
                  "nobody can join: one player needs %" PRIu64 " MiB, more than --session-memory",
                  in_mebibytes(budget.cost.bytes[1]));
    return budget;
}

static uint64_t price(const MemoryCost *cost, size_t players)
{
    return cost->bytes[players < MAX_SEATS ? players : MAX_SEATS];
}

static size_t count_members(const Instance *instance)
{
    return (size_t)instance_count_seated(instance) + instance->waiting.count;
}

static uint64_t reserved_by(const Host *host, const MemoryCost *cost)
{
    uint64_t total = 0;
    ARRAY_EACH (Instance *const, instance, host->instances)
        total += price(cost, count_members(*instance)) + (*instance)->loaded_records * RECORD_BYTES;
    return total;
}

uint64_t budget_reserved(const Host *host)
{
    return reserved_by(host, &host->budget.cost);
}

static bool is_seated(const Instance *instance, const char *player)
{
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (instance->seats[seat] && names_match(instance->seats[seat]->name, player))
            return true;
    return false;
}

bool budget_admits(Host *host, const char *session, const char *player)
{
    Budget *budget = &host->budget;
    const Instance *instance = name_table_get(&host->instances_by_name, session);
    size_t members = instance ? count_members(instance) : 0;
    uint64_t more =
        price(&budget->cost, members + 1) - (instance ? price(&budget->cost, members) : 0);
    if (budget_reserved(host) + more <= budget->limit || (instance && is_seated(instance, player)))
        return true;
    uint64_t now_ms = host->services.access->now_ms;
    if (now_ms >= budget->next_warning_ms) {
        budget->next_warning_ms = now_ms + WARNING_INTERVAL_MS;
        log_write(host->services.log, LOG_WARNING,
                  "joins are refused: the %" PRIu64
                  " MiB of --session-memory are reserved; sessions loaded: %zu",
                  in_mebibytes(budget->limit), host->instances.count);
    }
    return false;
}

bool budget_change_world(Host *host, const World *world, Error *error)
{
    MemoryCost cost = cost_of(world);
    uint64_t needed = reserved_by(host, &cost);
    if (needed > host->budget.limit && needed > budget_reserved(host))
        return error_set(error,
                         "the loaded sessions would need %" PRIu64 " MiB in this world, and "
                         "--session-memory is %" PRIu64 "; reload when fewer are playing",
                         in_mebibytes(needed), in_mebibytes(host->budget.limit));
    host->budget.cost = cost;
    return true;
}
