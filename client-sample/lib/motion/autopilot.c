#include "client-sample/lib/motion/autopilot.h"

#include "client-sample/lib/motion/controls.h"

enum {
    CLOSE_ENOUGH = UNIT / 50,
    /* Over a frame's usual walk. Within it the stick eases off, so the last step falls short. */
    BRAKING_DISTANCE = 8 * UNIT_PER_SECOND,
};

static bool is_there(const Autopilot *pilot, const Body *body)
{
    return vec_closer_than(body->position, (Vec3){pilot->x, body->position.y, pilot->z},
                           CLOSE_ENOUGH);
}

static SbWalk outcome(const Autopilot *pilot, const Prediction *prediction, const Textbox *textbox)
{
    const SelfState *self = &prediction->latest.self;
    if (textbox->open)
        return SB_WALK_DIALOGUE;
    if (self->visit != pilot->visit || self->body.mode == BODY_GUIDED)
        return SB_WALK_DOOR;
    if (prediction->run < pilot->first)
        return SB_WALK_UNDER_WAY;
    if (prediction->launch_run >= pilot->first || self->body.mode == BODY_FLYING)
        return SB_WALK_SPRING;
    if (self->body.inside != pilot->inside) /* its walk was too short for a snapshot to show */
        return SB_WALK_DOOR;
    if (prediction->run >= pilot->last && is_there(pilot, &self->body))
        return SB_WALK_ARRIVED;
    return SB_WALK_UNDER_WAY;
}

void autopilot_review(Autopilot *pilot, Prediction *prediction, const Scenery *scenery,
                      const Textbox *textbox)
{
    if (pilot->state != SB_WALK_UNDER_WAY)
        return;
    if (pilot->started) {
        pilot->state = outcome(pilot, prediction, textbox);
        return;
    }
    if (textbox->shown.wait != SB_WAIT_NONE) {
        pilot->state = SB_WALK_DIALOGUE;
        return;
    }
    const Body *body = prediction_body(prediction, scenery);
    if (body && !textbox->open && !body_locks(body) && !body_locks(&prediction->latest.self.body)) {
        pilot->started = true;
        pilot->visit = scenery->visit;
        pilot->inside = body->inside;
        pilot->first = prediction->made + 1;
    }
}

void autopilot_apply_event(Autopilot *pilot, const Event *event, int32_t self)
{
    if (pilot->state == SB_WALK_UNDER_WAY && pilot->started && event->type == EVENT_CUE &&
        event->cue.entity == self && event->cue.name && text_equal(event->cue.name, "respawn"))
        pilot->state = SB_WALK_HAZARD;
}

void autopilot_steer(Autopilot *pilot, Prediction *prediction, const Scenery *scenery,
                     Command *command)
{
    if (pilot->state != SB_WALK_UNDER_WAY || !pilot->started)
        return;
    const Body *body = prediction_body(prediction, scenery);
    if (!body || body_locks(body) || prediction->launch_replayed >= pilot->first ||
        is_there(pilot, body))
        return;
    double haste = scenery->gait.walk_speed ? (double)scenery->gait.walk_speed / WALK_SPEED : 1;
    double braking = BRAKING_DISTANCE * haste;
    Command stick = controls_stick(((double)pilot->x - body->position.x) / braking,
                                   ((double)pilot->z - body->position.z) / braking);
    command->x = stick.x;
    command->z = stick.z;
    pilot->last = prediction->made + 1;
}
