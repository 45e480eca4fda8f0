/* The life of a connection: joining, routing what arrives, the frame clock, and leaving. */
#include "client-sample/lib/client.h"

#include <string.h>

#include "client-sample/lib/bounds.h"
#include "client-sample/lib/convert.h"

_Static_assert((int)SB_FRAMES_PER_SECOND == FRAMES_PER_SECOND, "both ends count the same frames");

enum {
    CONNECT_SECONDS = 8,
    LEAVE_SECONDS = 2,
    FRAMES_PER_INPUT = 2,
    MAX_CATCH_UP_FRAMES = 8, /* the rest of a longer hitch is skipped, not played late */
};

static const double FRAME_SECONDS = 1.0 / FRAMES_PER_SECOND;

const char *sb_version(void)
{
    return SPRINGBERRY_VERSION;
}

SbClient *sb_connect(const char *address, const char *session, const char *player,
                     const char *token)
{
    SbClient *client = NEW(SbClient);
    client->address = arena_text(&client->arena, or_empty(address));
    client->session = (SbSession){
        .session = arena_text(&client->arena, or_empty(session)),
        .player = arena_text(&client->arena, or_empty(player)),
        .token = arena_text(&client->arena, or_empty(token)),
    };
    if (!link_open(&client->link, client->address, &client->link_error))
        link_close(&client->link);
    return client;
}

static void shut(SbClient *client)
{
    link_close(&client->link);
    client->state = SB_STATE_CLOSED;
}

static void fail(SbClient *client, const char *reason, const char *text)
{
    mailbox_add_error(&client->mailbox, reason, text);
    shut(client);
}

static void transmit(SbClient *client, int channel)
{
    link_send(&client->link, channel, &client->outgoing);
    client->stats.bytes_sent += (int64_t)client->outgoing.count;
    client->outgoing.count = 0;
}

void client_request(SbClient *client, const Request *request)
{
    message_encode(&client->outgoing, &REQUEST_SHAPE, request);
    transmit(client, CHANNEL_ORDERED);
}

/* Runs in the first update, so that what is wrong with sb_connect's arguments becomes an event. */
static void begin(SbClient *client)
{
    client->deadline = client->now + CONNECT_SECONDS;
    if (!client->link.host) {
        fail(client, "cannot_connect", client->link_error.message);
    } else if (!name_is_valid(client->session.session) || !name_is_valid(client->session.player)) {
        const char *text =
            arena_format(&client->mailbox.arena,
                         "a name is 1 to %d bytes of printable UTF-8, with no space at either end",
                         MAX_NAME_BYTES);
        Event refusal = {.type = EVENT_REFUSED, .parting = {REASON_BAD_NAME, text}};
        mailbox_add(&client->mailbox, &refusal, client->session.player);
        shut(client);
    }
}

static void ask_to_join(SbClient *client)
{
    const SbSession *session = &client->session;
    JoinRequest join = {PROTOCOL_VERSION, session->session, session->player,
                        *session->token ? session->token : NULL};
    client_request(client, &(Request){.type = REQUEST_JOIN, .join = join});
    client->state = SB_STATE_JOINING;
}

static bool accept_join(SbClient *client, const Event *event, Error *error)
{
    if (client->joined)
        return error_set(error, "the client has already joined");
    SbSession *session = &client->session;
    session->world = arena_text(&client->arena, or_empty(event->joined.world));
    session->entity = event->joined.entity;
    if (event->joined.player)
        session->player = arena_text(&client->arena, event->joined.player);
    if (event->joined.token)
        session->token = arena_text(&client->arena, event->joined.token);
    client->joined = true;
    return true;
}

static bool receive_event(SbClient *client, Slice message, Error *error)
{
    Event event;
    Decoded decoded = message_decode(message, &EVENT_SHAPE, &event, &client->mailbox.arena, error);
    if (decoded != DECODED_OK)
        return decoded == DECODED_IGNORED;
    if (!bounds_check_event(&event, error) ||
        (event.type == EVENT_JOINED && !accept_join(client, &event, error)) ||
        !mirror_apply_event(&client->mirror, &event, client->session.player, error))
        return false;
    scenery_apply_event(&client->scenery, &event);
    textbox_apply_event(&client->textbox, &event);
    party_apply_event(&client->party, &event, client->session.entity);
    autopilot_apply_event(&client->autopilot, &event, client->session.entity);
    mailbox_add(&client->mailbox, &event, client->session.player);
    client->stats.events++;
    if (event.type == EVENT_REFUSED || event.type == EVENT_GOODBYE)
        shut(client);
    return true;
}

static bool receive_snapshot(SbClient *client, Slice message, Error *error)
{
    client->stats.snapshot_bytes += (int64_t)message.size;
    const View *view;
    Decoded decoded = snapshot_decode(message, &client->history, &view, error);
    if (decoded != DECODED_OK)
        return decoded == DECODED_IGNORED;
    if (!bounds_check_view(view, error) || !prediction_rebase(&client->prediction, view, error))
        return false;
    if (scenery_shows(&client->scenery, view))
        scenery_apply_view(&client->scenery, view, client->session.entity);
    client->stats.snapshots++;
    client->stats.frame = view->frame;
    client->stats.commands_run = client->prediction.run;
    client->stats.round_trip = (float)client->link.peer->roundTripTime / 1000;
    return true;
}

static void receive_message(SbClient *client, int channel, Slice message)
{
    Error error;
    bool ordered = channel == CHANNEL_ORDERED;
    client->stats.bytes_received += (int64_t)message.size;
    if (!(ordered ? receive_event : receive_snapshot)(client, message, &error)) {
        error_set(&error, "the server sent a malformed %s: %s", ordered ? "event" : "snapshot",
                  error.message);
        fail(client, "malformed", error.message);
    }
}

/* The server has hung up without a goodbye, or has not been heard from in time. */
static void lose_server(SbClient *client)
{
    Error error;
    if (client->state == SB_STATE_LEAVING) {
        shut(client);
    } else if (client->state == SB_STATE_CONNECTING) {
        error_set(&error, "no answer from %s: is a server running there?", client->address);
        fail(client, "unreachable", error.message);
    } else {
        error_set(&error, "lost the connection to %s", client->address);
        fail(client, "lost", error.message);
    }
}

/* ENet discards unread messages when a disconnect arrives, so a client that was not updated for a
 * while misses its goodbye. The disconnect's number still says why. */
static void hear_disconnect(SbClient *client, uint32_t reason)
{
    bool known = reason != REASON_UNKNOWN && reason <= REASON_SHUTDOWN;
    if (!known || client->state == SB_STATE_LEAVING) {
        lose_server(client);
        return;
    }
    const char *text = arena_format(&client->mailbox.arena, "the server closed the connection (%s)",
                                    REASON_NAMES[reason]);
    Event parting = {.type = client->joined ? EVENT_GOODBYE : EVENT_REFUSED,
                     .parting = {(Reason)reason, text}};
    mailbox_add(&client->mailbox, &parting, client->session.player);
    shut(client);
}

static void receive(SbClient *client)
{
    for (LinkEvent event; (event = link_poll(&client->link)).news != LINK_QUIET;) {
        if (event.news == LINK_CONNECTED)
            ask_to_join(client);
        else if (event.news == LINK_MESSAGE)
            receive_message(client, event.channel, event.message);
        else
            hear_disconnect(client, event.reason);
    }
    bool waiting = client->state == SB_STATE_CONNECTING || client->state == SB_STATE_LEAVING;
    if (waiting && client->now > client->deadline)
        lose_server(client);
}

static void make_command(SbClient *client)
{
    Command command = controls_next(&client->controls);
    autopilot_steer(&client->autopilot, &client->prediction, &client->scenery, &command);
    prediction_add(&client->prediction, command);
    client->stats.commands_made++;
}

static void send_input(SbClient *client)
{
    InputPacket input;
    prediction_fill_input(&client->prediction, &input);
    input_encode(&client->outgoing, &input);
    transmit(client, CHANNEL_LATEST);
}

static void play(SbClient *client)
{
    autopilot_review(&client->autopilot, &client->prediction, &client->scenery, &client->textbox);
    double oldest = client->now - MAX_CATCH_UP_FRAMES * FRAME_SECONDS;
    if (client->next_frame < oldest)
        client->next_frame = oldest;
    for (int i = 0; i <= MAX_CATCH_UP_FRAMES && client->next_frame <= client->now; i++) {
        if (prediction_has_room(&client->prediction))
            make_command(client);
        client->next_frame += FRAME_SECONDS;
        client->frames_unsent++;
    }
    if (client->frames_unsent >= FRAMES_PER_INPUT) {
        send_input(client);
        client->frames_unsent %= FRAMES_PER_INPUT;
    }
}

void sb_update(SbClient *client, double now)
{
    mailbox_clear(&client->mailbox);
    client->now = now;
    if (!client->updated && client->state == SB_STATE_CONNECTING)
        begin(client);
    client->updated = true;

    receive(client);
    if (client->state == SB_STATE_JOINING && client->joined && sb_self(client)) {
        client->state = SB_STATE_PLAYING;
        /* Half a frame's lead keeps a 60 Hz caller's jitter from giving it none and then two. */
        client->next_frame = now - FRAME_SECONDS / 2;
        mailbox_add_ready(&client->mailbox, client->stats.frame);
    }
    if (client->state == SB_STATE_PLAYING)
        play(client);
    link_flush(&client->link);
}

void sb_pause(SbClient *client, bool on)
{
    if (client->state == SB_STATE_PLAYING)
        client_request(client, &(Request){.type = REQUEST_PAUSE, .pause = on});
}

_Static_assert((int)SB_STRIKE_HORN == STRIKE_HORN && (int)SB_STRIKE_ICE == STRIKE_ICE,
               "the public strikes have the protocol's numbers");

void sb_strike(SbClient *client, SbStrike kind)
{
    if (client->state == SB_STATE_PLAYING && kind >= SB_STRIKE_HORN && kind <= SB_STRIKE_ICE)
        client_request(client, &(Request){.type = REQUEST_STRIKE, .strike = (StrikeKind)kind});
}

_Static_assert((int)SB_MAX_CHAT_BYTES == MAX_CHAT_BYTES, "the public limit is the protocol's");

bool sb_chat(SbClient *client, const char *text)
{
    if (client->state != SB_STATE_PLAYING || !text || strlen(text) > MAX_CHAT_BYTES ||
        !text_is_utf8(text, strlen(text)))
        return false;
    client_request(client, &(Request){.type = REQUEST_CHAT, .chat = text});
    return true;
}

void sb_sync(SbClient *client, int32_t value)
{
    if (client->state == SB_STATE_PLAYING)
        client_request(client, &(Request){.type = REQUEST_SYNC, .sync = value});
}

void sb_leave(SbClient *client)
{
    if (client->state == SB_STATE_CONNECTING) {
        shut(client);
    } else if (client->state == SB_STATE_JOINING || client->state == SB_STATE_PLAYING) {
        link_hang_up(&client->link);
        client->state = SB_STATE_LEAVING;
        client->deadline = client->now + LEAVE_SECONDS;
    }
}

void sb_free(SbClient *client)
{
    if (!client)
        return;
    link_close(&client->link);
    ARRAY_FREE(client->outgoing);
    snapshot_history_free(&client->history);
    scenery_free(&client->scenery);
    mirror_free(&client->mirror);
    textbox_free(&client->textbox);
    mailbox_free(&client->mailbox);
    arena_free(&client->arena);
    free(client);
}

SbState sb_state(const SbClient *client)
{
    return client->state;
}

int sb_socket(const SbClient *client)
{
    return client->link.host ? client->link.host->socket : -1;
}

const SbStats *sb_stats(const SbClient *client)
{
    return &client->stats;
}

const SbSession *sb_session(const SbClient *client)
{
    return client->joined ? &client->session : NULL;
}
