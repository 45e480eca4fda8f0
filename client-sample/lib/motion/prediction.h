/* The commands that the server has yet to run, and where they will take the player.
 * All zeroes is the state at the start of a connection. */
#pragma once

#include "client-sample/lib/world/scenery.h"
#include "protocol/wire/message.h"

typedef struct Prediction {
    int32_t made, run; /* the numbers of the last command made, and the last one run */
    struct PendingCommand {
        Command command;
        bool launches;             /* it put the player on a spring, when last replayed */
    } pending[MAX_INPUT_COMMANDS]; /* by number, as a ring */

    View latest; /* the newest snapshot, without its rows; frame 0 if there is none */
    Body body;   /* the snapshot's body after the commands up to `replayed` */
    int32_t replayed;
    int32_t launch_run;      /* the last command that met a spring and has been run, or 0 */
    int32_t launch_replayed; /* the same among the commands replayed */
    BodyStep step;           /* of the last command replayed */
    Vec3 stride;             /* how far that moved the body */

    bool consulted; /* `body` has been asked for since the last snapshot */
    bool expecting; /* an earlier snapshot put the body at `expected` after that command */
    int32_t expected_after;
    Vec3 expected, correction;
} Prediction;

/* Whether there is room for a command. There is none after a second without a snapshot. */
bool prediction_has_room(const Prediction *prediction);

void prediction_add(Prediction *prediction, Command command);

/* Starts again from a newer snapshot. Fails if that claims a command which was never made. */
bool prediction_rebase(Prediction *prediction, const View *view, Error *error);

/* The body after every command, or NULL if no snapshot shows the scenery yet. Commands are replayed
 * only when this is called, so a client that never asks pays nothing. */
const Body *prediction_body(Prediction *prediction, const Scenery *scenery);

/* How far prediction_body has found the player from where earlier snapshots led it to expect. */
Vec3 prediction_take_correction(Prediction *prediction);

/* The pending commands, with the acknowledgement of the newest snapshot. */
void prediction_fill_input(const Prediction *prediction, InputPacket *input);
