/* Walking to a point. It steers from the predicted body, so latency cannot make it overshoot, and
 * ends only on the server's word. All zeroes is not walking. */
#pragma once

#include "client-sample/lib/motion/prediction.h"
#include "client-sample/lib/world/textbox.h"

typedef struct Autopilot {
    SbWalk state;
    int32_t x, z;
    bool started; /* the player has been free to move; the members below count from then */
    int32_t visit, inside;
    int32_t first, last; /* the numbers of the walk's first command and of its last that moved */
} Autopilot;

/* Starts or ends the walk by what the server has said so far. */
void autopilot_review(Autopilot *pilot, Prediction *prediction, const Scenery *scenery,
                      const Textbox *textbox);

/* Ends the walk if the event says that `self` has respawned. */
void autopilot_apply_event(Autopilot *pilot, const Event *event, int32_t self);

/* Sets the stick of the next command, if a walk is under way. */
void autopilot_steer(Autopilot *pilot, Prediction *prediction, const Scenery *scenery,
                     Command *command);
