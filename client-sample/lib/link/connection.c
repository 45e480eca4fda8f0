#include "client-sample/lib/link/connection.h"

#include "client-sample/lib/client.h"
#include "client-sample/lib/convert.h"
#include "client-sample/lib/link/spelling.h"
#include "client-sample/lib/world/bounds.h"
#include "protocol/enet/backoff.h"

enum {
    CONNECT_SECONDS = 8,
    LEAVE_SECONDS = 2,
    SILENCE_SECONDS = 2,
    /* A server that answers a new call, yet for this long not the old link, has forgotten that. */
    LAST_CHANCE_SECONDS = 1,
};

static bool may_reconnect(const SbClient *client)
{
    return client->reconnects &&
           (client->state == SB_STATE_PLAYING || client->state == SB_STATE_RECONNECTING);
}

static void start_reconnecting(SbClient *client, const char *reason, const char *text)
{
    if (client->state == SB_STATE_RECONNECTING)
        return;
    sb_self(client); /* the last sight of the player, which is shown meanwhile */
    mailbox_add_reconnecting(&client->mailbox, reason, text);
    client->state = SB_STATE_RECONNECTING;
}

/* Forgets all that holds for one link only. The world stays, to be looked at. */
static void drop_link(SbClient *client)
{
    link_close(&client->link);
    client->welcomed = client->seated = false;
    snapshot_history_free(&client->history);
    client->history = (SnapshotHistory){0};
    client->prediction = (Prediction){0};
    client->clock = (Clock){0};
    client->scenery.stale = true;
    client->autopilot =
        (Autopilot){client->autopilot.state, .x = client->autopilot.x, .z = client->autopilot.z};
}

static void shut(SbClient *client)
{
    link_close(&client->link);
    redial_stop(&client->redial);
    client->seated = false;
    client->state = SB_STATE_CLOSED;
}

static void fail(SbClient *client, const char *reason, const char *text)
{
    mailbox_add_error(&client->mailbox, reason, text);
    shut(client);
}

/* Whether the same login may well be let in later. */
static bool is_passing(Reason reason)
{
    return reason == REASON_SHUTDOWN || reason == REASON_TOO_SLOW || reason == REASON_STORAGE ||
           reason == REASON_JOIN_TIMEOUT || reason == REASON_SERVER_FULL ||
           reason == REASON_SESSION_FULL || reason == REASON_TOO_MANY_ATTEMPTS ||
           reason == REASON_ADDRESS_FULL;
}

static void start_over(SbClient *client)
{
    Error error;
    drop_link(client);
    client->state = SB_STATE_CONNECTING;
    client->deadline = client->now + CONNECT_SECONDS;
    if (!link_open(&client->link, client->server, &error))
        fail(client, "cannot_connect", error.message);
}

/* Acts on a `refused` or `goodbye` event. */
static void part(SbClient *client, const Event *event)
{
    if (may_reconnect(client) && is_passing(event->parting.reason)) {
        start_reconnecting(client, REASON_NAMES[event->parting.reason],
                           or_empty(event->parting.text));
        drop_link(client);
    } else if (client->state == SB_STATE_JOINING && spelling_adopt(client, event)) {
        start_over(client);
    } else {
        mailbox_add(&client->mailbox, event, client->session.player);
        shut(client);
    }
}

/* Runs in the first update, so that what is wrong with sb_connect's arguments becomes an event. */
static void begin(SbClient *client)
{
    client->deadline = client->now + CONNECT_SECONDS;
    if (client->bad_invite) {
        fail(client, "cannot_connect", client->bad_invite);
    } else if (!*client->session.token) {
        fail(client, "cannot_connect", "a token is needed; sb_identity_token makes and keeps one");
    } else if (!name_is_valid(client->session.session) || !name_is_valid(client->session.player)) {
        const char *text =
            arena_format(&client->mailbox.arena,
                         "a name is 1 to %d bytes of printable UTF-8, with no space at either end",
                         MAX_NAME_BYTES);
        part(client, &(Event){.type = EVENT_REFUSED, .parting = {REASON_BAD_NAME, text}});
    }
}

static void call_once_found(SbClient *client)
{
    Error error;
    LookupResult result = lookup_poll(client->lookup, &client->server, &error);
    if (result == LOOKUP_PENDING)
        return;
    lookup_free(client->lookup);
    client->lookup = NULL;
    if (result == LOOKUP_FAILED || !link_open(&client->link, client->server, &error))
        fail(client, "cannot_connect", error.message);
}

static void ask_to_join(SbClient *client)
{
    Error error;
    if (!trust_check(&client->trust, client->address, &client->link, &error)) {
        fail(client, "untrusted", error.message);
        return;
    }
    const SbSession *session = &client->session;
    JoinRequest join = {.protocol = PROTOCOL_VERSION,
                        .session = session->session,
                        .player = session->player,
                        .token = session->token,
                        .password = client->password,
                        .session_password = client->session_password,
                        .language = client->language,
                        .features = {client->features.items, client->features.count}};
    client_request(client, &(Request){.type = REQUEST_JOIN, .join = join});
    client->heard_at = client->now;
    if (client->state == SB_STATE_CONNECTING)
        client->state = SB_STATE_JOINING;
}

/* Copies only what has changed, so that rejoining again and again takes no more memory. */
static void keep_text(SbClient *client, const char **kept, const char *text)
{
    if (text && !text_equal(*kept, text))
        *kept = arena_text(&client->arena, text);
}

static bool accept_join(SbClient *client, const Event *event, Error *error)
{
    if (client->welcomed)
        return error_set(error, "the client has already joined");
    SbSession *session = &client->session;
    session->entity = event->joined.entity;
    keep_text(client, &session->world, or_empty(event->joined.world));
    keep_text(client, &session->session, event->joined.session);
    keep_text(client, &session->player, event->joined.player);
    textbox_free(&client->textbox); /* the server ended any dialogue when the player left */
    client->joined = client->welcomed = true;
    return true;
}

static bool receive_event(SbClient *client, Slice message, Error *error)
{
    Event event;
    Decoded decoded = message_decode(message, &EVENT_SHAPE, &event, &client->mailbox.arena, error);
    if (decoded != DECODED_OK)
        return decoded == DECODED_IGNORED;
    client->stats.events++;
    if (event.type == EVENT_REFUSED || event.type == EVENT_GOODBYE) {
        part(client, &event);
        return true;
    }
    if (!bounds_check_event(&event, error) ||
        (event.type == EVENT_JOINED && !accept_join(client, &event, error)) ||
        !mosaic_apply_event(&client->mosaic, &event, error) ||
        !fetcher_apply_event(&client->fetcher, &event, error) ||
        !mirror_apply_event(&client->mirror, &event, client->session.player, error))
        return false;
    if (event.type == EVENT_FILE)
        return true;
    gallery_apply_event(&client->gallery, &event);
    scenery_apply_event(&client->scenery, &event, client->session.entity);
    sprites_apply_event(&client->sprites, &event);
    textbox_apply_event(&client->textbox, &event);
    opening_apply_event(&client->opening, &event);
    quest_log_apply_event(&client->quests, &event);
    party_apply_event(&client->party, &event, client->session.entity);
    autopilot_apply_event(&client->autopilot, &event, client->session.entity);
    mailbox_add(&client->mailbox, &event, client->session.player);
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
        scenery_apply_view(&client->scenery, view);
    clock_hear_snapshot(&client->clock, view->frame, client->now);
    client->stats.loss = (float)client->clock.loss;
    client->stats.snapshots++;
    client->stats.frame = view->frame;
    client->stats.commands_run =
        client->stats.commands_made - (client->prediction.made - client->prediction.run);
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
    } else if (client->lookup) {
        error_set(&error, "looking up %s took too long", client->address);
        fail(client, "cannot_connect", error.message);
    } else if (client->state == SB_STATE_CONNECTING) {
        error_set(&error, "no answer from %s: is a server running there?", client->address);
        fail(client, "unreachable", error.message);
    } else {
        error_set(&error, "lost the connection to %s", client->address);
        if (may_reconnect(client)) {
            start_reconnecting(client, "lost", error.message);
            drop_link(client);
        } else {
            fail(client, "lost", error.message);
        }
    }
}

/* ENet discards unread messages when a disconnect arrives, so a client that was not updated for a
 * while misses its goodbye. The disconnect's number still says why. */
static void hear_disconnect(SbClient *client, uint32_t reason)
{
    bool known = reason != REASON_UNKNOWN && reason < REASON_COUNT;
    if (!known || client->state == SB_STATE_LEAVING) {
        lose_server(client);
        return;
    }
    const char *text = arena_format(&client->mailbox.arena, "the server closed the connection (%s)",
                                    REASON_NAMES[reason]);
    Event parting = {.type = client->welcomed ? EVENT_GOODBYE : EVENT_REFUSED,
                     .parting = {(Reason)reason, text}};
    part(client, &parting);
}

/* Someone on the way may have done it, so it is no reason to give up on the server. */
static void hear_garble(SbClient *client)
{
    if (may_reconnect(client))
        lose_server(client);
    else
        fail(client, "malformed", "a message from the server could not be decrypted");
}

static void receive(SbClient *client)
{
    for (LinkEvent event; (event = link_poll(&client->link)).news != LINK_QUIET;) {
        if (event.news == LINK_CONNECTED)
            ask_to_join(client);
        else if (event.news == LINK_MESSAGE)
            receive_message(client, event.channel, event.message);
        else if (event.news == LINK_GARBLED)
            hear_garble(client);
        else
            hear_disconnect(client, event.reason);
    }
}

static bool is_silent(const SbClient *client)
{
    return !client->link.host || client->now - client->heard_at > SILENCE_SECONDS;
}

static void call_again(SbClient *client)
{
    Error error;
    error_set(&error, "%s has gone silent", client->address);
    start_reconnecting(client, "silent", error.message);
    double patience = client->link.host ? LAST_CHANCE_SECONDS : 0;
    if (redial_update(&client->redial, client->server, client->now) >= patience) {
        drop_link(client);
        client->link = redial_take(&client->redial);
        ask_to_join(client);
    }
}

static void watch_link(SbClient *client)
{
    bool heard = link_take_heard(&client->link);
    if (heard || (client->state == SB_STATE_CONNECTING && client->link.peer))
        backoff_limit(client->link.peer);
    if (heard) {
        client->heard_at = client->now;
        redial_stop(&client->redial);
        if (client->state == SB_STATE_CONNECTING) /* a slow handshake is still an answer */
            client->deadline = client->now + CONNECT_SECONDS;
    }
    bool waiting = client->state == SB_STATE_CONNECTING || client->state == SB_STATE_LEAVING;
    bool stranded = client->state == SB_STATE_RECONNECTING && !client->link.host;
    if (may_reconnect(client) && is_silent(client))
        call_again(client);
    else if (stranded || (waiting && client->now > client->deadline))
        lose_server(client);
}

void connection_update(SbClient *client)
{
    if (client->state == SB_STATE_CONNECTING && !client->updated)
        begin(client);
    if (client->state == SB_STATE_CONNECTING && client->lookup)
        call_once_found(client);
    receive(client);
    watch_link(client);

    bool joining = client->state == SB_STATE_JOINING || client->state == SB_STATE_RECONNECTING;
    if (joining && client->welcomed && !is_silent(client) &&
        prediction_body(&client->prediction, &client->scenery)) {
        client->state = SB_STATE_PLAYING;
        client->redial.calls = 0;
        mailbox_add_ready(&client->mailbox, client->stats.frame);
    }
}

void sb_set_reconnect(SbClient *client, bool on)
{
    client->reconnects = on;
}

void sb_leave(SbClient *client)
{
    if (client->state == SB_STATE_CONNECTING || client->state == SB_STATE_RECONNECTING) {
        shut(client);
    } else if (client->state == SB_STATE_JOINING || client->state == SB_STATE_PLAYING) {
        link_hang_up(&client->link);
        client->seated = false;
        client->state = SB_STATE_LEAVING;
        client->deadline = client->now + LEAVE_SECONDS;
    }
}
