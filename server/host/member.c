#include "server/host/member.h"

#include <time.h>

#include "server/host/access/chat.h"
#include "server/host/access/quota.h"
#include "server/host/telling.h"

Farewell member_farewell(Reason reason, const char *why)
{
    Farewell farewell;
    bool given = why && *why;
    snprintf(farewell.text, sizeof farewell.text, "%s by the operator%s%s", REASON_NAMES[reason],
             given ? ": " : "", given ? why : "");
    return farewell;
}

/* Without a `name`, only the address counts. */
static bool dismiss_if_banned(Member *member, const char *name)
{
    const Instance *instance = member->instance;
    Visitor visitor = {name ? instance->name : NULL, name, connection_host(member->connection)};
    const Ban *ban = bans_find(&instance->services->access->bans, &visitor, false, time(NULL));
    if (ban)
        member_dismiss(member, REASON_BANNED, ban_farewell(ban).text);
    return ban != NULL;
}

void member_arrive(Instance *instance, Connection *connection, const JoinRequest *request)
{
    Member *member = NEW(Member);
    member->instance = instance;
    member->connection = connection;
    member->name = memory_copy_text(request->player);
    member->typed_session = memory_copy_text(request->session);
    member->address = memory_copy_text(connection_address(connection));
    member->features = join_features(request);
    blueprints_read_join(request, &member->blueprints);
    if (request->language)
        member->languages = memory_copy_text(request->language);
    if (request->token && *request->token)
        member->token = memory_copy_text(request->token);
    connection_adopt(connection, member);
    ARRAY_PUSH(instance->waiting, member);

    if (access_bans_are_fresh(instance->services->access) && dismiss_if_banned(member, NULL))
        return;
    Error error;
    if ((request->password && !password_check(request->password, &error)) ||
        (request->session_password && !password_check(request->session_password, &error)))
        member_dismiss(member, REASON_MALFORMED, error.message);
    else if (!evidence_of_join(request, instance->services->key, &member->evidence))
        member_dismiss(member, REASON_MALFORMED, "the login is not signed for this server's key");
    else
        member->credentials =
            credentials_open(instance->services->access, request, connection_host(connection));
}

void members_redirect(Instance *from, Instance *to)
{
    for (size_t i = 0; i < from->waiting.count; i++) {
        from->waiting.items[i]->instance = to;
        ARRAY_PUSH(to->waiting, from->waiting.items[i]);
    }
    from->waiting.count = 0;
}

static void stop_waiting(Member *member)
{
    Instance *instance = member->instance;
    size_t index = 0;
    while (instance->waiting.items[index] != member)
        index++;
    ARRAY_REMOVE(instance->waiting, index);
    credentials_close(member->credentials);
    member->credentials = NULL;
}

static void forget_token(Member *member)
{
    token_free(member->token);
    member->token = NULL;
    secure_wipe(&member->evidence, sizeof member->evidence);
}

static void change_access(Instance *instance, AccessChange change)
{
    change.subject.session = instance->name;
    store_change_access(instance->services->store, &change, instance);
    gate_begin_write(&instance->gate);
}

/* A claim whose token nobody has heard would lock the name for good. */
static void withdraw_claim(Member *member)
{
    roster_remove(&member->instance->roster, member->name);
    change_access(member->instance,
                  (AccessChange){ACCESS_RESET_LOGIN, .subject.player = member->name});
}

static void give_up_seat(Member *member)
{
    Instance *instance = member->instance;
    instance->seats[member->seat] = NULL;
    gate_vacate(&instance->gate, member->seat);
    if (instance->session) {
        ARRAY_PUSH(instance->inputs, (Input){.type = INPUT_LEAVE, .seat = member->seat});
        instance->leave_queued = true;
        if (member->token_untold && member->state != MEMBER_PLAYING)
            withdraw_claim(member);
    }
}

static LogSubject subject_of(const Member *member)
{
    return (LogSubject){member->instance->name, member->name, member->address};
}

void member_depart(Member *member, const char *why)
{
    bool waiting = member->state == MEMBER_WAITING;
    log_about(member->instance->services->log, LOG_INFO, subject_of(member), "%s: %s",
              waiting ? "did not join" : "left", why);
    if (waiting)
        stop_waiting(member);
    else
        give_up_seat(member);
    forget_token(member);
    free(member->name);
    free(member->typed_session);
    free(member->address);
    free(member->languages);
    download_cancel(member);
    arena_free(&member->partners_arena);
    free(member);
}

void member_dismiss(Member *member, Reason reason, const char *text)
{
    connection_close(member->connection, reason, text);
    member_depart(member, text);
}

static int expel(Member *member, const HeldBan *subject, Reason reason, const char *text)
{
    Visitor visitor = {member->instance->name, member->name, connection_host(member->connection)};
    bool spared = reason != REASON_BANNED && member->state != MEMBER_WAITING &&
                  !text_equal(subject->ban.player, member->name);
    if (spared || !ban_covers(subject, &visitor))
        return 0;
    member_dismiss(member, reason, text);
    return 1;
}

int members_expel(Instance *instance, const Ban *subject, Reason reason, const char *text)
{
    HeldBan held = ban_prepare(subject);
    int count = 0;
    for (size_t i = instance->waiting.count; i-- > 0;)
        count += expel(instance->waiting.items[i], &held, reason, text);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (instance->seats[seat])
            count += expel(instance->seats[seat], &held, reason, text);
    return count;
}

static bool decline_if_muted(Member *member)
{
    Visitor visitor = {member->instance->name, member->name, connection_host(member->connection)};
    Arena arena = {0};
    Event declined;
    bool muted = chat_is_muted(member->instance->services->access, &visitor, &arena, &declined);
    if (muted)
        member_send(member, member_translate(member, &declined, &arena));
    arena_free(&arena);
    return muted;
}

void member_request(Member *member, const Request *request)
{
    Instance *instance = member->instance;
    if (!instance->session || member->state != MEMBER_PLAYING)
        return;
    if (request->type == REQUEST_FETCH) {
        download_request(member, request->fetch);
        return;
    }
    if (request->type == REQUEST_CHAT && decline_if_muted(member))
        return;
    if (member->queued_requests == MAX_QUEUED_REQUESTS) {
        member_dismiss(member, REASON_FLOODING, "too many requests are waiting for the game");
        return;
    }
    member->queued_requests++;
    const Request *copy = shape_copy(&REQUEST_SHAPE, request, 1, &instance->input_data);
    ARRAY_PUSH(instance->inputs,
               (Input){.type = INPUT_REQUEST, .seat = member->seat, .request = copy});
}

/* The seat of an earlier login under this name, which is sent away; or else a free one; or -1. */
static int make_seat(Instance *instance, const char *name)
{
    int limit = instance->services->access->options.max_seats;
    int free_seat = -1;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Member *holder = instance->seats[seat];
        if (holder && text_equal(holder->name, name)) {
            member_dismiss(holder, REASON_REPLACED, "this player has logged in again");
            return seat;
        }
        if (!holder && free_seat < 0 && (limit == 0 || seat < limit))
            free_seat = seat;
    }
    return free_seat;
}

/* It is saved ahead of the first claim, so that the session is never without its password. */
static void create_session(Instance *instance, const Verifier *verifier)
{
    instance->roster.saved = true;
    instance->roster.verifier = *verifier;
    instance->services->access->session_count++;
    if (verifier_is_set(verifier))
        change_access(instance,
                      (AccessChange){ACCESS_CREATE_SESSION, .password_hash = verifier->hash.text});
}

void member_save_login(Instance *instance, const Login *login)
{
    store_claim(instance->services->store, instance->name, login, instance);
    gate_begin_write(&instance->gate);
}

static void claim_name(Member *member, const char *typed)
{
    Instance *instance = member->instance;
    Login claim = {.player = member->name, .creator = !instance->roster.saved};
    if (claim.creator) {
        quota_charge(instance->services->access, connection_host(member->connection));
        create_session(instance, credentials_new_verifier(member->credentials));
    }
    member->token_untold = !member->evidence.given;
    if (member->token_untold) {
        member->token = token_make();
        member->evidence = evidence_of_token(member->token);
    }
    if (!text_equal(member->typed_session, instance->name))
        claim.typed_session = member->typed_session;
    if (!text_equal(typed, member->name))
        claim.typed_player = typed;
    member_save_login(instance, roster_claim(&instance->roster, claim, &member->evidence));
}

/* The hash that the first release saved is enough to sign with, so it goes at the first chance. */
static void renew_login(Member *member)
{
    Instance *instance = member->instance;
    if (!instance->services->storage_failing) {
        const Login *login = roster_renew(&instance->roster, member->name, &member->evidence);
        if (login)
            member_save_login(instance, login);
    }
    forget_token(member);
}

/* A party that only meets to talk saves nothing, and would expire. Expiry counts days, so this
 * need be neither exact nor worth keeping anyone waiting for a failing disk. */
static void note_visit(Instance *instance)
{
    enum { PRECISION_SECONDS = 60 * 60 };
    int64_t last_used = instance->roster.last_used;
    if (!last_used || time(NULL) - last_used < PRECISION_SECONDS ||
        instance->services->storage_failing)
        return;
    instance->roster.last_used = 0;
    change_access(instance, (AccessChange){.type = ACCESS_NOTE_VISIT});
}

static void take_seat(Member *member, const char *saved_name, Identity identity)
{
    Instance *instance = member->instance;
    int seat = make_seat(instance, saved_name);
    if (seat < 0) {
        member_dismiss(member, REASON_SESSION_FULL, "every seat of this session is taken");
        return;
    }
    char *typed = member->name;
    member->name = memory_copy_text(saved_name);
    if (identity == IDENTITY_NEW)
        claim_name(member, typed);
    else
        renew_login(member);
    free(typed);
    note_visit(instance);

    stop_waiting(member);
    member->state = MEMBER_SEATED;
    member->seat = seat;
    instance->seats[seat] = member;
    const char *name = arena_text(&instance->input_data, member->name);
    ARRAY_PUSH(instance->inputs, (Input){.type = INPUT_JOIN, .seat = seat, .name = name});
    log_about(instance->services->log, LOG_INFO, subject_of(member), "joined from %s",
              member->address);
}

static Ruling check_passwords(Member *member)
{
    Instance *instance = member->instance;
    Ruling ruling = credentials_check_server(member->credentials);
    if (!ruling_passes(ruling))
        return ruling;
    if (!instance->session ||
        (!instance->roster.saved && access_is_changing(instance->services->access, instance->name)))
        return (Ruling){.waits = true};
    return instance->roster.saved
               ? credentials_check_session(member->credentials, &instance->roster.verifier)
               : credentials_check_creation(member->credentials);
}

/* An identity file makes a token from the names as they are typed. So its owner is told how they
 * typed them before, which today's clients then try by themselves. */
static void refuse_taken(Member *member, const Login *login)
{
    const char *session = login->typed_session ? login->typed_session : member->instance->name;
    const char *player = login->typed_player ? login->typed_player : login->player;
    Event refused = {
        .parting = {REASON_NAME_TAKEN, .text = "this name was claimed with another token"}};
    TextBuffer text = {0};
    if (!text_equal(session, member->typed_session) || !text_equal(player, member->name)) {
        text_append_format(&text,
                           "this name was claimed as %s in the session %s; if it is yours, "
                           "spell both that way",
                           text_quote(player).text, text_quote(session).text);
        refused =
            (Event){.parting = {REASON_NAME_TAKEN, text_of(&text), session, .player = player}};
    }
    connection_refuse(member->connection, refused);
    member_depart(member, refused.parting.text);
    ARRAY_FREE(text);
}

/* Names that are saved already are not judged again. */
static bool check_new_names(const Instance *instance, const char *player, Error *error)
{
    return (instance->roster.saved || name_check_new(instance->name, "session", error)) &&
           (name_choose(roster_players(&instance->roster), player).name ||
            name_check_new(player, "player", error));
}

/* Seats or refuses a member. False if they must wait on. Only those with the passwords learn which
 * names are claimed or banned. */
static bool decide(Member *member)
{
    Instance *instance = member->instance;
    Ruling ruling = check_passwords(member);
    if (ruling.waits && member->waited_ticks < MAX_JOIN_WAIT_TICKS)
        return false;
    if (ruling.refusal != REASON_UNKNOWN) {
        member_dismiss(member, ruling.refusal, ruling.text);
        return true;
    }
    if (ruling.waits)
        return false;
    const char *name = roster_spelling(&instance->roster, member->name, &member->evidence);
    if (dismiss_if_banned(member, name))
        return true;
    if (roster_locks_out(&instance->roster, name)) {
        member_dismiss(member, REASON_LOCKED, "this session's creator has locked it");
        return true;
    }
    Error error;
    if (!check_new_names(instance, name, &error)) {
        member_dismiss(member, REASON_BAD_NAME, error.message);
        return true;
    }
    Identity identity = roster_identify(&instance->roster, name, &member->evidence);
    switch (identity) {
    case IDENTITY_WRONG:
        refuse_taken(member, roster_login(&instance->roster, name));
        return true;
    case IDENTITY_ROSTER_FULL:
        member_dismiss(member, REASON_SESSION_FULL, "this session can take no more names");
        return true;
    case IDENTITY_NEW:
    case IDENTITY_PROVEN:
        break;
    }
    /* A claim that is saved after its client has given up would lock the name for good. */
    if (instance->paused || (identity == IDENTITY_NEW && instance->services->storage_failing))
        return false;
    take_seat(member, name, identity);
    return true;
}

void member_send(const Member *member, Event event)
{
    const Session *session = member->instance->session;
    event.frame = session && member->state == MEMBER_PLAYING ? session_frame(session) : 0;
    Bytes bytes = {0};
    message_encode(&bytes, &EVENT_SHAPE, &event);
    connection_send(member->connection, (Slice){bytes.items, bytes.count});
    ARRAY_FREE(bytes);
}

void member_notify(Member *member, const char *code, const char *text)
{
    Arena arena = {0};
    Event notice = {EVENT_NOTICE, .notice = {code, text}};
    member_send(member, member_translate(member, &notice, &arena));
    arena_free(&arena);
}

void member_show_faults(Member *member)
{
    const InstanceServices *services = member->instance->services;
    if (services->faults_public || member->is_author)
        member_send(member, (Event){EVENT_FAULTS, .faults = services->faults});
}

/* Counts a tick for which a member has not been told `joined`. */
static void keep_waiting(Member *member)
{
    if (++member->waited_ticks > MAX_JOIN_WAIT_TICKS) {
        member_dismiss(member, REASON_STORAGE, "the server cannot reach its saves just now");
    } else if (member->instance->services->storage_failing && !member->warned) {
        member->warned = true;
        member_notify(member, "storage_failing",
                      "The server cannot save just now. You will join once it can.");
    }
}

void members_await_welcome(Instance *instance)
{
    for (int seat = 0; instance->gate.held.count > 0 && seat < MAX_SEATS; seat++)
        if (instance->seats[seat] && instance->seats[seat]->state == MEMBER_WELCOMED)
            keep_waiting(instance->seats[seat]);
}

static bool has_newcomer(const Instance *instance)
{
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (instance->seats[seat] && instance->seats[seat]->state == MEMBER_SEATED)
            return true;
    return false;
}

void members_seat_next(Instance *instance)
{
    /* Deciding takes members off the list, so walk a copy. An empty one allocates nothing. */
    ARRAY(Member *) queue = {0};
    for (size_t i = 0; i < instance->waiting.count; i++)
        ARRAY_PUSH(queue, instance->waiting.items[i]);
    for (size_t i = 0; i < queue.count && !has_newcomer(instance); i++)
        if (!decide(queue.items[i]))
            keep_waiting(queue.items[i]);
    ARRAY_FREE(queue);
}

void members_welcome(Instance *instance)
{
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Member *member = instance->seats[seat];
        if (!member || member->state != MEMBER_SEATED)
            continue;
        Event joined = {.type = EVENT_JOINED,
                        .frame = session_frame(instance->session),
                        .joined = {.protocol = PROTOCOL_VERSION,
                                   .world = instance->services->world->name,
                                   .session = instance->name,
                                   .player = member->name,
                                   .entity = seat_entity(seat),
                                   .token = member->token}};
        gate_hold(&instance->gate, 1U << seat, &joined);
        art_introduce(member);
        forget_token(member);
        member->state = MEMBER_WELCOMED;
        instance_tell_access(instance, 1U << seat);
    }
}
