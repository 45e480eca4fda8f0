#include "server/prove/moves/moves.h"

#include "server/sim/survey.h"

enum { SHORTEST_WANDER = 4, LONGEST_WANDER = 39 };

const char *move_player_name(int seat)
{
    static const char *const NAMES[] = {"Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal"};
    return NAMES[(size_t)seat % COUNT_OF(NAMES)];
}

Move move_choose(const Play *play, int players, const Move *previous, Random *random)
{
    bool goes_on = previous && random_below(random, 8);
    Move move = {.seat =
                     goes_on ? previous->seat : (uint8_t)random_below(random, (uint32_t)players),
                 .bits = (uint32_t)random_next(random)};
    Whereabouts at = survey_player(play->session, move.seat);
    move.kind = !at.map ? MOVE_JOIN : at.wait ? MOVE_ANSWER : MOVE_WANDER;
    move.target = (int32_t)random_below(random, at.wait ? (uint32_t)at.choices : 9);
    move.frames =
        (uint16_t)(SHORTEST_WANDER + random_below(random, LONGEST_WANDER - SHORTEST_WANDER + 1));
    return move;
}

static void wander(Play *play, Move move)
{
    static const uint8_t BUTTONS[] = {
        0, 0, 0, BUTTON_JUMP, BUTTON_JUMP, BUTTON_INTERACT, BUTTON_INTERACT, BUTTON_THROW};
    Input input = {INPUT_COMMAND, move.seat,
                   .command = {(int8_t)((move.target % 3 - 1) * FULL_STICK),
                               (int8_t)((move.target / 3 % 3 - 1) * FULL_STICK),
                               BUTTONS[move.bits % COUNT_OF(BUTTONS)]}};
    for (int frame = 1; frame < move.frames; frame++)
        play_step(play, &input, 1);
    input.command.buttons = 0;
    play_step(play, &input, 1);
}

static void answer(Play *play, Move move)
{
    bool chooses = survey_player(play->session, move.seat).wait == WAIT_CHOICE;
    Request request = {chooses ? REQUEST_CHOOSE : REQUEST_CONFIRM, .answer.choice = move.target};
    play_step(play, &(Input){INPUT_REQUEST, move.seat, .request = &request}, 1);
}

void move_perform(Play *play, Move move)
{
    if (move.kind == MOVE_JOIN)
        play_step(play, &(Input){INPUT_JOIN, move.seat, .name = move_player_name(move.seat)}, 1);
    else if (move.kind == MOVE_LEAVE)
        play_step(play, &(Input){.type = INPUT_LEAVE, .seat = move.seat}, 1);
    else if (move.kind == MOVE_ANSWER)
        answer(play, move);
    else
        wander(play, move);
}
