#include "steps.h"

#include <string.h>
#include <strings.h>

#include "attempt.h"
#include "creator_steps.h"
#include "item_steps.h"
#include "output.h"

enum { FARTHEST = 100000, MOST_FRAMES = 24 * 60 * 60 * SB_FRAMES_PER_SECOND, MOST_CHOICES = 1000 };

static StepResult advance_walk(Attempt *attempt)
{
    static const char *const OUTCOMES[] = {
        [SB_WALK_ARRIVED] = "arrived",   [SB_WALK_SPRING] = "spring", [SB_WALK_DOOR] = "door",
        [SB_WALK_DIALOGUE] = "dialogue", [SB_WALK_HAZARD] = "hazard",
    };
    const double *target = attempt->step.arguments;
    if (enters(attempt, 1))
        sb_walk_to(attempt->client, (float)target[0], (float)target[1]);
    SbWalk state = sb_walk_state(attempt->client);
    if (state == SB_WALK_UNDER_WAY)
        return wait_for(attempt, "the player to arrive");
    attempt->outcome = OUTCOMES[state];
    return STEP_DONE;
}

static StepResult press(Attempt *attempt, uint32_t button)
{
    if (attempt->phase == 0 && !is_free(attempt))
        return wait_until_free(attempt);
    if (enters(attempt, 1))
        sb_press(attempt->client, button, 1);
    return sb_is_pressing(attempt->client) ? wait_for(attempt, "the server") : STEP_DONE;
}

static StepResult advance_jump(Attempt *attempt)
{
    return press(attempt, SB_BUTTON_JUMP);
}

static StepResult advance_interact(Attempt *attempt)
{
    return press(attempt, SB_BUTTON_INTERACT);
}

static StepResult advance_wait(Attempt *attempt)
{
    int64_t made = sb_stats(attempt->client)->commands_made;
    if (enters(attempt, 1)) {
        attempt->mark = made + (int64_t)attempt->step.arguments[0];
        attempt->extra_seconds = attempt->step.arguments[0] / SB_FRAMES_PER_SECOND;
    }
    return made < attempt->mark ? wait_for(attempt, "the server") : STEP_DONE;
}

static StepResult refuse_answer(Attempt *attempt, const SbDialogue *box)
{
    const char *cancel = box->cancellable ? " or cancel" : "";
    if (box->wait == SB_WAIT_CHOICE)
        snprintf(attempt->problem, sizeof attempt->problem,
                 "the open text box takes choose 0 to %d%s", box->choice_count - 1, cancel);
    else
        snprintf(attempt->problem, sizeof attempt->problem, "the open text box takes confirm%s",
                 cancel);
    return STEP_FAILED;
}

static StepResult answer(Attempt *attempt, bool (*send)(const Attempt *))
{
    const SbDialogue *box = sb_dialogue(attempt->client);
    if (attempt->phase == 0 && (!box || box->wait == SB_WAIT_NONE))
        return wait_for(attempt, "a text box");
    if (enters(attempt, 1)) {
        if (!send(attempt))
            return refuse_answer(attempt, box);
        attempt->box_changed = false;
    }
    return attempt->box_changed ? STEP_DONE : wait_for(attempt, "the dialogue to go on");
}

static bool send_confirm(const Attempt *attempt)
{
    return sb_confirm(attempt->client);
}

static bool send_choice(const Attempt *attempt)
{
    return sb_choose(attempt->client, (int32_t)attempt->step.arguments[0]);
}

static bool send_cancel(const Attempt *attempt)
{
    return sb_cancel(attempt->client);
}

static StepResult advance_confirm(Attempt *attempt)
{
    return answer(attempt, send_confirm);
}

static StepResult advance_choose(Attempt *attempt)
{
    return answer(attempt, send_choice);
}

static StepResult advance_cancel(Attempt *attempt)
{
    return answer(attempt, send_cancel);
}

static StepResult set_pause(Attempt *attempt, bool on)
{
    if (!server_caught_up(attempt))
        return wait_for(attempt, "the server");
    if (enters(attempt, 2))
        sb_pause(attempt->client, on);
    const SbSelf *self = sb_self(attempt->client);
    return self && self->paused == on ? STEP_DONE : wait_for(attempt, "the server");
}

static StepResult advance_pause(Attempt *attempt)
{
    return set_pause(attempt, true);
}

static StepResult advance_resume(Attempt *attempt)
{
    return set_pause(attempt, false);
}

static StepResult advance_where(Attempt *attempt)
{
    if (!server_caught_up(attempt) || !sb_self(attempt->client))
        return wait_for(attempt, "the server");
    output_begin(stdout, "where");
    output_place(stdout, attempt->client);
    output_number(stdout, "frame", (long)sb_stats(attempt->client)->frame);
    output_end(stdout);
    return STEP_DONE;
}

static void output_companion(const SbEntity *entity, const SbSprite *sprite)
{
    output_text(stdout, "companion", sprite->companion);
    output_number(stdout, "entity", entity->id);
    output_number(stdout, "owner", sprite->owner);
    output_text(stdout, "clip", sprite->clip);
    output_number(stdout, "frame", sprite->frame);
    output_number(stdout, "direction", sprite->direction);
    output_text(stdout, "sheet", sprite->sheet);
    printf(", \"source\": [%d, %d, %d, %d], \"position\": [%.3f, %.3f, %.3f]", sprite->x, sprite->y,
           sprite->width, sprite->height, (double)entity->position.x, (double)entity->position.y,
           (double)entity->position.z);
    output_truth(stdout, "flip_x", sprite->flip_x);
    output_truth(stdout, "flip_y", sprite->flip_y);
    output_truth(stdout, "extra", sprite->extra);
    output_truth(stdout, "hidden", sprite->hidden);
}

static StepResult advance_companions(Attempt *attempt)
{
    if (!server_caught_up(attempt) || !round_trip(attempt, 2))
        return wait_for(attempt, "the server");
    long count = 0;
    const SbEntity *entity;
    for (size_t i = 0; (entity = sb_entity_at(attempt->client, i)); i++) {
        const SbSprite *sprite = sb_sprite(attempt->client, entity->id);
        if (!sprite)
            continue;
        output_begin(stdout, "companion");
        output_companion(entity, sprite);
        output_end(stdout);
        count++;
    }
    output_begin(stdout, "companions");
    output_number(stdout, "count", count);
    output_end(stdout);
    return STEP_DONE;
}

static StepResult advance_parts(Attempt *attempt)
{
    if (!server_caught_up(attempt) || !round_trip(attempt, 2))
        return wait_for(attempt, "the server");
    const SbEntity *entity;
    for (size_t i = 0; (entity = sb_entity_at(attempt->client, i)); i++) {
        const char *kind = entity->kind == SB_ENTITY_PLATE    ? "plate"
                           : entity->kind == SB_ENTITY_SWITCH ? "switch"
                           : entity->kind == SB_ENTITY_CRATE  ? "crate"
                                                              : NULL;
        if (!kind)
            continue;
        output_begin(stdout, kind);
        output_text(stdout, "name", entity->name);
        output_truth(stdout, "on", entity->marks & SB_MARK_ON);
        printf(", \"position\": [%.3f, %.3f, %.3f]", (double)entity->position.x,
               (double)entity->position.y, (double)entity->position.z);
        output_end(stdout);
    }
    SbTimer timer;
    for (size_t i = 0; sb_timer_at(attempt->client, i, &timer); i++) {
        output_begin(stdout, "timer");
        output_text(stdout, "name", timer.name);
        output_number(stdout, "frames_left", timer.frames_left);
        output_end(stdout);
    }
    return STEP_DONE;
}

static StepResult advance_sync(Attempt *attempt)
{
    if (!server_caught_up(attempt))
        return wait_for(attempt, "the server");
    return round_trip(attempt, 2) ? STEP_DONE : wait_for(attempt, "the server to save");
}

static StepResult advance_progress(Attempt *attempt)
{
    StepResult synced = advance_sync(attempt);
    SbNamed named;
    for (size_t i = 0; synced == STEP_DONE && sb_named_at(attempt->client, i, &named); i++) {
        if (named.value == 0)
            continue;
        output_begin(stdout, "named");
        output_text(stdout, "kind", named.kind);
        output_text(stdout, "name", named.name);
        output_number(stdout, "area", named.area);
        output_number(stdout, "value", named.value);
        output_end(stdout);
    }
    return synced;
}

/* The server ignores an ability during a cooldown, so `use` is repeated until its cue comes. Takes
 * up phases 1 to 4. */
static StepResult use_ability(Attempt *attempt, void (*use)(const Attempt *))
{
    enum { FRAMES_PER_TRY = 6 };
    const SbStats *stats = sb_stats(attempt->client);
    if (attempt->phase > 4)
        return STEP_DONE;
    if (!server_caught_up(attempt)) /* so that the player faces the way that they last walked */
        return wait_for(attempt, "the server to allow it");
    if (attempt->phase == 1 && !is_free(attempt))
        return wait_until_free(attempt);
    if (enters(attempt, 2))
        use(attempt);
    if (!sb_is_pressing(attempt->client) && enters(attempt, 3))
        attempt->mark = stats->commands_made + FRAMES_PER_TRY;
    bool tried = attempt->phase >= 3 && server_caught_up(attempt) && round_trip(attempt, 4);
    if (tried && !attempt->cued_at)
        attempt->phase = 0;
    return tried && attempt->cued_at ? STEP_DONE : wait_for(attempt, "the server to allow it");
}

static void tap_throw(const Attempt *attempt)
{
    sb_press(attempt->client, SB_BUTTON_THROW, 1);
}

static bool beemerang_is_out(const SbClient *client)
{
    const SbEntity *entity;
    for (size_t i = 0; (entity = sb_entity_at(client, i)); i++)
        if (entity->kind == SB_ENTITY_BEEMERANG && entity->name &&
            strcmp(entity->name, sb_session(client)->player) == 0)
            return true;
    return false;
}

static StepResult advance_throw(Attempt *attempt)
{
    enum { WIND_UP_FRAMES = 12 };
    if (use_ability(attempt, tap_throw) == STEP_BUSY)
        return STEP_BUSY;
    double hold = attempt->step.arguments[0];
    if (enters(attempt, 5) && hold > 0) {
        sb_press(attempt->client, SB_BUTTON_THROW, (int32_t)hold);
        attempt->extra_seconds = hold / SB_FRAMES_PER_SECOND;
    }
    bool appeared = sb_stats(attempt->client)->frame > attempt->cued_at + WIND_UP_FRAMES &&
                    round_trip(attempt, 6);
    if (!appeared || sb_is_pressing(attempt->client) || beemerang_is_out(attempt->client))
        return wait_for(attempt, "the beemerang to come back");
    return STEP_DONE;
}

static const char *const STRIKES[] = {"horn", "dash", "ice", NULL};

static void send_strike(const Attempt *attempt)
{
    sb_strike(attempt->client, (SbStrike)(SB_STRIKE_HORN + (int)attempt->step.arguments[0]));
}

static StepResult advance_strike(Attempt *attempt)
{
    return use_ability(attempt, send_strike);
}

static StepResult advance_scan(Attempt *attempt)
{
    if (!server_caught_up(attempt))
        return wait_for(attempt, "the server");
    if (attempt->phase == 1 && !is_free(attempt))
        return wait_until_free(attempt);
    if (enters(attempt, 2))
        sb_scan(attempt->client);
    return round_trip(attempt, 3) ? STEP_DONE : wait_for(attempt, "the server");
}

static StepResult advance_say(Attempt *attempt)
{
    if (enters(attempt, 1) && !sb_chat(attempt->client, attempt->step.texts[0]))
        return fail_with(attempt, "the text is not UTF-8");
    if (!round_trip(attempt, 2))
        return wait_for(attempt, "the server");
    return attempt->problem[0] ? STEP_FAILED : STEP_DONE;
}

static StepResult advance_ping(Attempt *attempt)
{
    const double *at = attempt->step.arguments;
    if (!server_caught_up(attempt))
        return wait_for(attempt, "the server");
    if (enters(attempt, 2) &&
        !sb_ping(attempt->client, (SbVec){(float)at[0], (float)at[1], (float)at[2]}))
        return fail_with(attempt, "the player is not in the world");
    if (!round_trip(attempt, 3))
        return wait_for(attempt, "the server");
    return attempt->problem[0] ? STEP_FAILED : STEP_DONE;
}

/* clang-format off */
#define NAME(what) {what, .is_name = true}
#define AMOUNT(is_optional) {"N", 1, INT32_MAX, .whole = true, .optional = (is_optional)}

const StepKind STEP_KINDS[] = {
    {"walk", "walk X Z", "Walk there, unless a spring, door, dialogue or hazard takes over", advance_walk,
     .arguments = {{"X", -FARTHEST, .max = FARTHEST}, {"Z", -FARTHEST, .max = FARTHEST}}},
    {"jump", "jump", "Press jump", .advance = advance_jump},
    {"interact", "interact", "Press interact", .advance = advance_interact},
    {"throw", "throw [HOLD_FRAMES]", "Throw the beemerang and wait until it is back", advance_throw,
     .arguments = {{"HOLD_FRAMES", 1, MOST_FRAMES, .whole = true, .optional = true}}},
    {"strike", "strike horn|dash|ice", "Strike what is in front", advance_strike,
     .arguments = {{"KIND", .words = STRIKES}}},
    {"scan", "scan", "Ask for the nearest actor's message", .advance = advance_scan},
    {"wait", "wait FRAMES", "Stand still; there are 60 frames to a second", advance_wait,
     .arguments = {{"FRAMES", 0, MOST_FRAMES, .whole = true}}},
    {"confirm", "confirm", "Wait for a text box and confirm it", .advance = advance_confirm,
     .answers = true},
    {"choose", "choose N", "Wait for a prompt and take choice N, from 0", advance_choose,
     .arguments = {{"N", 0, MOST_CHOICES, .whole = true}}, .answers = true},
    {"cancel", "cancel", "Wait for a prompt and cancel it", .advance = advance_cancel,
     .answers = true},
    {"pause", "pause", "Open the player's menu", .advance = advance_pause},
    {"resume", "resume", "Close the player's menu", .advance = advance_resume},
    {"say", "say TEXT", "Say the rest of the line to the party", advance_say, .takes_text = true},
    {"ping", "ping X Y Z", "Point out that spot to the party", advance_ping,
     .arguments = {{"X", -FARTHEST, .max = FARTHEST}, {"Y", -FARTHEST, .max = FARTHEST}, {"Z", -FARTHEST, .max = FARTHEST}}},
    {"kick", "kick NAME", "As the session's creator, send a player away", advance_kick, .takes_text = true},
    {"lock_session", "lock_session", "Keep out newcomers and the kicked", .advance = advance_lock_session},
    {"unlock_session", "unlock_session", "Let them in again", .advance = advance_unlock_session},
    {"set_password", "set_password TEXT", "Give the session a password", advance_set_password, .takes_text = true},
    {"remove_password", "remove_password", "Take it away", .advance = advance_set_password},
    {"use", "use ITEM", "Eat, wear or open it", advance_use, .arguments = {NAME("ITEM")}},
    {"drop", "drop ITEM [N]", "Throw N of it, or all, on the ground", advance_drop,
     .arguments = {NAME("ITEM"), AMOUNT(true)}},
    {"split", "split ITEM N", "Make a new stack of N in the bag", advance_split,
     .arguments = {NAME("ITEM"), AMOUNT(false)}},
    {"move", "move ITEM FROM TO [N]", "Move it from one container to another", advance_move,
     .arguments = {NAME("ITEM"), NAME("FROM"), NAME("TO"), AMOUNT(true)}},
    {"store", "store ITEM [N]", "Move it from the bag to the open container", advance_store,
     .arguments = {NAME("ITEM"), AMOUNT(true)}},
    {"take", "take ITEM [N]", "Move it from the open container to the bag", advance_take,
     .arguments = {NAME("ITEM"), AMOUNT(true)}},
    {"attack", "attack", "Swing or shoot the weapon in hand", .advance = advance_attack},
    {"fuel", "fuel ITEM [N]", "Feed it to the open desk", advance_fuel,
     .arguments = {NAME("ITEM"), AMOUNT(true)}},
    {"craft", "craft RECIPE", "Make it at the open desk and wait for the product", advance_craft,
     .arguments = {NAME("RECIPE")}},
    {"close", "close", "Close the open chest, bag or desk", .advance = advance_close},
    {"lock", "lock", "Lock the chest in reach", .advance = advance_lock},
    {"unlock", "unlock", "Unlock the chest in reach", .advance = advance_unlock},
    {"inventory", "inventory", "Print what the player holds, wears and has open", .advance = advance_inventory},
    {"where", "where", "Print the map and the server's position", .advance = advance_where},
    {"companions", "companions", "Print each companion on the map, with its clip and frame", .advance = advance_companions},
    {"parts", "parts", "Print the map's plates, switches and crates, and the running timers", .advance = advance_parts},
    {"progress", "progress", "Print the named flags and variables that are set", .advance = advance_progress},
    {"sync", "sync", "Wait for the events of all earlier steps", .advance = advance_sync},
    {0},
};
/* clang-format on */

const StepKind *step_kind_named(const char *name)
{
    for (const StepKind *kind = STEP_KINDS; kind->name; kind++)
        if (strcasecmp(kind->name, name) == 0)
            return kind;
    return NULL;
}
