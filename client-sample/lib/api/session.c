/* A client from sb_connect to sb_free: the order of an update, commands and requests. */
#include <string.h>

#include "client-sample/lib/client.h"
#include "client-sample/lib/convert.h"
#include "client-sample/lib/link/connection.h"
#include "protocol/secure/invite.h"

_Static_assert((int)SB_FRAMES_PER_SECOND == FRAMES_PER_SECOND, "both ends count the same frames");

enum {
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
    Invite invite;
    Error error;
    if (!invite_parse(or_empty(address), &invite, &error))
        client->bad_invite = arena_text(&client->arena, error.message);
    client->trust = (Trust){.pinned = invite.has_key, .key = invite.key};
    client->address = arena_text(&client->arena, invite.address);
    client->session = (SbSession){
        .session = arena_text(&client->arena, *or_empty(session) ? session : invite.session),
        .player = arena_text(&client->arena, or_empty(player)),
        .token = arena_text(&client->arena, or_empty(token)),
    };
    itinerary_start(&client->itinerary, client->address, client->session.session);
    client->reconnects = true;
    client->may_rest = true;
    sb_ask_for(client, "lean");
    sb_ask_for(client, "pieces");
    sb_ask_for(client, "redirect");
    redial_seed(&client->redial, client->session.session);
    redial_seed(&client->redial, client->session.player);
    return client;
}

static void make_command(SbClient *client)
{
    Command command = controls_next(&client->controls);
    autopilot_steer(&client->autopilot, &client->prediction, &client->scenery, &command);
    client->stats.commands_made++;
    bool rested = rest_has_begun(&client->rest);
    bool allowed =
        client->may_rest && client->history.lean && client->autopilot.state != SB_WALK_UNDER_WAY;
    if (rest_skips(&client->rest, &command, allowed))
        return;
    if (rested) /* so that it goes at once */
        client->frames_unsent = FRAMES_PER_INPUT - 1;
    prediction_add(&client->prediction, command);
    avatar_step(client, client->next_frame);
}

static int frames_per_input(const SbClient *client)
{
    bool all_run = client->prediction.run == client->prediction.made;
    return rest_has_begun(&client->rest) && all_run ? FRAMES_PER_RESTING_INPUT : FRAMES_PER_INPUT;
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
    if (client->frames_unsent >= frames_per_input(client)) {
        client_send_input(client);
        client->frames_unsent %= FRAMES_PER_INPUT;
    }
}

static void send_pause(SbClient *client)
{
    client_request(client, &(Request){.type = REQUEST_PAUSE, .pause = client->menu_open});
}

static void take_seat(SbClient *client)
{
    client->seated = true;
    /* Half a frame's lead keeps a 60 Hz caller's jitter from giving it none and then two. */
    client->next_frame = client->now - FRAME_SECONDS / 2;
    if (client->menu_open)
        send_pause(client);
}

void sb_update(SbClient *client, double now)
{
    mailbox_clear(&client->mailbox);
    double elapsed = client->updated ? fmax(now - client->now, 0) : 0;
    client->now = now;
    connection_update(client);
    client->updated = true;

    if (client->clock.newest > 0)
        client->stats.clock = clock_advance(&client->clock, now, elapsed);
    opening_advance(&client->opening, client->stats.clock);
    avatar_advance(client, elapsed);
    if (client->state == SB_STATE_PLAYING && !client->seated)
        take_seat(client);
    if (client->seated)
        play(client);
    for (const char *hash; client->seated && (hash = fetcher_next_request(&client->fetcher, now));)
        client_request(client, &(Request){REQUEST_FETCH, .fetch = hash});
    link_flush(&client->link);
}

const SbEvent *sb_next_event(SbClient *client)
{
    return mailbox_next(&client->mailbox);
}

const char *sb_event_json(SbClient *client, const SbEvent *event)
{
    return mailbox_json(&client->mailbox, event);
}

void sb_set_resting(SbClient *client, bool allowed)
{
    client->may_rest = allowed;
}

void sb_pause(SbClient *client, bool on)
{
    client->menu_open = on;
    if (client->seated)
        send_pause(client);
}

_Static_assert((int)SB_STRIKE_HORN == STRIKE_HORN && (int)SB_STRIKE_ICE == STRIKE_ICE,
               "the public strikes have the protocol's numbers");

void sb_strike(SbClient *client, SbStrike kind)
{
    if (client->seated && kind >= SB_STRIKE_HORN && kind <= SB_STRIKE_ICE)
        client_request(client, &(Request){.type = REQUEST_STRIKE, .strike = (StrikeKind)kind});
}

void sb_scan(SbClient *client)
{
    if (client->seated)
        client_request(client, &(Request){.type = REQUEST_SCAN});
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
    if (client->seated)
        client_request(client, &(Request){.type = REQUEST_SYNC, .sync = value});
}

void sb_free(SbClient *client)
{
    if (!client)
        return;
    link_close(&client->link);
    redial_stop(&client->redial);
    itinerary_free(&client->itinerary);
    ARRAY_FREE(client->outgoing);
    snapshot_history_free(&client->history);
    blueprint_shelf_free(&client->blueprints);
    scenery_free(&client->scenery);
    sprites_free(&client->sprites);
    mirror_free(&client->mirror);
    mosaic_free(&client->mosaic);
    gallery_free(&client->gallery);
    fetcher_free(&client->fetcher);
    quest_log_free(&client->quests);
    ARRAY_FREE(client->features);
    textbox_free(&client->textbox);
    opening_free(&client->opening);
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
    const ENetHost *host = client->link.host ? client->link.host : redial_host(&client->redial);
    return host ? host->socket : -1;
}

const SbStats *sb_stats(const SbClient *client)
{
    return &client->stats;
}

const SbSession *sb_session(const SbClient *client)
{
    return client->joined ? &client->session : NULL;
}
