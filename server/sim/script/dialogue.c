#include "server/sim/script/dialogue.h"

#include <string.h>

#include "server/sim/core/entity.h"
#include "server/sim/core/layouts.h"
#include "server/sim/core/player.h"
#include "server/sim/core/teleport.h"

enum {
    ABILITY_REST_FRAMES = 20,
    HURRIED_WAIT_STEPS = 20,
    WARP_STEPS = 1000, /* loading a map is dear, so a loop of warps is stopped early */
};

/* clang-format off */
static LAYOUT(question_name, Question, MEMBER(name));

static LAYOUT(dialogue_layout, Dialogue,
    MEMBER(open), MEMBER(in_event), MEMBER(holding_up), MEMBERS(pending, STRUCT(script_layout)),
    MEMBER(depth), MEMBER(caller, LINK(entity_name)), MEMBER(speaker),
    MEMBER(box, STRUCT(text_box_layout)), MEMBER(box_number), MEMBER(seen), MEMBER(wait),
    MEMBER(prompt.text), MEMBER(prompt.labels, UNSHOWN), MEMBER(prompt.count),
    MEMBER(prompt.question, DEFINITION(question_name)), MEMBER(prompt.cancellable),
    MEMBER(asking, DEFINITION(op_name)), MEMBER(confirm_waived),
    MEMBER(warp.map, DEFINITION(map_name)), MEMBER(warp.has_position), MEMBER(warp.position),
    MEMBER(event, DEFINITION(script_layout)), MEMBER(steps), MEMBER(parsed_bytes), MEMBER(parsed));
/* clang-format on */

static void show_box(Player *player, DialogueWait wait)
{
    Dialogue *dialogue = dialogue_of(player);
    dialogue->wait = wait;
    dialogue->seen = true;
    dialogue->box_number = dialogue->box_number % INT32_MAX + 1;
    Event event = {EVENT_DIALOGUE, .dialogue = text_box_show(&dialogue->box)};
    event.dialogue.box = dialogue->box_number;
    event.dialogue.speaker = dialogue->speaker;
    event.dialogue.wait = wait;
    if (wait == WAIT_CHOICE) {
        event.dialogue.choices.items = dialogue->prompt.labels;
        event.dialogue.choices.count = dialogue->prompt.count;
        event.dialogue.cancellable = dialogue->prompt.cancellable;
    }
    player_tell(player, &event);
}

/* The steps go on counting into the event, so that events that start each other still end. */
static void close_dialogue(Player *player)
{
    Dialogue *dialogue = dialogue_of(player);
    if (text_box_has_unseen_text(&dialogue->box))
        show_box(player, WAIT_NONE);
    if (dialogue->seen)
        player_tell(player, &(Event){.type = EVENT_DIALOGUE_END});
    if (dialogue->caller)
        entity_release(dialogue->caller);
    Warp warp = dialogue->warp;
    const Script *event = dialogue->event;
    layout_release(dialogue_layout(NULL), dialogue);
    *dialogue = (Dialogue){.box_number = dialogue->box_number, .steps = dialogue->steps};
    player_block(player, ABILITY_REST_FRAMES);
    player_undergo(player, INCIDENT_SCRIPT_ENDED, 0);

    if (warp.map) {
        dialogue->steps += WARP_STEPS;
        player_warp(player, warp.map, warp.has_position ? &warp.position : NULL);
    }
    if (event) {
        dialogue->open = dialogue->in_event = true;
        dialogue->pending[dialogue->depth++] = *event;
    }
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
    Dialogue *dialogue = dialogue_of(player);
    if (dialogue->confirm_waived || !text_box_has_text(&dialogue->box)) {
        close_dialogue(player);
        return;
    }
    dialogue->confirm_waived = true;
    dialogue_wait_for_confirm(player);
}

static void run_op(const Run *run, const Op *op)
{
    if (++run->dialogue->steps > MAX_SCRIPT_STEPS || text_box_is_overfull(&run->dialogue->box))
        dialogue_fail(run, "it ran on too long without a wait");
    else if (!run->player && !op->form->playerless)
        dialogue_fail(run, "|%s| needs a player", op->form->name);
    else
        op->form->run(run, op);
}

static void run_to_wait(Player *player)
{
    Dialogue *dialogue = dialogue_of(player);
    while (dialogue->open && dialogue->wait == WAIT_NONE) {
        const Op *op = next_op(dialogue);
        Run run = run_of(player); /* afresh, since a warp changes their map */
        if (op)
            run_op(&run, op);
        else
            reach_end(player);
    }
}

void script_run_at_once(Script script, Map *map, Player *player)
{
    Dialogue unshown = {.pending = {script}, .depth = 1};
    Run run = {map->session, map, player, &unshown};
    for (const Op *op; (op = next_op(&unshown));)
        run_op(&run, op);
    layout_release(dialogue_layout(NULL), &unshown);
}

static void open_dialogue(Player *player, Entity *caller)
{
    Dialogue *dialogue = dialogue_of(player);
    dialogue->open = true;
    dialogue->steps = 0;
    dialogue->caller = caller;
    if (caller)
        entity_hold(caller);
}

void dialogue_start(Player *player, Script script, Entity *caller)
{
    open_dialogue(player, caller);
    Run start = run_of(player);
    dialogue_splice(&start, script);
    run_to_wait(player);
}

void dialogue_start_event(Player *player, Script script, Entity *caller)
{
    dialogue_of(player)->in_event = true;
    dialogue_start(player, script, caller);
}

void dialogue_start_text(Player *player, const char *source, Entity *caller)
{
    open_dialogue(player, caller);
    Run start = run_of(player);
    dialogue_splice_text(&start, source);
    run_to_wait(player);
}

/* `choice` means nothing to a wait for a confirm. */
static void resume(Player *player, int32_t choice)
{
    Dialogue *dialogue = dialogue_of(player);
    bool asked = dialogue->wait == WAIT_CHOICE;
    dialogue->wait = WAIT_NONE;
    dialogue->holding_up = false;
    if (asked) {
        text_box_clear(&dialogue->box);
        dialogue->prompt.question->answered(player, choice);
    }
    run_to_wait(player);
}

static bool fits_the_wait(const Dialogue *dialogue, const Request *request)
{
    if (request->answer.box != 0 && request->answer.box != dialogue->box_number)
        return false;
    if (dialogue->wait != WAIT_CHOICE)
        return dialogue->wait == WAIT_CONFIRM && request->type != REQUEST_CHOOSE;
    if (request->type == REQUEST_CANCEL)
        return dialogue->prompt.cancellable;
    return request->type == REQUEST_CHOOSE && request->answer.choice >= 0 &&
           (size_t)request->answer.choice < dialogue->prompt.count;
}

static void answer(Player *player, const Request *request)
{
    bool answers = request->type == REQUEST_CONFIRM || request->type == REQUEST_CHOOSE ||
                   request->type == REQUEST_CANCEL;
    if (!answers || !fits_the_wait(dialogue_of(player), request))
        return;
    dialogue_of(player)->steps = 0;
    resume(player, request->type == REQUEST_CHOOSE ? request->answer.choice : CHOICE_CANCELLED);
}

/* Runs the rest at once, confirming waits and cancelling prompts. */
static void finish(Player *player)
{
    /* The steps are not counted afresh at each wait, so that even an endless dialogue ends. */
    dialogue_of(player)->steps = 0;
    while (dialogue_of(player)->open) {
        dialogue_of(player)->steps += HURRIED_WAIT_STEPS;
        resume(player, CHOICE_LEFT);
    }
}

SeatSet dialogue_audience(const Run *run)
{
    return run->player ? seat_bit(run->player->seat) : run->map->seats;
}

void dialogue_splice(const Run *run, Script script)
{
    Dialogue *dialogue = run->dialogue;
    if (dialogue->depth == MAX_SPLICE_DEPTH)
        dialogue_fail(run, "its splices nest more than %d deep", MAX_SPLICE_DEPTH);
    else
        dialogue->pending[dialogue->depth++] = script;
}

void dialogue_splice_text(const Run *run, const char *source)
{
    Dialogue *dialogue = run->dialogue;
    bool has_commands = strchr(source, '|') != NULL;
    dialogue->parsed_bytes += has_commands ? strlen(source) : 0;
    Script script;
    if (dialogue->parsed_bytes > MAX_PARSED_BYTES)
        dialogue_fail(run, "it has spliced in more than %d bytes of script", MAX_PARSED_BYTES);
    else if (has_commands &&
             script_parse(&run->session->world->vocabulary, source, pool_arena(&dialogue->parsed),
                          &script, (ScriptFaults){0}))
        dialogue_splice(run, script);
    else
        text_box_write(&dialogue->box, source);
}

void dialogue_blank(const Run *run)
{
    text_box_clear(&run->dialogue->box);
    if (is_corrected(run->session, CORRECTION_COLOR_RESET))
        run->dialogue->box.color = 0;
}

void dialogue_redirect(const Run *run, Script script)
{
    dialogue_blank(run);
    run->dialogue->depth = 0;
    dialogue_splice(run, script);
}

void dialogue_prompt(Player *player, Prompt prompt)
{
    Dialogue *dialogue = dialogue_of(player);
    if (prompt.text) {
        text_box_clear(&dialogue->box);
        dialogue->box.color = 0;
        text_box_write(&dialogue->box, prompt.text);
    }
    dialogue->depth = 0;
    dialogue->prompt = prompt;
    show_box(player, WAIT_CHOICE);
    dialogue->prompt.text = NULL;
    dialogue->prompt.labels = NULL;
}

void dialogue_queue_event(Player *player, int32_t event)
{
    dialogue_of(player)->event = lines_numbered(&player->session->world->events, event);
}

void dialogue_wait_for_confirm(Player *player)
{
    show_box(player, WAIT_CONFIRM);
}

void dialogue_waive_confirm(Player *player)
{
    dialogue_of(player)->confirm_waived = true;
}

void dialogue_fail(const Run *run, const char *format, ...)
{
    Dialogue *dialogue = run->dialogue;
    Outbox *outbox = &run->session->outbox;
    va_list arguments;
    va_start(arguments, format);
    const char *cause = arena_vformat(&outbox->arena, format, arguments);
    va_end(arguments);
    outbox_warn(outbox, "stopped a script of %s on the map \"%s\": %s",
                run->player ? text_quote(run->player->name).text : "the map's own",
                run->map->def->id, cause);
    text_box_free(&dialogue->box);
    dialogue->depth = 0;
    dialogue->confirm_waived = true;
    dialogue->warp.map = NULL;
    dialogue->event = NULL;
}

static int32_t locks(const Player *player)
{
    const Dialogue *dialogue = dialogue_of(player);
    return (dialogue->open ? LOCK_MESSAGE | LOCK_MINIPAUSE : 0) |
           (dialogue->in_event ? LOCK_IN_EVENT : 0);
}

static bool is_holding_up(const Player *player)
{
    return dialogue_of(player)->holding_up;
}

Feature SCRIPT_FEATURE = {
    .parts[OF_PLAYER] = dialogue_layout,
    .on = {.settle = finish, .request = answer, .locks = locks, .is_holding_up = is_holding_up},
};
