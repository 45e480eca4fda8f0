#include "client-sample/lib/prediction.h"

#include "client-sample/lib/client.h"
#include "client-sample/lib/convert.h"

static size_t slot_of(int32_t number)
{
    return (size_t)number % MAX_INPUT_COMMANDS;
}

bool prediction_has_room(const Prediction *prediction)
{
    return prediction->made - prediction->run < MAX_INPUT_COMMANDS;
}

void prediction_add(Prediction *prediction, Command command)
{
    prediction->pending[slot_of(++prediction->made)] = (struct PendingCommand){command, false};
}

bool prediction_rebase(Prediction *prediction, const View *view, Error *error)
{
    if (view->self.command < prediction->run || view->self.command > prediction->made)
        return error_set(error, "it acknowledges command %d, not one from %d to %d",
                         view->self.command, prediction->run, prediction->made);
    while (prediction->run < view->self.command)
        if (prediction->pending[slot_of(++prediction->run)].launches)
            prediction->launch_run = prediction->run;
    prediction->latest = (View){.frame = view->frame, .self = view->self};
    prediction->body = view->self.body;
    prediction->replayed = prediction->run;
    prediction->launch_replayed = 0;
    return true;
}

const Body *prediction_body(Prediction *prediction, const Scenery *scenery)
{
    if (prediction->latest.frame == 0 || !scenery_shows(scenery, &prediction->latest))
        return NULL;
    Scene scene = scenery_scene(scenery);
    while (prediction->replayed < prediction->made) {
        struct PendingCommand *next = &prediction->pending[slot_of(++prediction->replayed)];
        next->launches = body_step(&prediction->body, next->command, &scene).spring != NULL;
        if (next->launches)
            prediction->launch_replayed = prediction->replayed;
    }
    return &prediction->body;
}

void prediction_fill_input(const Prediction *prediction, InputPacket *input)
{
    input->snapshot = prediction->latest.frame;
    input->first = prediction->run + 1;
    input->count = 0;
    for (int32_t number = input->first; number <= prediction->made; number++)
        input->commands[input->count++] = prediction->pending[slot_of(number)].command;
}

const SbSelf *sb_self(SbClient *client)
{
    const Body *body = prediction_body(&client->prediction, &client->scenery);
    if (!body)
        return NULL;
    client->self = (SbSelf){
        .position = to_units(body->position),
        .server_position = to_units(client->prediction.latest.self.body.position),
        .facing = to_turns(body->facing),
        .inside = body->inside,
        .grounded = body->grounded,
        .free_to_move = body_locks(body) == 0,
        .paused = (body->locks & LOCK_PAUSE) != 0,
    };
    return &client->self;
}
