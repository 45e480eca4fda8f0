#include "server/sim/script/dialogue.h"

#include <string.h>

#include "server/sim/player.h"
#include "server/sim/script/commands.h"

static void show_box(Player *player, DialogueWait wait)
{
    Dialogue *dialogue = &player->dialogue;
    dialogue->wait = wait;
    dialogue->box_number = dialogue->box_number % INT32_MAX + 1;
    Event event = {EVENT_DIALOGUE, .dialogue = text_box_show(&dialogue->box)};
    event.dialogue.box = dialogue->box_number;
    event.dialogue.wait = wait;
    player_tell(player, &event);
}

static void close_dialogue(Player *player)
{
    Dialogue *dialogue = &player->dialogue;
    if (text_box_has_news(&dialogue->box))
        show_box(player, WAIT_NONE);
    player_tell(player, &(Event){.type = EVENT_DIALOGUE_END});
    if (dialogue->caller)
        entity_release(dialogue->caller);
    dialogue_free(dialogue);
    *dialogue = (Dialogue){.box_number = dialogue->box_number, .steps = dialogue->steps};
    pickup_finish(player);
}

static const Op *next_op(Dialogue *dialogue)
{
    while (dialogue->depth && dialogue->pending[dialogue->depth - 1].count == 0)
        dialogue->depth--;
    if (!dialogue->depth)
        return NULL;
    Script *script = &dialogue->pending[dialogue->depth - 1];
    script->count--;
    return script->items++;
}

static void reach_end(Player *player)
{
    Dialogue *dialogue = &player->dialogue;
    if (dialogue->confirm_waived || !text_box_has_text(&dialogue->box)) {
        close_dialogue(player);
        return;
    }
    dialogue->confirm_waived = true;
    dialogue_wait_for_confirm(player);
}

static void run(Player *player)
{
    Dialogue *dialogue = &player->dialogue;
    while (dialogue->open && dialogue->wait == WAIT_NONE) {
        const Op *op = next_op(dialogue);
        if (!op)
            reach_end(player);
        else if (++dialogue->steps > MAX_SCRIPT_STEPS || text_box_is_overfull(&dialogue->box))
            dialogue_fail(player, "it ran on too long without a wait");
        else
            command_run(player, op);
    }
}

static void open_dialogue(Player *player, Entity *caller)
{
    Dialogue *dialogue = &player->dialogue;
    dialogue->open = true;
    dialogue->steps = 0;
    dialogue->caller = caller;
    if (caller)
        entity_hold(caller);
}

void dialogue_start(Player *player, Script script, Entity *caller)
{
    open_dialogue(player, caller);
    dialogue_splice(player, script);
    run(player);
}

void dialogue_start_text(Player *player, const char *source, Entity *caller)
{
    open_dialogue(player, caller);
    dialogue_splice_text(player, source);
    run(player);
}

void dialogue_answer(Player *player, const Request *request)
{
    Dialogue *dialogue = &player->dialogue;
    bool stale = request->answer.box != 0 && request->answer.box != dialogue->box_number;
    if (dialogue->wait == WAIT_NONE || stale || request->type == REQUEST_CHOOSE)
        return;
    dialogue->wait = WAIT_NONE;
    dialogue->steps = 0;
    run(player);
}

void dialogue_hurry(Player *player)
{
    /* The steps are not counted afresh at each wait, so that even an endless dialogue ends. */
    player->dialogue.steps = 0;
    while (player->dialogue.open) {
        player->dialogue.wait = WAIT_NONE;
        run(player);
    }
}

void dialogue_free(Dialogue *dialogue)
{
    text_box_free(&dialogue->box);
    arena_free(&dialogue->arena);
}

void dialogue_splice(Player *player, Script script)
{
    Dialogue *dialogue = &player->dialogue;
    if (dialogue->depth == MAX_SPLICE_DEPTH)
        dialogue_fail(player, "its splices nest more than %d deep", MAX_SPLICE_DEPTH);
    else
        dialogue->pending[dialogue->depth++] = script;
}

void dialogue_splice_text(Player *player, const char *source)
{
    Dialogue *dialogue = &player->dialogue;
    Script script;
    if (strchr(source, '|') && script_parse(source, &dialogue->arena, &script, (ScriptFaults){0}))
        dialogue_splice(player, script);
    else
        text_box_write(&dialogue->box, source);
}

void dialogue_wait_for_confirm(Player *player)
{
    show_box(player, WAIT_CONFIRM);
}

void dialogue_waive_confirm(Player *player)
{
    player->dialogue.confirm_waived = true;
}

void dialogue_fail(Player *player, const char *format, ...)
{
    Dialogue *dialogue = &player->dialogue;
    Outbox *outbox = &player->session->outbox;
    va_list arguments;
    va_start(arguments, format);
    const char *cause = arena_vformat(&outbox->arena, format, arguments);
    va_end(arguments);
    outbox_warn(outbox, "stopped a script of %s on the map \"%s\": %s", player->name,
                player->stage->map->id, cause);
    text_box_free(&dialogue->box);
    dialogue->depth = 0;
    dialogue->confirm_waived = true;
}
