#include "client-sample/lib/link/connection.h"

#include <string.h>

#include "client-sample/lib/client.h"
#include "client-sample/lib/convert.h"
#include "client-sample/lib/link/receive.h"
#include "client-sample/lib/link/spelling.h"
#include "protocol/enet/backoff.h"
#include "protocol/secure/login.h"

enum {
    CONNECT_SECONDS = 8,
    LEAVE_SECONDS = 2,
    SILENCE_SECONDS = 2,
    /* A server that answers a new call, yet for this long not the old link, has forgotten that. */
    LAST_CHANCE_SECONDS = 1,
    /* A server that is cut off from its fleet still answers, but lets nobody in. */
    JOIN_SECONDS = 3,
    /* Long enough for a fleet to take a session from a server that has died. */
    SEARCH_SECONDS = 20,
};

/* How long a call has to itself, before the invite's addresses are called as well. */
static const double HEAD_START_SECONDS = 0.25;
static const double REDIRECT_HEAD_START_SECONDS = 1.5;

static bool is_first_join(const SbClient *client)
{
    return client->state == SB_STATE_CONNECTING || client->state == SB_STATE_JOINING;
}

static bool has_other_servers(const SbClient *client)
{
    return client->itinerary.hops > 0 || itinerary_count(&client->itinerary) > 1;
}

/* A client that does not reconnect still sees a handover through. */
static bool may_reconnect(const SbClient *client)
{
    if (client->state == SB_STATE_RECONNECTING)
        return client->reconnects || client->search.code;
    return client->reconnects && client->state == SB_STATE_PLAYING;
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
    client->silent_at = -INFINITY;
    client->welcomed = client->seated = false;
    snapshot_history_free(&client->history);
    client->history = (SnapshotHistory){0};
    client->prediction = (Prediction){0};
    client->rest = (Rest){0};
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
           reason == REASON_ADDRESS_FULL || reason == REASON_ELSEWHERE;
}

/* Whether another server of the invite may well let the same login in now. */
static bool is_one_servers_trouble(Reason reason)
{
    return reason == REASON_SHUTDOWN || reason == REASON_STORAGE || reason == REASON_SERVER_FULL;
}

static void call(SbClient *client)
{
    Error error;
    bool redirected = client->itinerary.hops > 0;
    client->silent_at =
        client->now + (redirected ? REDIRECT_HEAD_START_SECONDS : HEAD_START_SECONDS);
    if (!link_open(&client->link, client->itinerary.current, &error))
        fail(client, "cannot_connect", error.message);
}

static void start_over(SbClient *client)
{
    drop_link(client);
    client->state = SB_STATE_CONNECTING;
    client->deadline = client->now + CONNECT_SECONDS;
    call(client);
}

/* Leaves this server for another. A first join that finds no seat in time fails with these words.
 */
static void look_elsewhere(SbClient *client, const char *code, const char *text)
{
    Search *search = &client->search;
    if (!search->code)
        search->deadline = client->now + SEARCH_SECONDS;
    search->code = code;
    error_set(&search->setback, "%s", text);
    if (is_first_join(client))
        client->state = SB_STATE_CONNECTING;
    drop_link(client);
}

static void follow(SbClient *client, const char *address)
{
    Error error;
    if (address)
        error_set(&error, "the session is at %s, which cannot be reached",
                  text_quote(address).text);
    else
        error_set(&error, "no server of %s could take the session", client->address);
    look_elsewhere(client, "unreachable", error.message);
    redial_keep_pace(&client->redial);
    if (itinerary_follow(&client->itinerary, address))
        client->silent_at = client->now + REDIRECT_HEAD_START_SECONDS;
}

/* Acts on a `refused` or `goodbye` event. */
static void part(SbClient *client, const Event *event)
{
    Reason reason = event->parting.reason;
    bool again = (may_reconnect(client) && is_passing(reason)) ||
                 (client->state == SB_STATE_PLAYING && reason == REASON_ELSEWHERE);
    if (again)
        start_reconnecting(client, REASON_NAMES[reason], or_empty(event->parting.text));
    if (reason == REASON_ELSEWHERE && (again || is_first_join(client))) {
        follow(client, event->parting.address);
    } else if (again) {
        drop_link(client);
    } else if (is_first_join(client) && is_one_servers_trouble(reason) &&
               client->itinerary.hops == 0 && itinerary_strike(&client->itinerary)) {
        look_elsewhere(client, "unreachable", or_empty(event->parting.text));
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
    } else if (strlen(client->session.token) < MIN_TOKEN_BYTES ||
               strlen(client->session.token) > MAX_TOKEN_BYTES) {
        part(client, &(Event){.type = EVENT_REFUSED,
                              .parting = {REASON_MALFORMED, .text = "a token is 32 to 128 bytes"}});
    } else if (!name_is_valid(client->session.session) || !name_is_valid(client->session.player)) {
        const char *text =
            arena_format(&client->mailbox.arena,
                         "a name is 1 to %d bytes of printable UTF-8, with no space at either end",
                         MAX_NAME_BYTES);
        part(client, &(Event){.type = EVENT_REFUSED, .parting = {REASON_BAD_NAME, .text = text}});
    }
}

static void call_once_found(SbClient *client)
{
    Error error;
    LookupResult result = itinerary_poll(&client->itinerary, &error);
    if (result == LOOKUP_FOUND)
        call(client);
    else if (result == LOOKUP_FAILED)
        fail(client, "cannot_connect", error.message);
}

/* One stranger among a name's addresses, or at a dead server's, need not keep the player out. */
static void distrust(SbClient *client, const char *why)
{
    Error error;
    if (client->itinerary.hops > 0) {
        error_set(&error, "%s sent the player on to a server with another key", client->address);
        look_elsewhere(client, "untrusted", error.message);
    } else if (itinerary_strike(&client->itinerary)) {
        look_elsewhere(client, "untrusted", why);
    } else {
        fail(client, "untrusted", why);
    }
}

static void ask_to_join(SbClient *client)
{
    Error error;
    if (!trust_check(&client->trust, client->address, &client->link, &error)) {
        distrust(client, error.message);
        return;
    }
    const SbSession *session = &client->session;
    JoinRequest join = {.protocol = PROTOCOL_VERSION,
                        .session = session->session,
                        .player = session->player,
                        .password = client->password,
                        .session_password = client->session_password,
                        .language = client->language,
                        .features = {client->features.items, client->features.count}};
    SignedLogin login = login_sign(session->token, &client->link.server_key);
    login_put(&login, &join);
    client_join(client, join);
    redial_stop(&client->redial);
    client->search.asked_at = client->now;
    client->silent_at = client->now + SILENCE_SECONDS;
    if (client->state == SB_STATE_CONNECTING)
        client->state = SB_STATE_JOINING;
}

static bool take_event(SbClient *client, Slice message, Error *error)
{
    Event event;
    Decoded decoded = message_decode(message, &EVENT_SHAPE, &event, &client->mailbox.arena, error);
    if (decoded != DECODED_OK)
        return decoded == DECODED_IGNORED &&
               blueprint_shelf_take(&client->blueprints, message, error);
    client->stats.events++;
    if (event.type == EVENT_MAP && client->blueprints.pending)
        return receive_map_by_blueprint(client, &event, error);
    if (event.type != EVENT_REFUSED && event.type != EVENT_GOODBYE)
        return receive_event(client, &event, error);
    part(client, &event);
    return true;
}

static void receive_message(SbClient *client, int channel, Slice message)
{
    Error error;
    bool ordered = channel == CHANNEL_ORDERED;
    client->stats.bytes_received += (int64_t)message.size;
    if (!(ordered ? take_event : receive_snapshot)(client, message, &error)) {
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
    } else if (itinerary_count(&client->itinerary) == 0) {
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
    if (!known && is_first_join(client) && has_other_servers(client)) {
        look_elsewhere(client, "lost", "the server closed the connection");
        return;
    }
    if (!known || client->state == SB_STATE_LEAVING) {
        lose_server(client);
        return;
    }
    const char *text = arena_format(&client->mailbox.arena, "the server closed the connection (%s)",
                                    REASON_NAMES[reason]);
    Event parting = {.type = client->welcomed ? EVENT_GOODBYE : EVENT_REFUSED,
                     .parting = {(Reason)reason, .text = text}};
    part(client, &parting);
}

/* Someone on the way may have done it, so it is no reason to give up on the server. */
static void hear_garble(SbClient *client)
{
    static const char TEXT[] = "a message from the server could not be decrypted";
    if (may_reconnect(client))
        lose_server(client);
    else if (is_first_join(client) && has_other_servers(client))
        look_elsewhere(client, "malformed", TEXT);
    else
        fail(client, "malformed", TEXT);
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
    return client->now > client->silent_at;
}

static void call_again(SbClient *client)
{
    if (client->state == SB_STATE_PLAYING) {
        Error error;
        error_set(&error, "%s has gone silent", client->address);
        start_reconnecting(client, "silent", error.message);
    }
    double patience = client->link.secured ? LAST_CHANCE_SECONDS : 0;
    if (redial_update(&client->redial, &client->itinerary, client->now) >= patience) {
        drop_link(client);
        client->link = redial_take(&client->redial, &client->itinerary);
        ask_to_join(client);
    }
}

/* Each wait is longer than the last, so that a fleet that is merely slow is joined in the end. */
static bool is_kept_waiting(const SbClient *client)
{
    const Search *search = &client->search;
    return (client->state == SB_STATE_JOINING || may_reconnect(client)) && client->link.secured &&
           !client->welcomed && has_other_servers(client) &&
           client->now > search->asked_at + JOIN_SECONDS + search->slow_joins;
}

static bool has_searched_too_long(const SbClient *client)
{
    bool bounded = client->state == SB_STATE_CONNECTING ||
                   (client->state == SB_STATE_RECONNECTING && !client->reconnects);
    return bounded && client->search.code && client->now > client->search.deadline;
}

static bool is_overdue(const SbClient *client)
{
    if (client->state == SB_STATE_RECONNECTING)
        return !may_reconnect(client) && !client->link.host;
    bool calling = client->state == SB_STATE_CONNECTING && !client->search.code;
    return (calling || client->state == SB_STATE_LEAVING) && client->now > client->deadline;
}

static void watch_link(SbClient *client)
{
    bool heard = link_take_heard(&client->link);
    if (heard || (client->state == SB_STATE_CONNECTING && client->link.peer))
        backoff_limit(client->link.peer);
    if (heard) {
        client->silent_at = client->now + SILENCE_SECONDS;
        redial_stop(&client->redial);
        if (client->state == SB_STATE_CONNECTING) /* a slow handshake is still an answer */
            client->deadline = client->now + CONNECT_SECONDS;
    }
    if (is_kept_waiting(client)) {
        client->search.slow_joins++;
        look_elsewhere(client, "unreachable", "the servers answer, but let nobody in just now");
    }
    bool searching =
        client->state == SB_STATE_CONNECTING && (client->search.code || has_other_servers(client));
    if (has_searched_too_long(client))
        fail(client, client->search.code, client->search.setback.message);
    else if (is_overdue(client))
        lose_server(client);
    else if ((searching || may_reconnect(client)) && is_silent(client))
        call_again(client);
}

void connection_update(SbClient *client)
{
    if (client->state == SB_STATE_CONNECTING && !client->updated)
        begin(client);
    if (client->state != SB_STATE_CLOSED)
        call_once_found(client);
    receive(client);
    watch_link(client);

    bool joining = client->state == SB_STATE_JOINING || client->state == SB_STATE_RECONNECTING;
    if (joining && client->welcomed && !is_silent(client) &&
        prediction_body(&client->prediction, &client->scenery)) {
        client->state = SB_STATE_PLAYING;
        client->search = (Search){0};
        redial_reset(&client->redial);
        itinerary_note_playing(&client->itinerary);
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
