#include "server/prove/moves/turn.h"

enum {
    LONGEST_TURN = 90 * FRAMES_PER_SECOND,
    LONGEST_PROLONGED = 30 * 60 * FRAMES_PER_SECOND,
    LONGEST_FALL = 3 * FRAMES_PER_SECOND,
};

Turn turn_begin(Play *play, Move move)
{
    Sight sight = sight_of(play->session, move.seat);
    return (Turn){play,  move,      {move.bits},
                  sight, sight.map, .deadline = LONGEST_TURN + move.frames};
}

void turn_step(Turn *turn, const Input *input)
{
    static const Request CONFIRM = {.type = REQUEST_CONFIRM};
    const Session *session = turn->play->session;
    Input inputs[2 * MAX_SEATS + 1];
    size_t count = 0;
    for (SeatSet left = survey_seated(session); left; left &= left - 1) {
        int seat = __builtin_ctz(left);
        bool votes = input && input->type == INPUT_REQUEST && turn->move.kind == MOVE_ANSWER;
        Sight sight = seat == turn->sight.seat ? turn->sight : sight_of(session, seat);
        /* Those who watch a scene agree with whoever leads it, so that no vote has to time out. */
        if (sight.leader == turn->sight.seat && sight.leader != seat && votes)
            inputs[count++] = (Input){INPUT_REQUEST, seat, .request = input->request};
        else if (sight.wait == WAIT_CONFIRM)
            inputs[count++] = (Input){INPUT_REQUEST, seat, .request = &CONFIRM};
        inputs[count++] = (Input){INPUT_COMMAND, seat, .command = turn->commands[seat]};
        turn->commands[seat] = (Command){0};
    }
    if (input)
        inputs[count++] = *input;
    play_step(turn->play, inputs, count);
    turn->frames++;
    turn->sight = sight_of(session, turn->sight.seat);
}

static bool can_play_on(const Turn *turn)
{
    return turn->sight.wait != WAIT_CHOICE && turn->frames < turn->deadline;
}

bool turn_goes_on(const Turn *turn)
{
    return turn->sight.map == turn->map && can_play_on(turn);
}

void turn_prolong(Turn *turn, int32_t frames)
{
    turn->deadline = clamp_int((int64_t)turn->deadline + frames, 0, LONGEST_PROLONGED);
}

bool turn_hold(Turn *turn, Command command, int32_t frames)
{
    for (; frames > 0 && turn_goes_on(turn); frames--) {
        turn->commands[turn->sight.seat] = command;
        turn_step(turn, NULL);
    }
    return turn_goes_on(turn);
}

bool turn_ask(Turn *turn, Request request)
{
    if (turn_goes_on(turn))
        turn_step(turn, &(Input){INPUT_REQUEST, turn->sight.seat, .request = &request});
    return turn_goes_on(turn);
}

/* Unlike the others, this follows the player onto another map. */
bool turn_wait_until_free(Turn *turn)
{
    while (turn->sight.locked && can_play_on(turn))
        turn_step(turn, NULL);
    return turn_goes_on(turn);
}

bool turn_wait_until_ready(Turn *turn)
{
    for (int waited = 0; turn_wait_until_free(turn) && waited < LONGEST_FALL; waited++) {
        if (turn->sight.ready && turn->sight.body->grounded)
            return true;
        turn_step(turn, NULL);
    }
    return false;
}
