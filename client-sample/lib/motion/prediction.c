#include "client-sample/lib/motion/prediction.h"

#include "protocol/wire/lean.h"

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
    prediction->stride = (Vec3){0};
}

static void check_expectation(Prediction *prediction)
{
    if (prediction->expecting && prediction->replayed == prediction->expected_after) {
        prediction->correction = vec_sub(prediction->body.position, prediction->expected);
        prediction->expecting = false;
    }
}

/* Remembers where the player was last predicted, unless the view is past comparing with that. */
static void expect(Prediction *prediction, const View *view)
{
    if (prediction->consulted) {
        prediction->expecting = true;
        prediction->expected = prediction->body.position;
        prediction->expected_after = prediction->replayed;
    }
    prediction->consulted = false;
    if (view->self.visit != prediction->latest.self.visit) {
        prediction->expecting = false;
        prediction->stride = (Vec3){0};
    }
    if (view->self.command > prediction->expected_after)
        prediction->expecting = false;
}

bool prediction_rebase(Prediction *prediction, const View *view, Error *error)
{
    if (view->self.command < prediction->run || view->self.command > prediction->made)
        return error_set(error, "it acknowledges command %d, not one from %d to %d",
                         view->self.command, prediction->run, prediction->made);
    while (prediction->run < view->self.command)
        if (prediction->pending[slot_of(++prediction->run)].launches)
            prediction->launch_run = prediction->run;
    expect(prediction, view);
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
    Space space = scenery_space(scenery);
    prediction->consulted = true;
    check_expectation(prediction);
    while (prediction->replayed < prediction->made) {
        struct PendingCommand *next = &prediction->pending[slot_of(++prediction->replayed)];
        Vec3 before = prediction->body.position;
        Command command = next->command;
        command.buttons &= (uint8_t)~BUTTON_REST;
        prediction->step = body_step(&prediction->body, command, &space);
        prediction->stride = vec_sub(prediction->body.position, before);
        check_expectation(prediction);
        next->launches = prediction->step.spring != NULL;
        if (next->launches)
            prediction->launch_replayed = prediction->replayed;
    }
    return &prediction->body;
}

Vec3 prediction_take_correction(Prediction *prediction)
{
    Vec3 correction = prediction->correction;
    prediction->correction = (Vec3){0};
    return correction;
}

void prediction_fill_input(const Prediction *prediction, InputPacket *input)
{
    input->snapshot = prediction->latest.frame;
    input->first = prediction->run + 1;
    input->count = 0;
    for (int32_t number = input->first; number <= prediction->made; number++)
        input->commands[input->count++] = prediction->pending[slot_of(number)].command;
}
