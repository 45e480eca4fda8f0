#include "server/host/host.h"

#include <sodium.h>
#include <string.h>

#include "protocol/wire/snapshot.h"
#include "server/host/access/door.h"
#include "server/host/access/pending.h"
#include "server/host/access/quota.h"
#include "server/host/author/tools.h"
#include "server/host/fleet/advertised.h"
#include "server/host/key_file.h"
#include "server/host/member.h"
#include "server/host/prefetch.h"
#include "server/host/web_content.h"
#include "server/net/enet/link.h"

/* A new instance sends its snapshots in the least busy phase, which evens out the ticks. */
static Instance *add_instance(Host *host, const char *name)
{
    unsigned phase = 0;
    for (unsigned other = 1; other < FRAMES_PER_SNAPSHOT; other++)
        if (host->instances_in_phase[other] < host->instances_in_phase[phase])
            phase = other;
    host->instances_in_phase[phase]++;

    Instance *instance = instance_create(&host->services, name, phase);
    ARRAY_PUSH(host->instances, instance);
    name_table_put(&host->instances_by_name, instance->name, instance);
    return instance;
}

Instance *host_instance(Host *host, const char *session)
{
    Instance *instance = name_table_get(&host->instances_by_name, session);
    return instance ? instance : add_instance(host, session);
}

static void remove_instance(Host *host, size_t index)
{
    Instance *instance = host->instances.items[index];
    ARRAY_REMOVE(host->instances, index);
    name_table_remove(&host->instances_by_name, instance->name);
    host->instances_in_phase[instance->phase]--;
    instance_free(instance);
}

static void on_join(void *context, Connection *connection, const JoinRequest *request)
{
    Host *host = context;
    if (host->state != HOST_SERVING || host->draining ||
        (host->fleet && fleet_has_ousted(host->fleet))) {
        if (!host->fleet || !fleet_turn_away(host->fleet, connection, request->session))
            connection_close(connection, REASON_SHUTDOWN, SHUTDOWN_TEXT);
        return;
    }
    if (!budget_admits(host, request->session, request->player)) {
        connection_close(connection, REASON_SERVER_FULL,
                         "the server has no memory for more players just now");
        return;
    }
    member_arrive(host_instance(host, request->session), connection, request);
}

static void on_request(void *context, void *member, const Request *request)
{
    const Host *host = context;
    if (!author_take_request(member, request) &&
        !door_take_request(&host->instances_by_name, member, request))
        member_request(member, request);
}

static void on_lost(void *context, void *member, const char *why)
{
    (void)context;
    member_depart(member, why);
}

static bool open_links(Host *host, const HostOptions *options, Error *error)
{
    host->enet = enet_link_open(options->listen, options->max_players,
                                options->access.max_per_address, options->log, error);
    if (!host->enet)
        return false;
    transport_add_link(host->transport, host->enet);
    if (!options->web.listen)
        return true;
    host->web =
        web_link_open(&options->web, web_content_of(&host->services.world, host_key(host)),
                      options->max_players, options->access.max_per_address, options->log, error);
    if (host->web)
        transport_add_link(host->transport, host->web);
    return host->web != NULL;
}

static bool join_fleet(Host *host, const HostOptions *options, int64_t id, Error *error)
{
    if (id == NO_SERVER)
        return true;
    Arena arena = {0};
    ServerAddresses own = advertised_addresses(
        (ServerAddresses){options->advertise_address, options->advertise_url}, host_address(host),
        host_web_address(host), options->web.certificate != NULL, &arena);
    KeyText key = key_text(host_key(host));
    const Access *access = host->services.access;
    LeaseOptions lease = {.database = options->database,
                          .self = {id, own, .key = key.text},
                          .wake = access->wake,
                          .context = access->wake_context};
    host->fleet = fleet_join(&lease, host->enet, host->web, options->log, error);
    arena_free(&arena);
    return host->fleet != NULL;
}

Host *host_open(const HostOptions *options, void (*wake)(void *context), void *context,
                Error *error)
{
    if (sodium_init() < 0) {
        error_set(error, "libsodium cannot start");
        return NULL;
    }
    Access *access = access_open(&options->access, error);
    if (!access)
        return NULL;
    access->shared = database_is_url(options->database);
    access->wake = wake;
    access->wake_context = context;
    Host *host = NEW(Host);
    host->services =
        (InstanceServices){.world = options->world, .access = access, .log = options->log};
    host->services.recorder = options->recorder;
    host->services.author_secret = options->author_secret;
    host->services.faults_public = options->watch && !options->author_secret;
    host->services.downloads = &host->downloads;
    TAILQ_INIT(&host->downloads);
    host->backups = options->backups;
    TransportOptions transport = {.max_players = options->max_players,
                                  .max_per_address = options->access.max_per_address,
                                  .join_deadline_s = options->access.join_deadline_s,
                                  .log = options->log,
                                  .allow_plain = options->allow_plain,
                                  .listener = {host, on_join, on_request, on_lost}};
    host->transport = transport_open(&transport, error);
    if (host->transport && open_links(host, options, error)) {
        StoreOptions store = {.path = options->database,
                              .ledger_days = options->ledger_days,
                              .server = fleet_choose_id(options->database),
                              .log = options->log,
                              .wake = wake,
                              .context = context};
        host->services.store = store_open(&store, error);
        if (host->services.store && key_file_install(options, host->transport, error) &&
            join_fleet(host, options, store.server, error)) {
            bans_add_all(&access->bans, store_first_bans(host->services.store));
            access->session_count = store_first_session_count(host->services.store);
            host->services.key = transport_key(host->transport);
            host->services.blueprints = blueprints_make(options->world);
            host->budget = budget_make(options);
            host_label_slots(host);
            return host;
        }
        if (host->services.store)
            store_close(host->services.store, &(Error){0});
    }
    transport_close(host->transport);
    access_close(access);
    free(host);
    return NULL;
}

static void dismiss_everyone(Host *host)
{
    for (size_t i = 0; i < host->instances.count; i++)
        instance_close(host->instances.items[i], REASON_SHUTDOWN, SHUTDOWN_TEXT);
    transport_dismiss_all(host->transport, REASON_SHUTDOWN, SHUTDOWN_TEXT);
}

bool host_close(Host *host, Error *error)
{
    dismiss_everyone(host);
    transport_close(host->transport);
    bool saved = store_close(host->services.store, error);
    fleet_leave(host->fleet);
    if (saved && host->final_save_rejected)
        saved = error_set(error, "the database rejected a session's last changes");
    while (host->instances.count > 0)
        remove_instance(host, host->instances.count - 1);
    pending_abandon(host);
    access_close(host->services.access);
    blueprints_free(host->services.blueprints);
    arena_free(&host->faults_arena);
    ARRAY_FREE(host->instances);
    name_table_free(&host->instances_by_name);
    free(host);
    return saved;
}

const char *host_address(const Host *host)
{
    return host->enet->address.text;
}

const PublicKey *host_key(const Host *host)
{
    return transport_key(host->transport);
}

const char *host_web_address(const Host *host)
{
    return host->web ? host->web->address.text : NULL;
}

int host_socket(const Host *host, size_t index)
{
    if (index == 0)
        return enet_link_socket(host->enet);
    return host->web ? web_link_socket(host->web) : -1;
}

/* Tells the log and the players if saving has begun to fail, or works again. */
static void update_storage(Host *host)
{
    const Log *log = host->services.log;
    bool failing = host->store_failing || host->services.lease_lapsed;
    const Error *problem = host->store_failing ? &host->store_problem : &host->lease_problem;
    host->services.storage_problem = *problem;
    if (failing == host->services.storage_failing)
        return;
    host->services.storage_failing = failing;
    if (failing) {
        log_write(log, LOG_ERROR, "cannot save, and will keep trying: %s", problem->message);
    } else {
        log_write(log, LOG_INFO, "saving works again");
    }
    for (size_t i = 0; i < host->instances.count; i++)
        instance_report_storage(host->instances.items[i]);
}

static void report_storage(Host *host, const StoreReply *reply)
{
    host->store_failing = reply->type == STORE_FAILING;
    if (host->store_failing)
        error_set(&host->store_problem, "%s", reply->problem);
    update_storage(host);
}

static void watch_lease(Host *host)
{
    bool draining = host->draining || host->state != HOST_SERVING;
    bool lapsed = !fleet_tick(host->fleet, draining, host->instances.items, host->instances.count);
    if (lapsed == host->services.lease_lapsed)
        return;
    host->services.lease_lapsed = lapsed;
    fleet_problem(host->fleet, &host->lease_problem);
    update_storage(host);
}

/* The session that an instance's name turns out to be another spelling of, or NULL. One that is
 * being created is not in the save yet, so it is looked for among the instances. */
static const char *proper_name(const Host *host, const Instance *instance, const StoreReply *loaded)
{
    if (loaded->spelling.name)
        return text_equal(loaded->spelling.name, instance->name) ? NULL : loaded->spelling.name;
    for (size_t i = 0; i < host->instances.count; i++) {
        const Instance *other = host->instances.items[i];
        if (other->session && text_equal(other->folded_name, instance->folded_name))
            return other->name;
    }
    return NULL;
}

static void pass_to_instance(Host *host, Instance *instance, const StoreReply *reply)
{
    if (host->fleet && fleet_take_reply(host->fleet, instance, reply))
        return;
    bool opens = reply->type == STORE_LOADED && !instance->stopping;
    const char *proper = opens ? proper_name(host, instance, reply) : NULL;
    if (!proper) {
        instance_take_reply(instance, reply);
        return;
    }
    instance->loading = false;
    order_queue_fail(instance, "there is no session of that name");
    members_redirect(instance, host_instance(host, proper));
}

static void take_replies(Host *host)
{
    StoreReply reply;
    while (store_poll(host->services.store, &reply)) {
        if (reply.owner == host && reply.type == STORE_REJECTED)
            log_write(host->services.log, LOG_ERROR, "cannot save the slots' names: %s",
                      reply.problem);
        if (reply.owner == host || pending_take_reply(host, &reply))
            continue;
        if ((reply.type == STORE_REJECTED || reply.type == STORE_LOST) &&
            host->state != HOST_SERVING)
            host->final_save_rejected = true;
        if (reply.owner)
            pass_to_instance(host, reply.owner, &reply);
        else
            report_storage(host, &reply);
    }
}

static bool has_operations(const Host *host)
{
    return host->services.access->operations.count > 0;
}

static void continue_stopping(Host *host, uint64_t now_ms)
{
    bool overdue = now_ms >= host->deadline_ms;
    if (host->state == HOST_SAVING &&
        ((host->instances.count == 0 && !has_operations(host)) || overdue)) {
        if (host->instances.count > 0)
            log_write(host->services.log, LOG_WARNING, "sessions still unsaved after %d s: %zu",
                      STOP_SAVE_MS / 1000, host->instances.count);
        dismiss_everyone(host);
        host->state = HOST_PARTING;
        host->deadline_ms = now_ms + STOP_GOODBYE_MS;
    } else if (host->state == HOST_PARTING && (transport_is_idle(host->transport) || overdue)) {
        host->state = HOST_STOPPED;
    }
}

size_t host_introduction_allowance(const Host *host)
{
    enum { BYTES_PER_TICK = 256 * 1024 };
    return transport_is_congested(host->transport) ? 0 : BYTES_PER_TICK;
}

/* Steps an instance, and takes what it tells a newcomer out of `allowance`. Once that is spent, the
 * next tick goes on seating from the next instance. */
static void step_instance(Host *host, size_t index, size_t *allowance)
{
    Instance *instance = host->instances.items[index];
    bool seating = instance->waiting.count > 0 && *allowance > 0 && index >= host->next_to_seat;
    if (seating)
        members_seat_next(instance);
    size_t before = instance_told(instance);
    instance_step(instance);
    if (seating) {
        size_t told = instance_told(instance) - before;
        *allowance -= told < *allowance ? told : *allowance;
        host->next_to_seat = index + 1;
    }
}

/* Each instance does all of its tick at once, while it is in the cache. */
static void tick_instances(Host *host)
{
    host->phase = (host->phase + 1) % FRAMES_PER_SNAPSHOT;
    size_t allowance = host_introduction_allowance(host);
    for (size_t i = 0; i < host->instances.count;) {
        Instance *instance = host->instances.items[i];
        prefetch_instances_after(host, i);
        bool snapshots_due = instance->phase == host->phase;
        if (!instance_put_off_step(instance, snapshots_due))
            step_instance(host, i, &allowance);
        if (!host->fleet || fleet_tend(host->fleet, instance))
            instance_release(instance);
        if (snapshots_due)
            instance_send_snapshots(instance);
        if (instance_is_finished(instance) && !instance->tenure.taken)
            remove_instance(host, i);
        else
            i++;
    }
    if (allowance > 0)
        host->next_to_seat = 0;
}

void host_tick(Host *host, uint64_t now_ms)
{
    host->services.access->now_ms = now_ms;
    transport_receive(host->transport, now_ms);
    take_replies(host);
    if (host->fleet)
        watch_lease(host);
    pending_advance(host);
    tick_instances(host);
    downloads_advance(&host->downloads);
    quota_watch(host->services.access, host->services.log);
    store_flush(host->services.store);
    continue_stopping(host, now_ms);
    transport_flush(host->transport);
}

bool host_is_idle(const Host *host)
{
    return host->state == HOST_SERVING && transport_is_idle(host->transport) &&
           !has_operations(host) && (!host->fleet || host->instances.count == 0);
}

void host_stop(Host *host, uint64_t now_ms)
{
    if (host->state != HOST_SERVING)
        return;
    host->state = HOST_SAVING;
    host->deadline_ms = now_ms + STOP_SAVE_MS;
    for (size_t i = 0; i < host->instances.count; i++)
        instance_stop(host->instances.items[i], REASON_SHUTDOWN, SHUTDOWN_TEXT);
}

bool host_has_stopped(const Host *host)
{
    return host->state == HOST_STOPPED;
}
