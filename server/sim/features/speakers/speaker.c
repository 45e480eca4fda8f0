/* The entities that run scripts: an NPC when spoken to, and a trigger when entered. */
#include "server/content/entities/speaker.h"
#include "protocol/motion/angle.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/map.h"
#include "server/sim/core/player.h"
#include "server/sim/script/dialogue.h"

/* The last one whose flag is negative or set, or NULL. */
static const Greeting *current_greeting(const Entity *npc)
{
    const Greeting *chosen = NULL;
    ARRAY_EACH (const Greeting, greeting, as_npc(npc->def)->greetings)
        if (greeting->flag < 0 || progress_flag(&npc->map->session->progress, greeting->flag))
            chosen = greeting;
    return chosen;
}

static int32_t npc_reach(const Entity *npc)
{
    return current_greeting(npc) ? as_npc(npc->def)->radius : 0;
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
    dialogue_start(player, greeting->script, npc);
}

static const Behaviour NPC_BEHAVIOUR = {
    .type = &NPC_READER,
    .kind = ENTITY_NPC,
    .in_grid = true,
    .reach = npc_reach,
    .interact = npc_talk,
};

typedef struct TriggerZone {
    SeatSet served; /* those who have set it off and are still in it */
} TriggerZone;

static LAYOUT(trigger_layout, TriggerZone, MEMBER(served));

static TriggerZone *trigger_state(const Entity *entity)
{
    return entity->own;
}

static bool trigger_may_exist(const Map *map, const EntityDef *def)
{
    return !progress_flag(&map->session->progress, def->activation_flag);
}

static void trigger_touch(Entity *trigger, Player *player)
{
    const EntityDef *def = trigger->def;
    Progress *progress = &player->session->progress;
    int32_t area = trigger->map->def->area;
    if ((trigger_state(trigger)->served & seat_bit(player->seat)) || player_locks(player) ||
        map_is_dropping(trigger->map, trigger))
        return;
    trigger_state(trigger)->served |= seat_bit(player->seat);
    entity_wake(trigger);
    progress_set_flag(progress, def->activation_flag, true);
    progress_set_regional_flag(progress, area, def->regional_flag, true);
    dialogue_start(player, *as_trigger(def), trigger);
}

/* It stays awake until everyone that it has served has stepped out again. */
static void trigger_step(Entity *trigger)
{
    trigger_state(trigger)->served &= trigger->map->seats;
    for (SeatSet left = trigger_state(trigger)->served; left;) {
        const Player *player = take_player(trigger->map->session, &left);
        if (!box_overlaps(trigger->def->box, body_box(&player->body)))
            trigger_state(trigger)->served &= ~seat_bit(player->seat);
    }
    if (!trigger_state(trigger)->served)
        entity_sleep(trigger);
}

static const Behaviour TRIGGER_BEHAVIOUR = {
    .type = &TRIGGER_READER,
    .kind = ENTITY_ZONE,
    .layout = trigger_layout,
    .may_exist = trigger_may_exist,
    .step = trigger_step,
    .touch = trigger_touch,
};

Feature SPEAKERS_FEATURE = {.behaviours = BEHAVIOURS(&NPC_BEHAVIOUR, &TRIGGER_BEHAVIOUR)};
