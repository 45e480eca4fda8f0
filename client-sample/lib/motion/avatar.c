#include "client-sample/lib/motion/avatar.h"

#include <math.h>

#include "client-sample/lib/client.h"
#include "client-sample/lib/convert.h"

static const double WATCH_SECONDS = 0.1;
static const double EASING_SECONDS = 0.08; /* in which about two thirds of a correction is shown */
static const float LONGEST_EASING = 2;     /* in units; anything more is shown as a teleport */
static const float SHORTEST_EASING = 0.0001F;

static const Body *predict(SbClient *client)
{
    const Body *body = prediction_body(&client->prediction, &client->scenery);
    SbVec correction = to_units(prediction_take_correction(&client->prediction));
    if (length_of(correction) > 0) {
        client->stats.corrections++;
        client->stats.last_correction = length_of(correction);
        SbVec easing = add_scaled(client->avatar.easing, correction, -1);
        client->avatar.easing = length_of(easing) > LONGEST_EASING ? (SbVec){0} : easing;
    }
    return body;
}

static bool is_watched(const SbClient *client)
{
    return client->now < client->avatar.watched_until;
}

void avatar_advance(SbClient *client, double elapsed)
{
    Avatar *avatar = &client->avatar;
    if (avatar->asked)
        avatar->watched_until = client->now + WATCH_SECONDS;
    avatar->asked = false;

    float left =
        length_of(avatar->easing) > SHORTEST_EASING ? (float)exp(-elapsed / EASING_SECONDS) : 0;
    avatar->easing = add_scaled((SbVec){0}, avatar->easing, left);
    if (is_watched(client))
        predict(client);
}

static void announce(SbClient *client, SbEventType type, const char *name, int32_t value)
{
    mailbox_add_own_move(&client->mailbox,
                         (SbEvent){type, name, client->stats.frame, client->session.player,
                                   .own = true, .entity = client->session.entity, .value = value});
}

void avatar_step(SbClient *client, double due)
{
    client->avatar.stepped_at = due;
    if (!is_watched(client) || !predict(client))
        return;
    const BodyStep *step = &client->prediction.step;
    if (step->jumped)
        announce(client, SB_EVENT_OWN_JUMP, "own_jump", 0);
    if (step->landed)
        announce(client, SB_EVENT_OWN_LANDING, "own_landing", 0);
    if (step->spring)
        announce(client, SB_EVENT_OWN_SPRING, "own_spring", step->spring->entity);
}

static SbPose pose_of(const Body *body)
{
    if (!body->grounded)
        return body->rise > 0 || body->mode == BODY_FLYING ? SB_POSE_RISE : SB_POSE_FALL;
    bool steering = (body->stick_x || body->stick_z) && !body->locks;
    return steering || body->mode == BODY_GUIDED ? SB_POSE_WALK : SB_POSE_IDLE;
}

/* The last step is spread over the frame that follows it. This much of it is yet to be shown. */
static double share_unshown(const SbClient *client)
{
    return 1 - fmax(fmin((client->now - client->avatar.stepped_at) * FRAMES_PER_SECOND, 1), 0);
}

double avatar_time(SbClient *client)
{
    const Body *body = predict(client);
    return body ? body->time - share_unshown(client) : client->stats.clock;
}

static SbVec smooth_position(const SbClient *client, const Body *body)
{
    SbVec eased = add_scaled(to_units(body->position), client->avatar.easing, 1);
    return add_scaled(eased, to_units(client->prediction.stride), (float)-share_unshown(client));
}

const SbSelf *sb_self(SbClient *client)
{
    Avatar *avatar = &client->avatar;
    avatar->asked = true;
    const Body *body = predict(client);
    if (!body)
        return client->state == SB_STATE_RECONNECTING ? &avatar->self : NULL;
    avatar->pose = pose_of(body);
    avatar->self = (SbSelf){
        .position = smooth_position(client, body),
        .server_position = to_units(client->prediction.latest.self.body.position),
        .facing = to_turns(body->facing),
        .inside = body->inside,
        .grounded = body->grounded,
        .free_to_move = body_locks(body) == 0,
        .paused = (body->locks & LOCK_PAUSE) != 0,
    };
    return &avatar->self;
}
