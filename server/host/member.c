#include "server/host/member.h"

void member_arrive(Room *room, Connection *connection, const JoinRequest *request)
{
    Member *member = NEW(Member);
    member->room = room;
    member->connection = connection;
    member->name = memory_copy_text(request->player);
    if (request->token && *request->token)
        member->token = memory_copy_text(request->token);
    connection_adopt(connection, member);
    ARRAY_PUSH(room->waiting, member);
}

static void stop_waiting(Member *member)
{
    Room *room = member->room;
    size_t index = 0;
    while (room->waiting.items[index] != member)
        index++;
    ARRAY_REMOVE(room->waiting, index);
}

static void forget_token(Member *member)
{
    token_free(member->token);
    member->token = NULL;
}

static void give_up_seat(Member *member)
{
    Room *room = member->room;
    room->seats[member->seat] = NULL;
    gate_vacate(&room->gate, member->seat);
    if (room->session) {
        ARRAY_PUSH(room->inputs, (Input){.type = INPUT_LEAVE, .seat = member->seat});
        room->leave_queued = true;
    }
}

void member_depart(Member *member, const char *why)
{
    bool waiting = member->state == MEMBER_WAITING;
    log_write(member->room->services->log, LOG_INFO, "session '%s': '%s' %s: %s",
              member->room->name, member->name, waiting ? "did not join" : "left", why);
    if (waiting)
        stop_waiting(member);
    else
        give_up_seat(member);
    forget_token(member);
    free(member->name);
    free(member);
}

void member_dismiss(Member *member, Reason reason, const char *text)
{
    connection_close(member->connection, reason, text);
    member_depart(member, text);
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
    int free_seat = -1;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Member *holder = room->seats[seat];
        if (holder && text_equal(holder->name, name)) {
            member_dismiss(holder, REASON_REPLACED, "this player has logged in again");
            return seat;
        }
        if (!holder && free_seat < 0)
            free_seat = seat;
    }
    return free_seat;
}

static void claim_name(Member *member)
{
    Room *room = member->room;
    if (!member->token)
        member->token = token_make();
    const Login *login = roster_claim(&room->roster, member->name, member->token);
    store_claim(room->services->store, room->name, login, room);
    gate_begin_write(&room->gate);
}

static void take_seat(Member *member, Identity identity)
{
    Room *room = member->room;
    int seat = make_seat(room, member->name);
    if (seat < 0) {
        member_dismiss(member, REASON_SESSION_FULL, "every seat of this session is taken");
        return;
    }
    if (identity == IDENTITY_NEW)
        claim_name(member);
    else
        forget_token(member);

    stop_waiting(member);
    member->state = MEMBER_SEATED;
    member->seat = seat;
    room->seats[seat] = member;
    const char *name = arena_text(&room->input_data, member->name);
    ARRAY_PUSH(room->inputs, (Input){.type = INPUT_JOIN, .seat = seat, .name = name});
    log_write(room->services->log, LOG_INFO, "session '%s': '%s' joined from %s", room->name,
              member->name, connection_address(member->connection));
}

/* Seats or refuses a member. False if they must wait on. */
static bool decide(Member *member)
{
    Room *room = member->room;
    if (!room->session)
        return false;
    Identity identity = roster_identify(&room->roster, member->name, member->token);
    switch (identity) {
    case IDENTITY_WRONG:
        member_dismiss(member, REASON_NAME_TAKEN, "this name was claimed with another token");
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
    take_seat(member, identity);
    return true;
}

void members_seat_waiting(Room *room)
{
    /* Deciding takes members off the list, so walk a copy. An empty one allocates nothing. */
    ARRAY(Member *) queue = {0};
    for (size_t i = 0; i < room->waiting.count; i++)
        ARRAY_PUSH(queue, room->waiting.items[i]);
    for (size_t i = 0; i < queue.count; i++) {
        Member *member = queue.items[i];
        if (!decide(member) && ++member->waited_ticks > MAX_JOIN_WAIT_TICKS)
            member_dismiss(member, REASON_STORAGE, "the server cannot reach its saves just now");
    }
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
