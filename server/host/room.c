#include "server/host/room.h"

#include <sodium.h>

#include "server/host/access/pending.h"
#include "server/host/member.h"

Room *room_create(const RoomServices *services, const char *name, unsigned phase)
{
    Room *room = NEW(Room);
    room->services = services;
    room->name = memory_copy_text(name);
    room->folded_name = name_fold(name);
    room->phase = phase;
    return room;
}

static void clear_inputs(Room *room)
{
    room->inputs.count = 0;
    room->leave_queued = false;
    arena_reset(&room->input_data);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (room->seats[seat])
            room->seats[seat]->queued_requests = 0;
}

static void free_session(Room *room)
{
    recording_finish(room->recording);
    room->recording = NULL;
    session_free(room->session);
    room->session = NULL;
}

static void unload(Room *room)
{
    if (!room->session)
        return;
    free_session(room);
    room->paused = false;
    roster_free(&room->roster);
    clear_inputs(room);
    log_about(room->services->log, LOG_DEBUG, (LogSubject){.session = room->name}, "unloaded");
}

void room_free(Room *room)
{
    unload(room);
    gate_free(&room->gate);
    ARRAY_FREE(room->waiting);
    ARRAY_FREE(room->inputs);
    ARRAY_FREE(room->errands);
    arena_free(&room->input_data);
    free(room->name);
    free(room->folded_name);
    free(room);
}

int room_count_seated(const Room *room)
{
    int seated = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        seated += room->seats[seat] != NULL;
    return seated;
}

bool room_awaits_store(const Room *room)
{
    return room->loading || gate_pending_writes(&room->gate) > 0;
}

bool room_is_finished(const Room *room)
{
    return room_count_seated(room) == 0 && room->waiting.count == 0 && !room->leave_queued &&
           room->errands.count == 0 && !room->held && !room_awaits_store(room);
}

Member *room_player(const Room *room, int seat)
{
    Member *member = room->seats[seat];
    return member && member->state == MEMBER_PLAYING ? member : NULL;
}

/* Notices are about the server, not the save, so they do not wait in the gate. */
static void notify(Room *room, SeatSet audience, const char *code, const char *text)
{
    if (!room->session)
        return;
    Event notice = {
        .type = EVENT_NOTICE, .frame = session_frame(room->session), .notice = {code, text}};
    Bytes bytes = {0};
    message_encode(&bytes, &EVENT_SHAPE, &notice);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (audience & (1U << seat) && room_player(room, seat))
            connection_send(room->seats[seat]->connection, (Slice){bytes.items, bytes.count});
    ARRAY_FREE(bytes);
}

static const SeatSet EVERYONE = UINT32_MAX;

int room_notify(Room *room, const char *code, const char *text)
{
    notify(room, EVERYONE, code, text);
    int told = 0;
    for (int seat = 0; room->session && seat < MAX_SEATS; seat++)
        told += room_player(room, seat) != NULL;
    return told;
}

static void report_storage(Room *room, SeatSet audience)
{
    if (room->services->storage_failing)
        notify(room, audience, "storage_failing",
               "The server cannot save just now. New progress will appear once it can.");
    else
        notify(room, audience, "storage_recovered", "The server is saving again.");
}

void room_report_storage(Room *room)
{
    report_storage(room, EVERYONE);
}

static void report_pause(Room *room, SeatSet audience)
{
    notify(room, audience, "paused", "The game is paused until it has been saved.");
}

static void update_pause(Room *room)
{
    const Log *log = room->services->log;
    if (!room->paused && gate_is_full(&room->gate)) {
        room->paused = true;
        log_about(log, LOG_WARNING, (LogSubject){.session = room->name},
                  "paused until it has been saved");
        report_pause(room, EVERYONE);
    } else if (room->paused && gate_pending_writes(&room->gate) == 0) {
        room->paused = false;
        log_about(log, LOG_INFO, (LogSubject){.session = room->name}, "resumed");
        notify(room, EVERYONE, "resumed", "The game has been saved and goes on.");
    }
}

/* A pause discards commands, so that nobody runs a stale walk when it ends. */
static void take_commands(Room *room)
{
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Member *player = room_player(room, seat);
        if (!player)
            continue;
        Command commands[MAX_COMMANDS_PER_TICK];
        size_t count = connection_take_commands(player->connection, commands);
        for (size_t i = 0; i < count && !room->paused; i++)
            ARRAY_PUSH(room->inputs,
                       (Input){.type = INPUT_COMMAND, .seat = seat, .command = commands[i]});
    }
}

/* The one place where a session changes, and so all that a recording needs to see. */
static Outcome advance(Room *room)
{
    Outcome outcome = session_step(room->session, room->inputs.items, room->inputs.count);
    recording_step(room->recording, room->inputs.items, room->inputs.count, &outcome);
    if (outcome.changes.records.count > 0 || outcome.changes.ledger.count > 0) {
        store_commit(room->services->store, room->name, &outcome.changes, room);
        gate_begin_write(&room->gate);
    }
    members_welcome(room);
    ARRAY_EACH (const Announcement, announcement, outcome.announcements)
        gate_hold(&room->gate, announcement->audience, &announcement->event);
    for (size_t i = 0; i < outcome.warnings.count; i++)
        log_about(room->services->log, LOG_WARNING, (LogSubject){.session = room->name}, "%s",
                  outcome.warnings.items[i]);
    clear_inputs(room);
    return outcome;
}

void room_step(Room *room)
{
    members_await_welcome(room);
    if (room->session) {
        take_commands(room);
        bool ordered = room->errands.count > 0 && !room->paused && errands_queue(room);
        if (ordered || room->leave_queued || (!room->paused && room_count_seated(room) > 0)) {
            Outcome outcome = advance(room);
            if (ordered)
                errands_judge(room, &outcome);
        }
    } else if (room->waiting.count + room->errands.count > 0 && !room->stopping &&
               !room_awaits_store(room)) {
        store_load(room->services->store, room->name, room);
        room->loading = true;
    }
}

/* The one place where a session is made. */
static void create_session(Room *room, SaveRecords save, int64_t frame)
{
    room->world = room->services->world;
    room->loaded_records = save.count;
    uint64_t seed;
    randombytes_buf(&seed, sizeof seed);
    room->session = session_create(room->world, save, frame, seed);
    RecordingHeader start = {
        .session = room->name, .frame = frame, .seed = (int64_t)seed, .save = save};
    room->recording = recording_start(room->services->recorder, room->session, start);
}

static void start_session(Room *room, const StoreReply *reply)
{
    const SavedSession *saved = &reply->session;
    create_session(room, saved->records, saved->frame);
    roster_load(&room->roster, saved, reply->players);
    Access *access = room->services->access;
    if (access->session_count < saved->others)
        access->session_count = saved->others;
    log_about(room->services->log, LOG_DEBUG, (LogSubject){.session = room->name}, "%s",
              saved->exists ? "loaded" : "new");
}

/* The last step of the old session. Gives the orders that seat its players in the new one. */
static size_t adjourn(Room *room, Order resumes[MAX_SEATS])
{
    static const Order ADJOURN = {.type = ORDER_ADJOURN};
    ARRAY_PUSH(room->inputs, (Input){.type = INPUT_ADMIN, .order = &ADJOURN});
    advance(room);
    size_t count = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (!room->seats[seat])
            continue;
        SelfState self = session_view(room->session, seat).self;
        resumes[count++] = (Order){ORDER_RESUME, room->seats[seat]->name,
                                   .resume = {seat, self.visit, self.body.locks & LOCK_PAUSE}};
    }
    return count;
}

void room_change_world(Room *room)
{
    /* A step could save a session that nobody has been allowed to create, without its password. */
    if (!room->roster.saved) {
        free_session(room);
        create_session(room, (SaveRecords){0}, 0);
        return;
    }
    Order resumes[MAX_SEATS];
    size_t count = adjourn(room, resumes);
    Arena arena = {0};
    SaveRecords save = session_save(room->session, &arena);
    int64_t frame = session_frame(room->session);
    free_session(room);
    create_session(room, save, frame);
    arena_free(&arena);

    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(room->inputs, (Input){.type = INPUT_ADMIN, .order = &resumes[i]});
    advance(room);
    room_notify(room, "reloaded", "The world has been updated.");
}

void room_take_reply(Room *room, const StoreReply *reply)
{
    const Log *log = room->services->log;
    errands_release(room); /* before this reply can fail those that earlier ones have saved */
    if (room->loading)
        room->loading = false;
    else
        gate_end_write(&room->gate);

    if (reply->type == STORE_LOADED) {
        pending_merge_bans(room->services->access, reply->bans);
        if (!room->stopping) /* or this tick would seat those who are about to be sent away */
            start_session(room, reply);
    } else if (reply->type == STORE_LOAD_FAILED) {
        log_about(log, LOG_ERROR, (LogSubject){.session = room->name}, "cannot be loaded: %s",
                  reply->problem);
        room_close(room, REASON_STORAGE, "the server cannot read this session's save");
    } else if (reply->type == STORE_REJECTED) {
        log_about(log, LOG_ERROR, (LogSubject){.session = room->name}, "cannot be saved: %s",
                  reply->problem);
        room_close(room, REASON_STORAGE, "the server cannot save this session");
    }
}

static void deliver(void *context, int seat, EventType type, Slice event)
{
    Room *room = context;
    Member *member = room->seats[seat];
    if (type == EVENT_JOINED) {
        connection_admit(member->connection);
        member->state = MEMBER_PLAYING;
    }
    connection_send(member->connection, event);
    if (type == EVENT_JOINED && room->services->storage_failing != member->warned)
        report_storage(room, 1U << seat);
    if (type == EVENT_JOINED && room->paused)
        report_pause(room, 1U << seat);
}

void room_release(Room *room)
{
    gate_release(&room->gate, deliver, room);
    if (room->errands.count > 0)
        errands_release(room);
    if (room->stopping && gate_pending_writes(&room->gate) == 0)
        room_close(room, room->stop_reason, room->stop_text);
    else if (room->session)
        update_pause(room);
}

void room_send_snapshots(Room *room)
{
    if (!room->session || room->paused || session_frame(room->session) == room->shown_frame)
        return;
    room->shown_frame = session_frame(room->session);

    Connection *connections[MAX_SEATS];
    View views[MAX_SEATS];
    size_t count = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Member *player = room_player(room, seat);
        if (player) {
            connections[count] = player->connection;
            views[count++] = session_view(room->session, seat);
        }
    }
    if (count > 0)
        connections_send_views(connections, views, count);
}

void room_stop(Room *room, Reason reason, const char *text)
{
    room->stopping = true;
    room->stop_reason = reason;
    room->stop_text = text;
    if (!room->session)
        return;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (room->seats[seat])
            ARRAY_PUSH(room->inputs, (Input){.type = INPUT_LEAVE, .seat = seat});
    if (room->inputs.count > 0)
        advance(room);
    unload(room);
}

void room_close(Room *room, Reason reason, const char *text)
{
    unload(room);
    errands_fail(room, text);
    while (room->waiting.count > 0)
        member_dismiss(room->waiting.items[0], reason, text);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (room->seats[seat])
            member_dismiss(room->seats[seat], reason, text);
}
