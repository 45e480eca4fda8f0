#include "server/host/member.h"

#include <time.h>

#include "protocol/secure/claim_proof.h"
#include "server/host/access/pending.h"
#include "server/host/access/quota.h"

Farewell member_farewell(Reason reason, const char *why)
{
    Farewell farewell;
    bool given = why && *why;
    snprintf(farewell.text, sizeof farewell.text, "%s by the operator%s%s", REASON_NAMES[reason],
             given ? ": " : "", given ? why : "");
    return farewell;
}

static bool dismiss_if_banned(Member *member, Ban login)
{
    const Ban *ban = bans_find(&member->room->services->access->bans, &login);
    if (ban)
        member_dismiss(member, REASON_BANNED, member_farewell(REASON_BANNED, ban->reason).text);
    return ban != NULL;
}

void member_arrive(Room *room, Connection *connection, const JoinRequest *request)
{
    Member *member = NEW(Member);
    member->room = room;
    member->connection = connection;
    member->name = memory_copy_text(request->player);
    member->typed_session = memory_copy_text(request->session);
    member->address = memory_copy_text(connection_address(connection));
    if (request->token && *request->token)
        member->token = memory_copy_text(request->token);
    connection_adopt(connection, member);
    ARRAY_PUSH(room->waiting, member);

    AddressText host = address_ip_text(connection_host(member->connection));
    if (dismiss_if_banned(member, (Ban){.address = host.text}))
        return;
    Error error;
    if ((request->password && !password_check(request->password, &error)) ||
        (request->session_password && !password_check(request->session_password, &error)))
        member_dismiss(member, REASON_MALFORMED, error.message);
    else
        member->entry = entry_open(room->services->access, request, connection_host(connection));
}

void members_redirect(Room *from, Room *to)
{
    for (size_t i = 0; i < from->waiting.count; i++) {
        from->waiting.items[i]->room = to;
        ARRAY_PUSH(to->waiting, from->waiting.items[i]);
    }
    from->waiting.count = 0;
}

static void stop_waiting(Member *member)
{
    Room *room = member->room;
    size_t index = 0;
    while (room->waiting.items[index] != member)
        index++;
    ARRAY_REMOVE(room->waiting, index);
    entry_close(member->entry);
    member->entry = NULL;
}

static void forget_token(Member *member)
{
    token_free(member->token);
    member->token = NULL;
}

static void change_access(Room *room, AccessChange change)
{
    change.subject.session = room->name;
    store_change_access(room->services->store, &change, room);
    gate_begin_write(&room->gate);
}

/* A claim whose token nobody has heard would lock the name for good. */
static void withdraw_claim(Member *member)
{
    roster_remove(&member->room->roster, member->name);
    change_access(member->room, (AccessChange){ACCESS_RESET_LOGIN, .subject.player = member->name});
}

static void give_up_seat(Member *member)
{
    Room *room = member->room;
    room->seats[member->seat] = NULL;
    gate_vacate(&room->gate, member->seat);
    if (room->session) {
        ARRAY_PUSH(room->inputs, (Input){.type = INPUT_LEAVE, .seat = member->seat});
        room->leave_queued = true;
        if (member->token_untold && member->state != MEMBER_PLAYING)
            withdraw_claim(member);
    }
}

static LogSubject subject_of(const Member *member)
{
    return (LogSubject){member->room->name, member->name, member->address};
}

void member_depart(Member *member, const char *why)
{
    bool waiting = member->state == MEMBER_WAITING;
    log_about(member->room->services->log, LOG_INFO, subject_of(member), "%s: %s",
              waiting ? "did not join" : "left", why);
    if (waiting)
        stop_waiting(member);
    else
        give_up_seat(member);
    forget_token(member);
    free(member->name);
    free(member->typed_session);
    free(member->address);
    free(member);
}

void member_dismiss(Member *member, Reason reason, const char *text)
{
    connection_close(member->connection, reason, text);
    member_depart(member, text);
}

static int expel(Member *member, const Ban *subject, Reason reason, const char *text)
{
    AddressText host = address_ip_text(connection_host(member->connection));
    Ban login = {.session = member->room->name, .player = member->name, .address = host.text};
    bool spared = reason != REASON_BANNED && member->state != MEMBER_WAITING &&
                  !text_equal(subject->player, member->name);
    if (spared || !ban_covers(subject, &login))
        return 0;
    member_dismiss(member, reason, text);
    return 1;
}

int members_expel(Room *room, const Ban *subject, Reason reason, const char *text)
{
    int count = 0;
    for (size_t i = room->waiting.count; i-- > 0;)
        count += expel(room->waiting.items[i], subject, reason, text);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (room->seats[seat])
            count += expel(room->seats[seat], subject, reason, text);
    return count;
}

void member_request(Member *member, const Request *request)
{
    Room *room = member->room;
    if (!room->session || member->state != MEMBER_PLAYING)
        return;
    if (member->queued_requests == MAX_QUEUED_REQUESTS) {
        member_dismiss(member, REASON_FLOODING, "too many requests are waiting for the game");
        return;
    }
    member->queued_requests++;
    const Request *copy = shape_copy(&REQUEST_SHAPE, request, 1, &room->input_data);
    ARRAY_PUSH(room->inputs, (Input){.type = INPUT_REQUEST, .seat = member->seat, .request = copy});
}

/* The seat of an earlier login under this name, which is sent away; or else a free one; or -1. */
static int make_seat(Room *room, const char *name)
{
    int limit = room->services->access->options.max_seats;
    int free_seat = -1;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Member *holder = room->seats[seat];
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
static void create_session(Room *room, const Lock *lock)
{
    room->roster.saved = true;
    room->roster.lock = *lock;
    room->services->access->session_count++;
    if (lock_is_set(lock))
        change_access(room,
                      (AccessChange){ACCESS_CREATE_SESSION, .password_hash = lock->hash.text});
}

static void claim_name(Member *member, const char *typed)
{
    Room *room = member->room;
    if (!room->roster.saved) {
        quota_charge(room->services->access, connection_host(member->connection));
        create_session(room, entry_new_lock(member->entry));
    }
    member->token_untold = !member->token;
    if (!member->token)
        member->token = token_make();
    Login claim = {.player = member->name};
    if (!text_equal(member->typed_session, room->name))
        claim.typed_session = member->typed_session;
    if (!text_equal(typed, member->name))
        claim.typed_player = typed;
    const Login *login = roster_claim(&room->roster, claim, member->token);
    store_claim(room->services->store, room->name, login, room);
    gate_begin_write(&room->gate);
}

/* A party that only meets to talk saves nothing, and would expire. Expiry counts days, so this
 * need be neither exact nor worth keeping anyone waiting for a failing disk. */
static void note_visit(Room *room)
{
    enum { PRECISION_SECONDS = 60 * 60 };
    int64_t last_used = room->roster.last_used;
    if (!last_used || time(NULL) - last_used < PRECISION_SECONDS || room->services->storage_failing)
        return;
    room->roster.last_used = 0;
    change_access(room, (AccessChange){.type = ACCESS_NOTE_VISIT});
}

static void take_seat(Member *member, const char *saved_name, Identity identity)
{
    Room *room = member->room;
    int seat = make_seat(room, saved_name);
    if (seat < 0) {
        member_dismiss(member, REASON_SESSION_FULL, "every seat of this session is taken");
        return;
    }
    char *typed = member->name;
    member->name = memory_copy_text(saved_name);
    if (identity == IDENTITY_NEW)
        claim_name(member, typed);
    else
        forget_token(member);
    free(typed);
    note_visit(room);

    stop_waiting(member);
    member->state = MEMBER_SEATED;
    member->seat = seat;
    room->seats[seat] = member;
    const char *name = arena_text(&room->input_data, member->name);
    ARRAY_PUSH(room->inputs, (Input){.type = INPUT_JOIN, .seat = seat, .name = name});
    log_about(room->services->log, LOG_INFO, subject_of(member), "joined from %s", member->address);
}

static Ruling check_locks(Member *member)
{
    Room *room = member->room;
    Ruling ruling = entry_check_server(member->entry);
    if (!ruling_passes(ruling))
        return ruling;
    if (!room->session ||
        (!room->roster.saved && pending_concerns(room->services->access, room->name)))
        return (Ruling){.waits = true};
    return room->roster.saved ? entry_check_session(member->entry, &room->roster.lock)
                              : entry_check_creation(member->entry);
}

/* An identity file makes a token from the names as they are typed. So its owner is told how they
 * typed them before, which today's clients then try by themselves. */
static void refuse_taken(Member *member, const Login *login)
{
    const char *session = login->typed_session ? login->typed_session : member->room->name;
    const char *player = login->typed_player ? login->typed_player : login->player;
    Event refused = {.parting = {REASON_NAME_TAKEN, "this name was claimed with another token"}};
    TextBuffer text = {0};
    if (!text_equal(session, member->typed_session) || !text_equal(player, member->name)) {
        text_append_format(&text,
                           "this name was claimed as %s in the session %s; if it is yours, "
                           "spell both that way",
                           text_quote(player).text, text_quote(session).text);
        refused = (Event){.parting = {REASON_NAME_TAKEN, text_of(&text), session, player}};
    }
    ClaimProof proof = claim_proof_of_hash(login->token_hash, member->room->services->key);
    if (!names_match(session, member->typed_session) || !names_match(player, member->name))
        refused.parting.proof = proof.text;
    connection_refuse(member->connection, refused);
    member_depart(member, refused.parting.text);
    ARRAY_FREE(text);
}

/* Names that are saved already are not judged again. */
static bool check_new_names(const Room *room, const char *player, Error *error)
{
    return (room->roster.saved || name_check_new(room->name, "session", error)) &&
           (name_choose(roster_players(&room->roster), player).name ||
            name_check_new(player, "player", error));
}

/* Seats or refuses a member. False if they must wait on. Only those with the passwords learn which
 * names are claimed or banned. */
static bool decide(Member *member)
{
    Room *room = member->room;
    Ruling ruling = check_locks(member);
    if (ruling.waits && member->waited_ticks < MAX_JOIN_WAIT_TICKS)
        return false;
    if (ruling.refusal != REASON_UNKNOWN) {
        member_dismiss(member, ruling.refusal, ruling.text);
        return true;
    }
    if (ruling.waits)
        return false;
    const char *name = roster_spelling(&room->roster, member->name, member->token);
    if (dismiss_if_banned(member, (Ban){.session = room->name, .player = name}))
        return true;
    Error error;
    if (!check_new_names(room, name, &error)) {
        member_dismiss(member, REASON_BAD_NAME, error.message);
        return true;
    }
    Identity identity = roster_identify(&room->roster, name, member->token);
    switch (identity) {
    case IDENTITY_WRONG:
        refuse_taken(member, roster_login(&room->roster, name));
        return true;
    case IDENTITY_WEAK_TOKEN:
        member_dismiss(member, REASON_MALFORMED, "a token must be 32 to 128 bytes long");
        return true;
    case IDENTITY_ROSTER_FULL:
        member_dismiss(member, REASON_SESSION_FULL, "this session can take no more names");
        return true;
    case IDENTITY_NEW:
    case IDENTITY_PROVEN:
        break;
    }
    /* A claim that is saved after its client has given up would lock the name for good. */
    if (room->paused || (identity == IDENTITY_NEW && room->services->storage_failing))
        return false;
    take_seat(member, name, identity);
    return true;
}

/* Counts a tick for which a member has not been told `joined`. */
static void keep_waiting(Member *member)
{
    if (++member->waited_ticks > MAX_JOIN_WAIT_TICKS) {
        member_dismiss(member, REASON_STORAGE, "the server cannot reach its saves just now");
    } else if (member->room->services->storage_failing && !member->warned) {
        member->warned = true;
        Event notice = {.type = EVENT_NOTICE,
                        .notice = {"storage_failing",
                                   "The server cannot save just now. You will join once it can."}};
        Bytes bytes = {0};
        message_encode(&bytes, &EVENT_SHAPE, &notice);
        connection_send(member->connection, (Slice){bytes.items, bytes.count});
        ARRAY_FREE(bytes);
    }
}

void members_await_welcome(Room *room)
{
    for (int seat = 0; room->gate.held.count > 0 && seat < MAX_SEATS; seat++)
        if (room->seats[seat] && room->seats[seat]->state == MEMBER_WELCOMED)
            keep_waiting(room->seats[seat]);
}

static bool has_newcomer(const Room *room)
{
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (room->seats[seat] && room->seats[seat]->state == MEMBER_SEATED)
            return true;
    return false;
}

void members_seat_next(Room *room)
{
    /* Deciding takes members off the list, so walk a copy. An empty one allocates nothing. */
    ARRAY(Member *) queue = {0};
    for (size_t i = 0; i < room->waiting.count; i++)
        ARRAY_PUSH(queue, room->waiting.items[i]);
    for (size_t i = 0; i < queue.count && !has_newcomer(room); i++)
        if (!decide(queue.items[i]))
            keep_waiting(queue.items[i]);
    ARRAY_FREE(queue);
}

void members_welcome(Room *room)
{
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Member *member = room->seats[seat];
        if (!member || member->state != MEMBER_SEATED)
            continue;
        Event joined = {.type = EVENT_JOINED,
                        .frame = session_frame(room->session),
                        .joined = {.protocol = PROTOCOL_VERSION,
                                   .world = room->services->world->name,
                                   .session = room->name,
                                   .player = member->name,
                                   .entity = seat_entity(seat),
                                   .token = member->token}};
        gate_hold(&room->gate, 1U << seat, &joined);
        forget_token(member);
        member->state = MEMBER_WELCOMED;
    }
}
