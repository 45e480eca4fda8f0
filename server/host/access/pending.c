#include "server/host/access/pending.h"

#include <sodium.h>
#include <time.h>

#include "server/host/access/enforcement.h"
#include "server/host/member.h"
#include "server/host/state.h"
#include "server/host/telling.h"

void pending_add(Host *host, const AccessChange *change, const char *password, int dismissed,
                 AccessDone done)
{
    Operation *operation = access_enqueue(host->services.access, done);
    operation->change.type = change->type;
    operation->dismissed = dismissed;
    const Ban *subject = shape_copy(&BAN_SHAPE, &change->subject, 1, &operation->arena);
    operation->change.subject = *subject;
    snprintf(operation->password.text, sizeof(Password), "%s", password ? password : "");
}

void pending_list_bans(Host *host, AccessDone done)
{
    access_enqueue(host->services.access, done)->reads = true;
}

void pending_look_up(Host *host, const char *session, AccessDone done)
{
    Operation *operation = access_enqueue(host->services.access, done);
    operation->reads = true;
    operation->wanted = arena_text(&operation->arena, session);
}

void pending_amend(Host *host, const Amendment *amendment, AccessDone done)
{
    access_enqueue(host->services.access, done)->amendment = amendment;
}

static void finish(Access *access, size_t index, const char *problem)
{
    Operation *operation = access->operations.items[index];
    ARRAY_REMOVE(access->operations, index);
    AccessResult result = {.problem = problem, .dismissed = operation->dismissed};
    if (operation->reads && operation->reply) {
        result.bans = &access->bans;
        result.session = operation->reply->spelling;
        result.players = operation->reply->players;
        result.former_names = operation->reply->session.former_names;
        result.elsewhere = operation->reply->elsewhere.address;
    }
    operation->done.call(operation->done.context, &result);
    hasher_drop(access->hasher, operation->job);
    sodium_memzero(&operation->password, sizeof(Password));
    arena_free(&operation->arena);
    free(operation);
}

static void on_reread(void *context, const AccessResult *result)
{
    (void)result;
    Access *access = context;
    access->rereading = false;
}

/* A server without sessions reads nothing. Its first join makes this due, ahead of the load. */
static void reread_bans_if_due(Host *host)
{
    Access *access = host->services.access;
    if (!access->shared || access->rereading || access->now_ms < access->next_read_ms ||
        host->instances.count == 0 || host->state != HOST_SERVING || host->services.storage_failing)
        return;
    access->rereading = true;
    access->next_read_ms = access->now_ms + REREAD_BANS_MS;
    pending_list_bans(host, (AccessDone){on_reread, access});
}

void pending_advance(Host *host)
{
    Access *access = host->services.access;
    reread_bans_if_due(host);
    for (size_t i = 0; i < access->operations.count; i++) {
        Operation *operation = access->operations.items[i];
        if (operation->stored)
            continue;
        if (*operation->password.text) {
            HashResult result;
            if (!operation->job)
                operation->job = hasher_start(access->hasher, operation->password.text, NULL);
            if (!operation->job || !hasher_poll(access->hasher, operation->job, &result))
                return;
            if (result.outcome == HASH_NO_MEMORY) {
                finish(access, i, "there is too little memory to hash the password");
                return;
            }
            operation->change.password_hash = arena_text(&operation->arena, result.hash.text);
        }
        if (operation->amendment)
            store_amend(host->services.store, operation->amendment, operation);
        else if (operation->wanted)
            store_look_up(host->services.store, operation->wanted, operation);
        else if (operation->reads)
            store_load_bans(host->services.store, operation);
        else
            store_change_access(host->services.store, &operation->change, operation);
        operation->stored = true;
    }
}

/* An instance that is still loading reads the change from the disk, since the store keeps order. */
static void update_instance(Host *host, Operation *operation)
{
    const AccessChange *change = &operation->change;
    Instance *instance = name_table_get(&host->instances_by_name, change->subject.session);
    if (!instance || !instance->session)
        return;
    if (change->type == ACCESS_RESET_LOGIN) {
        operation->dismissed += members_expel(instance, &change->subject, REASON_KICKED,
                                              "the operator reset this login");
        roster_remove(&instance->roster, change->subject.player);
    } else {
        instance->roster.saved = true;
        verifier_set(&instance->roster.verifier, change->password_hash);
    }
    instance_tell_access(instance, ALL_SEATS);
}

static const char *explain_absence(const Bans *bans, const Ban *subject, Arena *arena)
{
    const char *kind = subject->mute ? "mute" : "ban";
    HeldBan held = ban_prepare(subject);
    Visitor visitor = {.address.ip = held.network.ip};
    const Ban *range =
        held.has_network ? bans_find(bans, &visitor, subject->mute, time(NULL)) : NULL;
    return range ? arena_format(arena, "there is no such %s, but there is one of %s", kind,
                                range->address)
                 : arena_format(arena, "there is no such %s", kind);
}

/* Returns the problem, or NULL. Bans came into force when they were asked for. */
static const char *conclude(Host *host, Operation *operation, bool applied)
{
    AccessChangeType type = operation->change.type;
    const Ban *subject = &operation->change.subject;
    if (type == ACCESS_UNBAN && !applied)
        return explain_absence(&host->services.access->bans, subject, &operation->arena);
    if (type == ACCESS_UNBAN)
        ban_log(host->services.log, subject, true);
    if (type == ACCESS_BAN || type == ACCESS_UNBAN)
        return NULL;
    if (!applied && type == ACCESS_RESET_LOGIN)
        return arena_format(&operation->arena, "nobody has claimed the name %s",
                            text_quote(subject->player).text);
    if (!applied && type == ACCESS_CREATE_SESSION)
        return "it already exists";
    if (!applied)
        return "there is no session of that name";

    update_instance(host, operation);
    const Log *log = host->services.log;
    if (type == ACCESS_CREATE_SESSION)
        host->services.access->session_count++;
    if (type == ACCESS_RESET_LOGIN)
        log_with(log, LOG_INFO, (LogSubject){subject->session, .player = subject->player},
                 "session %s: the login of %s was reset", text_quote(subject->session).text,
                 text_quote(subject->player).text);
    else
        log_about(log, LOG_INFO, (LogSubject){.session = subject->session}, "%s %s password",
                  type == ACCESS_CREATE_SESSION ? "created with" : "now has",
                  operation->change.password_hash ? "a new" : "no");
    return NULL;
}

bool pending_take_reply(Host *host, const StoreReply *reply)
{
    Access *access = host->services.access;
    for (size_t i = 0; i < access->operations.count; i++) {
        Operation *operation = access->operations.items[i];
        if (operation != reply->owner)
            continue;
        operation->reply = reply;
        if (reply->type == STORE_LOADED && !operation->wanted)
            enforce_saved_bans(access, host->instances.items, host->instances.count, reply->bans);
        bool changed = reply->type == STORE_COMMITTED && !operation->amendment;
        finish(access, i, changed ? conclude(host, operation, reply->applied) : reply->problem);
        return true;
    }
    return false;
}

void pending_abandon(Host *host)
{
    Access *access = host->services.access;
    while (access->operations.count > 0)
        finish(access, 0,
               access->operations.items[0]->reads
                   ? SHUTDOWN_TEXT
                   : "the server stopped before it knew the change to be saved");
}
