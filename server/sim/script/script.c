/* What the interpreter brings to the rules, as a feature does. */
#include "server/sim/script/background.h"
#include "server/sim/script/recovery.h"
#include "server/sim/script/saved_scenes.h"

/* The answers to a scene that partners watch are for whoever gathered them to count. */
static void answer(Player *player, const Request *request)
{
    const Dialogue *dialogue = dialogue_of(player);
    if (!dialogue->scene.audience && dialogue_is_answer(dialogue, player, request))
        dialogue_answer(player, request->type == REQUEST_CHOOSE ? request->answer.choice
                                                                : CHOICE_CANCELLED);
}

static void count_down(Player *player)
{
    Dialogue *dialogue = dialogue_of(player);
    if (dialogue->frames_left && --dialogue->frames_left == 0)
        dialogue_answer(player, CHOICE_CANCELLED);
}

static int32_t locks(const Player *player)
{
    const Dialogue *dialogue = dialogue_of(player);
    return (dialogue->open || dialogue->watching ? LOCK_MESSAGE | LOCK_MINIPAUSE : 0) |
           (dialogue->in_event || dialogue->watching ? LOCK_IN_EVENT : 0);
}

static bool is_holding_up(const Player *player)
{
    return dialogue_of(player)->holding_up;
}

Feature SCRIPT_FEATURE = {
    .parts = {saved_scenes_layout, background_layout, dialogue_layout},
    .on = {.restore = saved_scenes_restore,
           .list = saved_scenes_list,
           .start = scenes_recover,
           .step_map = background_step,
           .unload_map = background_finish_map,
           .leaving = background_finish_player,
           .settle = dialogue_finish,
           .step_player = count_down,
           .request = answer,
           .locks = locks,
           .is_holding_up = is_holding_up},
};
