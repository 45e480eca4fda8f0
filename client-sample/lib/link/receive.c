#include "client-sample/lib/link/receive.h"

#include "client-sample/lib/client.h"
#include "client-sample/lib/convert.h"
#include "client-sample/lib/world/bounds.h"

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

/* A creator who has changed the session's password must still be able to reconnect. */
static void follow_password(SbClient *client, const Event *event)
{
    if (event->type == EVENT_ACCESS && client->asked_password) {
        if (!client->password) /* a lone one may have been the server's */
            client->password = client->session_password;
        client->session_password = client->asked_password;
    }
    if (event->type == EVENT_ACCESS ||
        (event->type == EVENT_DECLINED && text_equal(event->declined.request, "set_password")))
        client->asked_password = NULL;
}

bool receive_event(SbClient *client, const Event *event, Error *error)
{
    if (!bounds_check_event(event, error) ||
        (event->type == EVENT_JOINED && !accept_join(client, event, error)) ||
        !mosaic_apply_event(&client->mosaic, event, error) ||
        !fetcher_apply_event(&client->fetcher, event, error) ||
        !mirror_apply_event(&client->mirror, event, client->session.player, error))
        return false;
    if (event->type == EVENT_FILE)
        return true;
    follow_password(client, event);
    gallery_apply_event(&client->gallery, event);
    scenery_apply_event(&client->scenery, event, client->session.entity);
    sprites_apply_event(&client->sprites, event);
    textbox_apply_event(&client->textbox, event);
    opening_apply_event(&client->opening, event);
    quest_log_apply_event(&client->quests, event);
    party_apply_event(&client->party, event, client->session.entity);
    autopilot_apply_event(&client->autopilot, event, client->session.entity);
    mailbox_add(&client->mailbox, event, client->session.player);
    return true;
}

bool receive_map_by_blueprint(SbClient *client, const Event *map, Error *error)
{
    Blueprint *blueprint = ARENA_NEW(&client->mailbox.arena, Blueprint);
    if (!blueprint_shelf_unpack(&client->blueprints, blueprint, &client->mailbox.arena, error) ||
        !bounds_check_blueprint(blueprint, error) || !receive_event(client, map, error))
        return false;
    scenery_furnish(&client->scenery, blueprint, map->frame);
    mailbox_furnish(&client->mailbox, blueprint, client->session.player);
    return true;
}

bool receive_snapshot(SbClient *client, Slice message, Error *error)
{
    client->stats.snapshot_bytes += (int64_t)message.size;
    const View *view;
    Decoded decoded = snapshot_decode(message, &client->history, &view, error);
    if (decoded != DECODED_OK)
        return decoded == DECODED_IGNORED;
    if (!bounds_check_view(view, error) || !prediction_rebase(&client->prediction, view, error))
        return false;
    rest_hear(&client->rest, &view->self);
    if (scenery_shows(&client->scenery, view))
        scenery_apply_view(&client->scenery, view, rest_has_begun(&client->rest));
    clock_hear_snapshot(&client->clock, view->frame, client->history.withheld, client->now);
    client->stats.loss = (float)client->clock.loss;
    client->stats.snapshots++;
    client->stats.frame = view->frame;
    client->stats.commands_run =
        client->stats.commands_made - (client->prediction.made - client->prediction.run);
    client->stats.round_trip = (float)client->link.peer->roundTripTime / 1000;
    return true;
}
