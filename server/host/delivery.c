/* What leaves an instance for its players: saved events, notices and snapshots. */
#include "server/host/access/chat.h"
#include "server/host/member.h"

static void notify(Instance *instance, SeatSet audience, const char *code, const char *text)
{
    for (int seat = 0; instance->session && seat < MAX_SEATS; seat++)
        if (audience & (1U << seat) && instance_player(instance, seat))
            member_notify(instance->seats[seat], code, text);
}

int instance_notify(Instance *instance, const char *code, const char *text)
{
    notify(instance, ALL_SEATS, code, text);
    return instance->session ? instance_count_players(instance) : 0;
}

static void report_storage(Instance *instance, SeatSet audience)
{
    if (instance->services->storage_failing)
        notify(instance, audience, "storage_failing",
               "The server cannot save just now. New progress will appear once it can.");
    else
        notify(instance, audience, "storage_recovered", "The server is saving again.");
}

void instance_report_storage(Instance *instance)
{
    report_storage(instance, ALL_SEATS);
}

static void report_pause(Instance *instance, SeatSet audience)
{
    notify(instance, audience, "paused", "The game is paused until it has been saved.");
}

static void update_pause(Instance *instance)
{
    const Log *log = instance->services->log;
    if (!instance->paused && gate_is_full(&instance->gate)) {
        instance->paused = true;
        log_about(log, LOG_WARNING, (LogSubject){.session = instance->name},
                  "paused until it has been saved");
        report_pause(instance, ALL_SEATS);
    } else if (instance->paused && gate_pending_writes(&instance->gate) == 0 &&
               !instance->services->lease_lapsed) {
        instance->paused = false;
        log_about(log, LOG_INFO, (LogSubject){.session = instance->name}, "resumed");
        notify(instance, ALL_SEATS, "resumed", "The game has been saved and goes on.");
    }
}

static void disclose_chat_log(Member *member)
{
    Arena arena = {0};
    const char *text = chat_disclosure(member->instance->services->access, &arena);
    if (text)
        member_notify(member, "chat_logged", text);
    arena_free(&arena);
}

static void deliver(void *context, int seat, EventType type, Slice event)
{
    Instance *instance = context;
    Member *member = instance->seats[seat];
    if (type == EVENT_JOINED) {
        connection_admit(member->connection);
        member->state = MEMBER_PLAYING;
    }
    connection_send(member->connection, event);
    if (type == EVENT_JOINED && instance->services->storage_failing != member->warned)
        report_storage(instance, 1U << seat);
    if (type == EVENT_JOINED)
        disclose_chat_log(member);
    if (type == EVENT_JOINED && instance->paused)
        report_pause(instance, 1U << seat);
    if (type == EVENT_JOINED &&
        instance->services->faults.listed.count + instance->services->faults.warnings.count > 0)
        member_show_faults(member);
}

void instance_deliver(Instance *instance)
{
    if (!instance->services->lease_lapsed)
        gate_release(&instance->gate, deliver, instance);
    if (instance->orders.count > 0)
        order_queue_release(instance);
}

void instance_release(Instance *instance)
{
    instance_deliver(instance);
    if (instance->stopping && gate_pending_writes(&instance->gate) == 0)
        instance_close(instance, instance->stop_reason, instance->stop_text);
    else if (instance->session)
        update_pause(instance);
}

void instance_send_snapshots(Instance *instance)
{
    if (!instance->session || instance->paused ||
        session_frame(instance->session) == instance->shown_frame)
        return;
    instance->shown_frame = session_frame(instance->session);

    Connection *connections[MAX_SEATS];
    View views[MAX_SEATS];
    size_t count = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Member *player = instance_player(instance, seat);
        if (player) {
            connections[count] = player->connection;
            views[count++] = session_view(instance->session, seat);
        }
    }
    if (count > 0)
        connections_send_views(connections, views, count);
}
