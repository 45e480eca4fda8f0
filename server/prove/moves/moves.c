#include "server/prove/moves/moves.h"

#include "server/prove/moves/acting.h"
#include "server/prove/moves/going.h"
#include "server/prove/moves/goods.h"

const char *move_player_name(int seat)
{
    static const char *const NAMES[MAX_SEATS] = {"Ada", "Bo",  "Cy",  "Dee", "Eli", "Fay",
                                                 "Gus", "Hal", "Ivy", "Jo",  "Kit", "Lou",
                                                 "Max", "Ned", "Oz",  "Pip"};
    return NAMES[seat % MAX_SEATS];
}

static void answer(Turn *turn)
{
    int32_t choice = turn->move.target;
    Request request = {choice < 0 ? REQUEST_CANCEL : REQUEST_CHOOSE,
                       .answer.choice = choice < 0 ? 0 : choice};
    if (turn->sight.wait == WAIT_CHOICE)
        turn_step(turn, &(Input){INPUT_REQUEST, turn->move.seat, .request = &request});
}

static void rest(Turn *turn)
{
    turn_hold(turn, (Command){0}, turn->move.frames);
}

static void (*const PERFORM[MOVE_KIND_COUNT])(Turn *turn) = {
    [MOVE_ANSWER] = answer,         [MOVE_REST] = rest,           [MOVE_WANDER] = go_wander,
    [MOVE_ROAM] = go_roam,          [MOVE_CLIMB] = go_climb,      [MOVE_TOUCH] = go_touch,
    [MOVE_RIDE] = go_ride,          [MOVE_MEET] = go_together,    [MOVE_SPREAD] = go_together,
    [MOVE_INTERACT] = act_interact, [MOVE_THROW] = act_throw,     [MOVE_STRIKE] = act_strike,
    [MOVE_PUSH] = act_push,         [MOVE_ATTACK] = goods_attack, [MOVE_GATHER] = goods_gather,
    [MOVE_TAKE] = goods_take,       [MOVE_STORE] = goods_store,   [MOVE_CRAFT] = goods_craft,
    [MOVE_USE] = goods_use,         [MOVE_DROP] = goods_drop,     [MOVE_GIVE] = goods_give,
    [MOVE_PACK] = goods_pack,
};

void move_perform(Play *play, Move move)
{
    bool seated = survey_seated(play->session) & seat_bit(move.seat);
    if (move.kind == MOVE_JOIN && !seated) {
        play_step(play, &(Input){INPUT_JOIN, move.seat, .name = move_player_name(move.seat)}, 1);
    } else if (move.kind == MOVE_LEAVE && seated) {
        play_step(play, &(Input){.type = INPUT_LEAVE, .seat = move.seat}, 1);
    } else if (!seated || !PERFORM[move.kind]) {
        play_step(play, NULL, 0);
    } else {
        Turn turn = turn_begin(play, move);
        if (move.kind == MOVE_ANSWER || turn_wait_until_free(&turn))
            PERFORM[move.kind](&turn);
        if (!turn.frames)
            turn_step(&turn, NULL);
        turn_wait_until_free(&turn);
    }
}
