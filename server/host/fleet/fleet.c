#include "server/host/fleet/fleet.h"

#include <sodium.h>
#include <string.h>

#include "server/host/member.h"
#include "server/net/enet/knock.h"
#include "server/net/enet/link.h"
#include "server/net/web/fleet.h"

enum { RETRY_TICKS = FRAMES_PER_SECOND / 5 };

struct Fleet {
    Lease *lease;
    Link *enet, *web;
    const Log *log;
    LeaseState state; /* as of this tick */
    bool draining, ousted;
    ServerList heirs;
    Arena heirs_arena;
    FleetFigures figures;
    Arena arena; /* holds what the lease borrows */
};

int64_t fleet_choose_id(const char *database)
{
    if (!database_is_url(database))
        return NO_SERVER;
    uint64_t random;
    randombytes_buf(&random, sizeof random);
    return (int64_t)(random >> 1 | 1);
}

/* A server that alone is cut off from the database takes that for an outage, and would keep its
 * players waiting. So whoever removes it knocks with its id, which only the database tells. */
Fleet *fleet_join(const LeaseOptions *options, Link *enet, Link *web, const Log *log, Error *error)
{
    Fleet *fleet = NEW(Fleet);
    fleet->log = log;
    fleet->enet = enet;
    fleet->web = web;
    if (web)
        web_link_enter_fleet(web, options->self.addresses.url);
    enet_link_await_knock(enet, (uint64_t)options->self.id);
    LeaseOptions kept = *options;
    kept.removed = knock_at;
    ServerAddresses *own = &kept.self.addresses;
    own->address = arena_text(&fleet->arena, own->address);
    own->url = arena_text(&fleet->arena, own->url);
    kept.self.key = arena_text(&fleet->arena, kept.self.key);
    fleet->lease = lease_open(&kept, error);
    if (!fleet->lease) {
        fleet_leave(fleet);
        return NULL;
    }
    fleet->state = lease_poll(fleet->lease);
    log_write(log, LOG_INFO, "joined the fleet, which sends players here at %s%s%s", own->address,
              own->url ? " and " : "", own->url ? own->url : "");
    return fleet;
}

void fleet_leave(Fleet *fleet)
{
    if (!fleet)
        return;
    lease_close(fleet->lease);
    arena_free(&fleet->heirs_arena);
    arena_free(&fleet->arena);
    free(fleet);
}

/* Sessions spread over the heirs, and a party goes to the same one. */
static ServerAddresses heir_of(const Fleet *fleet, const char *session)
{
    uint8_t digest[crypto_generichash_BYTES_MIN];
    crypto_generichash(digest, sizeof digest, (const uint8_t *)session, strlen(session), NULL, 0);
    return fleet->heirs.items[(size_t)(digest[0] << 8 | digest[1]) % fleet->heirs.count];
}

static void send_on(Fleet *fleet, Connection *connection, ServerAddresses to)
{
    fleet->figures.redirects++;
    connection_redirect(connection, to.address, to.url);
}

static void send_member_on(Fleet *fleet, Member *member, ServerAddresses to, const char *why)
{
    send_on(fleet, member->connection, to);
    member_depart(member, why);
}

/* Whatever the gate still holds is never told. */
static void send_everyone_on(Fleet *fleet, Instance *instance, ServerAddresses to, const char *why)
{
    instance_unload(instance);
    order_queue_fail(instance, why);
    while (instance->waiting.count > 0)
        send_member_on(fleet, instance->waiting.items[0], to, why);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (instance->seats[seat])
            send_member_on(fleet, instance->seats[seat], to, why);
}

/* Those who have come since it was dropped wait for a new load. */
static void lose(Fleet *fleet, Instance *instance)
{
    if (!instance->session && !instance->stopping)
        return;
    if (instance->session || instance_count_seated(instance) > 0) {
        fleet->figures.losses++;
        log_about(fleet->log, LOG_WARNING, (LogSubject){.session = instance->name},
                  "is no longer this server's; what was not saved was never announced");
    }
    ServerAddresses to = fleet->heirs.count ? heir_of(fleet, instance->name) : (ServerAddresses){0};
    send_everyone_on(fleet, instance, to, "this server has lost the session");
}

bool fleet_tick(Fleet *fleet, bool draining, Instance *const *instances, size_t count)
{
    if (draining && !fleet->draining) {
        fleet->draining = true;
        lease_drain(fleet->lease);
    }
    LeaseState before = fleet->state;
    fleet->state = lease_poll(fleet->lease);
    if (fleet->state.surveys != before.surveys) {
        arena_reset(&fleet->heirs_arena);
        fleet->heirs = lease_heirs(fleet->lease, &fleet->heirs_arena);
        for (size_t i = 0; fleet->web && i < fleet->heirs.count; i++)
            web_link_meet(fleet->web, fleet->heirs.items[i].url);
    }
    bool was_ousted = fleet->ousted;
    fleet->ousted = (enet_link_take_knock(fleet->enet) || was_ousted) && !fleet->state.held;
    if (fleet->state.term != before.term || (fleet->ousted && !was_ousted)) {
        if (!was_ousted)
            log_write(
                fleet->log, LOG_WARNING,
                "the fleet gave this server up for dead; it will rejoin without its sessions");
        for (size_t i = 0; i < count; i++) {
            instances[i]->tenure.outdated = instances[i]->loading;
            lose(fleet, instances[i]);
        }
    }
    return fleet->state.held;
}

bool fleet_has_ousted(const Fleet *fleet)
{
    return fleet->ousted;
}

void fleet_problem(Fleet *fleet, Error *problem)
{
    Error cause;
    lease_problem(fleet->lease, &cause);
    error_set(problem, "cannot renew the lease on its sessions: %s", cause.message);
}

ServerList fleet_heirs(const Fleet *fleet)
{
    return fleet->heirs;
}

bool fleet_can_hand_over(const Fleet *fleet)
{
    return fleet->state.held && fleet->state.drain_told && fleet->heirs.count > 0;
}

bool fleet_turn_away(Fleet *fleet, Connection *connection, const char *session)
{
    if (fleet->heirs.count > 0)
        send_on(fleet, connection, heir_of(fleet, session));
    return fleet->heirs.count > 0;
}

/* Players wait for a session that is changing hands. The operator is told to try again. */
static void find_elsewhere(Fleet *fleet, Instance *instance, const StoreReply *reply)
{
    if (reply->elsewhere.address) {
        send_everyone_on(fleet, instance, reply->elsewhere, reply->problem);
        return;
    }
    order_queue_fail(instance, reply->problem);
    instance->tenure.wait_ticks = RETRY_TICKS;
    log_about(fleet->log, LOG_DEBUG, (LogSubject){.session = instance->name}, "not loaded yet: %s",
              reply->problem);
}

bool fleet_take_reply(Fleet *fleet, Instance *instance, const StoreReply *reply)
{
    instance->tenure.taken |= reply->taken;
    if (!instance->tenure.outdated && reply->type != STORE_ELSEWHERE && reply->type != STORE_LOST)
        return false;
    instance->tenure.outdated = false;
    instance_count_reply(instance);
    if (reply->type == STORE_ELSEWHERE)
        find_elsewhere(fleet, instance, reply);
    else if (reply->type == STORE_LOST)
        lose(fleet, instance);
    return true;
}

/* It counts as a write, so that players are sent on only once the session is free. */
static void release(Instance *instance)
{
    instance->tenure.taken = false;
    instance_unload(instance);
    store_release(instance->services->store, instance->name, instance);
    gate_begin_write(&instance->gate);
}

bool fleet_tend(Fleet *fleet, Instance *instance)
{
    if (instance->tenure.taken && !instance->loading && !instance->held &&
        (instance->stopping || instance_is_finished(instance)))
        release(instance);
    if (!instance->stopping || instance->stop_reason != REASON_SHUTDOWN ||
        gate_pending_writes(&instance->gate) > 0)
        return true;
    instance_deliver(instance);
    if (fleet->state.held && !fleet->state.drain_told)
        return false;
    if (fleet->heirs.count > 0)
        send_everyone_on(fleet, instance, heir_of(fleet, instance->name),
                         "the session was handed to another server");
    return true;
}

FleetFigures fleet_figures(const Fleet *fleet)
{
    FleetFigures figures = fleet->figures;
    figures.lease_held = fleet->state.held;
    figures.heirs = fleet->heirs.count;
    return figures;
}
