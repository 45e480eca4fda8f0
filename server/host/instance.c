#include "server/host/instance.h"

#include <sodium.h>

#include "server/host/access/chat.h"
#include "server/host/member.h"
#include "server/host/partners.h"
#include "server/host/telling.h"

Instance *instance_create(const InstanceServices *services, const char *name, unsigned phase)
{
    Instance *instance = NEW(Instance);
    instance->services = services;
    instance->name = memory_copy_text(name);
    instance->folded_name = name_fold(name);
    instance->phase = phase;
    return instance;
}

static void clear_inputs(Instance *instance)
{
    instance->inputs.count = 0;
    instance->leave_queued = false;
    arena_reset(&instance->input_data);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (instance->seats[seat])
            instance->seats[seat]->queued_requests = 0;
}

static void free_session(Instance *instance)
{
    recording_finish(instance->recording);
    instance->recording = NULL;
    session_free(instance->session);
    instance->session = NULL;
}

static void log_warning(Instance *instance, const char *warning)
{
    if (instance->unstepped) {
        if (name_table_get(&instance->save_warnings, warning))
            return;
        name_table_put(&instance->save_warnings,
                       arena_text(&instance->save_warnings_arena, warning), instance);
    }
    log_about(instance->services->log, LOG_WARNING, (LogSubject){.session = instance->name}, "%s",
              warning);
}

void instance_unload(Instance *instance)
{
    if (!instance->session)
        return;
    free_session(instance);
    instance->paused = false;
    roster_free(&instance->roster);
    clear_inputs(instance);
    log_about(instance->services->log, LOG_DEBUG, (LogSubject){.session = instance->name},
              "unloaded");
}

void instance_free(Instance *instance)
{
    instance_unload(instance);
    name_table_free(&instance->save_warnings);
    arena_free(&instance->save_warnings_arena);
    gate_free(&instance->gate);
    ARRAY_FREE(instance->waiting);
    ARRAY_FREE(instance->inputs);
    ARRAY_FREE(instance->orders);
    arena_free(&instance->input_data);
    free(instance->name);
    free(instance->folded_name);
    free(instance);
}

int instance_count_seated(const Instance *instance)
{
    int seated = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        seated += instance->seats[seat] != NULL;
    return seated;
}

size_t instance_told(const Instance *instance)
{
    return instance->gate.bytes.count + instance->spared;
}

bool instance_awaits_store(const Instance *instance)
{
    return instance->loading || gate_pending_writes(&instance->gate) > 0;
}

bool instance_is_finished(const Instance *instance)
{
    return instance_count_seated(instance) == 0 && instance->waiting.count == 0 &&
           !instance->leave_queued && instance->orders.count == 0 && !instance->held &&
           !instance_awaits_store(instance);
}

Member *instance_player(const Instance *instance, int seat)
{
    Member *member = instance->seats[seat];
    return member && member->state == MEMBER_PLAYING ? member : NULL;
}

int instance_count_players(const Instance *instance)
{
    int count = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        count += instance_player(instance, seat) != NULL;
    return count;
}

/* A pause discards commands, so that nobody runs a stale walk when it ends. */
static void take_commands(Instance *instance)
{
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Member *player = instance_player(instance, seat);
        if (!player)
            continue;
        Command commands[MAX_COMMANDS_PER_TICK];
        size_t count = connection_take_commands(player->connection, commands);
        for (size_t i = 0; i < count && !instance->paused; i++)
            ARRAY_PUSH(instance->inputs,
                       (Input){.type = INPUT_COMMAND, .seat = seat, .command = commands[i]});
    }
}

/* The write begins before the event is held, so nobody hears a line that the log lacks. */
static void log_chat(Instance *instance, const Event *event)
{
    AccessChange change;
    if (!chat_is_logged(instance->services->access, instance->name, event, &change))
        return;
    store_change_access(instance->services->store, &change, instance);
    gate_begin_write(&instance->gate);
}

/* The one place where a session changes, and so all that a recording needs to see. */
static Outcome advance(Instance *instance)
{
    Outcome outcome =
        session_step(instance->session, instance->inputs.items, instance->inputs.count);
    recording_step(instance->recording, instance->inputs.items, instance->inputs.count, &outcome);
    if (outcome.changes.records.count > 0 || outcome.changes.ledger.count > 0) {
        store_commit(instance->services->store, instance->name, &outcome.changes, instance);
        gate_begin_write(&instance->gate);
    }
    members_welcome(instance);
    for (size_t i = 0; i < outcome.announcements.count;) {
        const Announcement *told = &outcome.announcements.items[i];
        if (told->event.type == EVENT_MAP) {
            i += instance_tell_map(instance, told, outcome.announcements.count - i);
            continue;
        }
        log_chat(instance, &told->event);
        instance_tell(instance, told->audience, &told->event);
        i++;
    }
    for (size_t i = 0; i < outcome.warnings.count; i++)
        log_warning(instance, outcome.warnings.items[i]);
    instance->unstepped = false;
    clear_inputs(instance);
    return outcome;
}

static bool is_resting(const Instance *instance)
{
    if (!instance->session || instance->inputs.count > 0 || instance->waiting.count > 0 ||
        instance->orders.count > 0)
        return false;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (instance->seats[seat] && !connection_is_at_rest(instance->seats[seat]->connection))
            return false;
    return true;
}

bool instance_put_off_step(Instance *instance, bool snapshots_due)
{
    instance->resting = is_resting(instance);
    bool put_off = instance->resting && !snapshots_due;
    instance->steps_owed += put_off;
    return put_off;
}

static void step(Instance *instance)
{
    members_await_welcome(instance);
    if (instance->session) {
        take_commands(instance);
        bool ordered =
            instance->orders.count > 0 && !instance->paused && order_queue_submit(instance);
        if (ordered || instance->leave_queued ||
            (!instance->paused && instance_count_seated(instance) > 0)) {
            Outcome outcome = advance(instance);
            if (ordered)
                order_queue_judge(instance, &outcome);
            partners_report(instance);
        }
    } else if (instance->tenure.wait_ticks > 0) {
        instance->tenure.wait_ticks--;
    } else if (instance->waiting.count + instance->orders.count > 0 && !instance->stopping &&
               !instance_awaits_store(instance)) {
        store_load(instance->services->store, instance->name, instance);
        instance->loading = true;
    }
}

/* An input that ends a rest goes first, since it was queued for the next step whichever that is. */
void instance_step(Instance *instance)
{
    for (step(instance); instance->steps_owed > 0; instance->steps_owed--)
        step(instance);
}

/* The one place where a session is made. */
static void create_session(Instance *instance, SaveRecords save, int64_t frame)
{
    instance->world = instance->services->world;
    instance->loaded_records = save.count;
    instance->unstepped = true;
    uint64_t seed;
    randombytes_buf(&seed, sizeof seed);
    instance->session = session_create(instance->world, save, frame, seed);
    RecordingHeader start = {
        .session = instance->name, .frame = frame, .seed = (int64_t)seed, .save = save};
    instance->recording = recording_start(instance->services->recorder, instance->session, start);
}

static void start_session(Instance *instance, const StoreReply *reply)
{
    const SavedSession *saved = &reply->session;
    create_session(instance, saved->records, saved->frame);
    roster_load(&instance->roster, saved, reply->players);
    Access *access = instance->services->access;
    if (access->session_count < saved->others)
        access->session_count = saved->others;
    log_about(instance->services->log, LOG_DEBUG, (LogSubject){.session = instance->name}, "%s",
              saved->exists ? "loaded" : "new");
}

/* The last step of the old session. Gives the orders that seat its players in the new one. */
static size_t adjourn(Instance *instance, Order resumes[MAX_SEATS])
{
    static const Order ADJOURN = {.type = ORDER_ADJOURN};
    ARRAY_PUSH(instance->inputs, (Input){.type = INPUT_ADMIN, .order = &ADJOURN});
    advance(instance);
    size_t count = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (!instance->seats[seat])
            continue;
        SelfState self = session_view(instance->session, seat).self;
        resumes[count++] = (Order){ORDER_RESUME, instance->seats[seat]->name,
                                   .resume = {seat, self.visit, self.body.locks & LOCK_PAUSE}};
    }
    return count;
}

void instance_change_world(Instance *instance)
{
    /* A step could save a session that nobody has been allowed to create, without its password. */
    if (!instance->roster.saved) {
        free_session(instance);
        create_session(instance, (SaveRecords){0}, 0);
        return;
    }
    Order resumes[MAX_SEATS];
    size_t count = adjourn(instance, resumes);
    Arena arena = {0};
    SaveRecords save = session_save(instance->session, &arena);
    int64_t frame = session_frame(instance->session);
    const World *old = instance->world;
    free_session(instance);
    create_session(instance, save, frame);
    art_announce_change(instance, &old->art);
    arena_free(&arena);

    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(instance->inputs, (Input){.type = INPUT_ADMIN, .order = &resumes[i]});
    advance(instance);
    instance_notify(instance, "reloaded", "The world has been updated.");
}

void instance_count_reply(Instance *instance)
{
    /* Before this reply can fail those that earlier ones have saved. */
    order_queue_release(instance);
    if (instance->loading)
        instance->loading = false;
    else
        gate_end_write(&instance->gate);
}

void instance_take_reply(Instance *instance, const StoreReply *reply)
{
    const Log *log = instance->services->log;
    instance_count_reply(instance);
    if (reply->type == STORE_LOADED) {
        access_merge_bans(instance->services->access, reply->bans);
        if (!instance->stopping) /* or this tick would seat those who are about to be sent away */
            start_session(instance, reply);
    } else if (reply->type == STORE_LOAD_FAILED) {
        log_about(log, LOG_ERROR, (LogSubject){.session = instance->name}, "cannot be loaded: %s",
                  reply->problem);
        instance_close(instance, REASON_STORAGE, "the server cannot read this session's save");
    } else if (reply->type == STORE_REJECTED) {
        log_about(log, LOG_ERROR, (LogSubject){.session = instance->name}, "cannot be saved: %s",
                  reply->problem);
        instance_close(instance, REASON_STORAGE, "the server cannot save this session");
    }
}

void instance_stop(Instance *instance, Reason reason, const char *text)
{
    instance->stopping = true;
    instance->stop_reason = reason;
    instance->stop_text = text;
    if (!instance->session)
        return;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (instance->seats[seat])
            ARRAY_PUSH(instance->inputs, (Input){.type = INPUT_LEAVE, .seat = seat});
    if (instance->inputs.count > 0)
        advance(instance);
    instance_unload(instance);
}

void instance_close(Instance *instance, Reason reason, const char *text)
{
    instance_unload(instance);
    order_queue_fail(instance, text);
    while (instance->waiting.count > 0)
        member_dismiss(instance->waiting.items[0], reason, text);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (instance->seats[seat])
            member_dismiss(instance->seats[seat], reason, text);
}
