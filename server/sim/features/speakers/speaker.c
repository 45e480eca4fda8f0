/* The entities that run scripts: an NPC when spoken to, and a trigger when entered. */
#include "server/content/entities/speaker.h"
#include "protocol/motion/angle.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/map.h"
#include "server/sim/features/speakers/walk.h"
#include "server/sim/script/assumptions.h"
#include "server/sim/script/trigger.h"

/* The last one whose condition holds, or NULL. */
static const Greeting *current_greeting(const Entity *npc)
{
    const Greeting *chosen = NULL;
    ARRAY_EACH (const Greeting, greeting, as_npc(npc->def)->greetings)
        if (query_holds(&greeting->when, npc->map, NULL))
            chosen = greeting;
    return chosen;
}

static int32_t npc_reach(const Entity *npc)
{
    return current_greeting(npc) ? as_npc(npc->def)->radius : 0;
}

static void greet(const Run *run, const Op *op);

static const CommandForm COMMANDS[] = {
    {"greet", "", .run = greet},
    {"move", "<who>,<x>,<y>,<z>,<seconds>?", walk_command, DOES_MOVE_NPC, .writes = FACT_MAP_STATE,
     .playerless = true},
    {0},
};

/* The greeting was chosen because it holds and none after it does. */
static void assume_greeting(const Run *run, const Entity *npc, const Greeting *chosen)
{
    static const Op AGAIN = {COMMANDS, .source = "|greet|"};
    Greetings greetings = as_npc(npc->def)->greetings;
    for (const Greeting *greeting = chosen; greeting < greetings.items + greetings.count;
         greeting++)
        assume_opening(run, greeting->when, greeting == chosen, (Script){&AGAIN, 1});
}

static void greet(const Run *run, const Op *op)
{
    (void)op;
    const Entity *npc = run->dialogue->caller;
    const Greeting *greeting = NULL;
    if (npc && as_npc(npc->def))
        ARRAY_EACH (const Greeting, other, as_npc(npc->def)->greetings)
            greeting = opening_holds(run, other->when) ? other : greeting;
    dialogue_redirect(run, greeting ? greeting->script : (Script){0});
    if (greeting)
        assume_greeting(run, npc, greeting);
}

static void npc_talk(Entity *npc, Player *player)
{
    const Greeting *greeting = current_greeting(npc);
    Vec3 towards = vec_sub(player->body.position, npc->position);
    if (towards.x || towards.z) {
        npc->facing = facing_towards(towards.x, towards.z);
        entity_changed(npc);
    }
    if (greeting->animation)
        text_box_cue(&dialogue_of(player)->box, "anim", npc->id, greeting->animation);
    dialogue_of(player)->speaker = npc->id;
    Run run = run_of(player);
    assume_greeting(&run, npc, greeting);
    dialogue_start(player, greeting->script, npc);
}

static const Behaviour NPC_BEHAVIOUR = {
    .type = &NPC_READER,
    .kind = ENTITY_NPC,
    .layout = walk_layout,
    .in_grid = true,
    .step = walk_step,
    .reach = npc_reach,
    .interact = npc_talk,
};

/* Its sensor says when to look, so that it costs nothing until then. */
static void sensor_touch(Entity *entity, Player *player)
{
    const Trigger *trigger = as_trigger(entity->def);
    TriggerState *state = entity->own;
    if ((state->served & seat_bit(player->seat)) || !trigger_is_ready(trigger, state, player) ||
        map_is_dropping(entity->map, entity))
        return;
    entity_wake(entity);
    trigger_fire(trigger, state, player, entity);
}

/* It stays awake until everyone that it has served has stepped out again. */
static void sensor_step(Entity *entity)
{
    TriggerState *state = entity->own;
    trigger_forget_absent(state, entity->map);
    for (SeatSet left = state->served; left;)
        trigger_is_due(as_trigger(entity->def), state, take_player(entity->map->session, &left));
    if (!state->served)
        entity_sleep(entity);
}

static const Behaviour TRIGGER_BEHAVIOUR = {
    .type = &TRIGGER_READER,
    .kind = ENTITY_ZONE,
    .layout = trigger_layout,
    .step = sensor_step,
    .touch = sensor_touch,
};

Feature SPEAKERS_FEATURE = {.behaviours = BEHAVIOURS(&NPC_BEHAVIOUR, &TRIGGER_BEHAVIOUR),
                            .commands = COMMANDS};
