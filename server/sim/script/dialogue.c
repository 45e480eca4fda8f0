#include "server/sim/script/dialogue.h"

#include <string.h>

#include "server/sim/core/entity.h"
#include "server/sim/core/layouts.h"
#include "server/sim/core/player.h"
#include "server/sim/core/teleport.h"
#include "server/sim/script/assumptions.h"
#include "server/sim/script/saved_scenes.h"

enum {
    ABILITY_REST_FRAMES = 20,
    HURRIED_WAIT_STEPS = 20,
    WARP_STEPS = 1000, /* loading a map is dear, so a loop of warps is stopped early */
};

/* clang-format off */
static LAYOUT(question_name, Question, MEMBER(name));

static LAYOUT(assumption_layout, Assumption,
    MEMBER(op, DEFINITION(op_name)), MEMBER(test, UNSHOWN), MEMBER(held), MEMBER(acted_on),
    ARRAY_MEMBER(otherwise, STRUCT(script_layout)));

static LAYOUT(scene_layout, Scene,
    ARRAY_MEMBER(assumptions, STRUCT(assumption_layout)), MEMBER(claimed), MEMBER(has_changed),
    MEMBER(origin, UNSHOWN), MEMBER(audience));

LAYOUT(dialogue_layout, Dialogue,
    MEMBER(watching), MEMBER(hurried), MEMBER(frames_left), MEMBER(number),
    MEMBER(scene, STRUCT(scene_layout)), MEMBER(warp.source, UNSHOWN),
    MEMBER(open), MEMBER(in_event), MEMBER(holding_up), MEMBERS(pending, STRUCT(script_layout)),
    MEMBER(depth), MEMBER(caller, LINK(entity_name)), MEMBER(speaker),
    MEMBER(box, STRUCT(text_box_layout)), MEMBER(box_number), MEMBER(seen), MEMBER(wait),
    MEMBER(prompt.text), MEMBER(prompt.labels, UNSHOWN), MEMBER(prompt.count),
    MEMBER(prompt.question, DEFINITION(question_name)), MEMBER(prompt.cancellable),
    MEMBER(asking, DEFINITION(op_name)), MEMBER(confirm_waived),
    MEMBER(warp.map, DEFINITION(map_name)), MEMBER(warp.has_position), MEMBER(warp.position),
    MEMBER(event, DEFINITION(script_layout)), MEMBER(steps), MEMBER(parsed_bytes), MEMBER(parsed));
/* clang-format on */

static void show_to(Player *viewer, Event *event)
{
    Dialogue *own = dialogue_of(viewer);
    own->seen = true;
    event->dialogue.box = own->box_number = own->box_number % INT32_MAX + 1;
    player_tell(viewer, event);
}

static void show_box(Player *player, DialogueWait wait)
{
    Dialogue *dialogue = dialogue_of(player);
    dialogue->wait = wait;
    Event event = {EVENT_DIALOGUE, .dialogue = text_box_show(&dialogue->box)};
    event.dialogue.speaker = dialogue->speaker;
    event.dialogue.wait = wait;
    if (wait == WAIT_CHOICE) {
        event.dialogue.choices.items = dialogue->prompt.labels;
        event.dialogue.choices.count = dialogue->prompt.count;
        event.dialogue.cancellable = dialogue->prompt.cancellable;
    }
    for (SeatSet left = dialogue->scene.audience | seat_bit(player->seat); left;)
        show_to(take_player(player->session, &left), &event);
}

static void take_box_away(Player *viewer)
{
    if (dialogue_of(viewer)->seen)
        player_tell(viewer, &(Event){.type = EVENT_DIALOGUE_END});
    dialogue_of(viewer)->seen = false;
}

void dialogue_dismiss(Dialogue *dialogue, Player *partner)
{
    dialogue->scene.audience &= ~seat_bit(partner->seat);
    dialogue_of(partner)->watching = false;
    take_box_away(partner);
    player_block(partner, ABILITY_REST_FRAMES);
}

/* Starts the dialogue afresh. For an event it keeps its scene, and the scripts that this refers to.
 * The steps go on counting too, so that events that start each other still end. */
static void reset(Dialogue *dialogue, bool keeps_scene)
{
    Dialogue fresh = {.box_number = dialogue->box_number, .steps = dialogue->steps};
    if (keeps_scene) {
        fresh.hurried = dialogue->hurried;
        fresh.scene = dialogue->scene;
        dialogue->scene = (Scene){0};
    }
    if (fresh.scene.assumptions.count) {
        fresh.parsed = pool_share(&dialogue->parsed);
        fresh.parsed_bytes = dialogue->parsed_bytes;
    }
    layout_release(dialogue_layout(NULL), dialogue);
    *dialogue = fresh;
}

static void warp_all(Player *player, Warp warp, SeatSet audience)
{
    const Vec3 *position = warp.has_position ? &warp.position : NULL;
    while (audience) {
        Player *partner = take_player(player->session, &audience);
        partner->appear_point = player->appear_point;
        player_teleport(partner, warp.map, position);
    }
    dialogue_of(player)->steps += WARP_STEPS;
    assumptions_forget(dialogue_of(player), 0);
    player_warp(player, warp.map, position);
}

static void close_dialogue(Player *player)
{
    Dialogue *dialogue = dialogue_of(player);
    Warp warp = dialogue->warp;
    const Script *event = dialogue->event;
    SeatSet audience = dialogue->scene.audience;
    if (text_box_has_unseen_text(&dialogue->box))
        show_box(player, WAIT_NONE);
    take_box_away(player);
    for (SeatSet left = audience; left;) {
        Player *partner = take_player(player->session, &left);
        if (event)
            take_box_away(partner);
        else
            dialogue_dismiss(dialogue, partner);
    }
    if (dialogue->caller)
        entity_release(dialogue->caller);
    Run run = run_of(player);
    if (!event)
        saved_scene_end(&run);
    reset(dialogue, event != NULL);
    player_block(player, ABILITY_REST_FRAMES);
    player_undergo(player, INCIDENT_SCRIPT_ENDED, 0);
    if (warp.map)
        warp_all(player, warp, audience);
    if (event) {
        dialogue->open = dialogue->in_event = true;
        dialogue->pending[dialogue->depth++] = dialogue->scene.origin = *event;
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
    Dialogue *dialogue = run->dialogue;
    unsigned changes = run->session->outbox.changes;
    size_t spans = dialogue->box.spans.count;
    dialogue->asking = op;
    ARRAY_PUSH(run->session->outbox.ops, op);
    if (++dialogue->steps > MAX_SCRIPT_STEPS || text_box_is_overfull(&dialogue->box))
        dialogue_fail(run, "it ran on too long without a wait");
    else if (!run->player && !op->form->playerless)
        dialogue_fail(run, "|%s| needs a player", op->form->name);
    else if (op->form->writes && dialogue->scene.assumptions.count)
        assumptions_run_change(run, op);
    else
        op->form->run(run, op);
    if (op->wording.passage && dialogue->box.spans.count > spans)
        dialogue->box.spans.items[spans].wording = op->wording;
    dialogue->scene.has_changed |= run->session->outbox.changes != changes;
}

bool dialogue_run(Run run)
{
    Dialogue *dialogue = run.dialogue;
    while (dialogue->wait == WAIT_NONE && !dialogue->frames_left) {
        const Op *op = next_op(dialogue);
        if (!op)
            return false;
        run_op(&run, op);
    }
    return true;
}

static void run_to_wait(Player *player)
{
    Dialogue *dialogue = dialogue_of(player);
    while (dialogue->open && !dialogue_run(run_of(player)))
        reach_end(player);
    Run run = run_of(player);
    if (dialogue->open && !dialogue->hurried)
        saved_scene_update(&run);
}

static void open_dialogue(Player *player, Entity *caller)
{
    Dialogue *dialogue = dialogue_of(player);
    dialogue->open = true;
    dialogue->steps = 0;
    dialogue->caller = caller;
    if (!caller)
        return;
    entity_hold(caller);
    Run run = run_of(player);
    if (caller->def)
        assume_opening(&run, caller->def->exists, true, (Script){0});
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
    dialogue->frames_left = 0;
    dialogue->holding_up = false;
    if (asked) {
        text_box_clear(&dialogue->box);
        unsigned changes = player->session->outbox.changes;
        dialogue->prompt.question->answered(player, choice);
        Run run = run_of(player);
        if (player->session->outbox.changes != changes)
            assumptions_note_change(&run);
    }
    run_to_wait(player);
}

bool dialogue_is_answer(const Dialogue *dialogue, const Player *viewer, const Request *request)
{
    bool answers = request->type == REQUEST_CONFIRM || request->type == REQUEST_CHOOSE ||
                   request->type == REQUEST_CANCEL;
    if (!answers ||
        (request->answer.box != 0 && request->answer.box != dialogue_of(viewer)->box_number))
        return false;
    if (dialogue->wait != WAIT_CHOICE)
        return dialogue->wait == WAIT_CONFIRM && request->type != REQUEST_CHOOSE;
    if (request->type == REQUEST_CANCEL)
        return dialogue->prompt.cancellable;
    return request->type == REQUEST_CHOOSE && request->answer.choice >= 0 &&
           (size_t)request->answer.choice < dialogue->prompt.count;
}

void dialogue_answer(Player *player, int32_t choice)
{
    dialogue_of(player)->steps = 0;
    resume(player, choice);
}

void dialogue_finish(Player *player)
{
    /* The steps are not counted afresh at each wait, so that even an endless dialogue ends. */
    dialogue_of(player)->steps = 0;
    while (dialogue_of(player)->open) {
        dialogue_of(player)->hurried = true;
        dialogue_of(player)->steps += HURRIED_WAIT_STEPS;
        resume(player, CHOICE_LEFT);
    }
}

SeatSet dialogue_audience(const Run *run)
{
    return run->player ? seat_bit(run->player->seat) | run->dialogue->scene.audience
                       : run->map->seats;
}

void dialogue_wait_frames(const Run *run, int32_t frames)
{
    Dialogue *dialogue = run->dialogue;
    if (dialogue->hurried)
        return;
    if (dialogue->open && text_box_has_unseen_text(&dialogue->box))
        show_box(run->player, WAIT_NONE);
    dialogue->frames_left = frames;
}

static void push(const Run *run, Script script)
{
    Dialogue *dialogue = run->dialogue;
    if (dialogue->depth == MAX_SPLICE_DEPTH)
        dialogue_fail(run, "its splices nest more than %d deep", MAX_SPLICE_DEPTH);
    else
        dialogue->pending[dialogue->depth++] = script;
}

void dialogue_splice(const Run *run, Script script)
{
    run->dialogue->scene.origin = script;
    push(run, script);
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
        push(run, script);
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
