#include "server/sim/things/spring.h"

#include "server/sim/player.h"

enum { EARSHOT = 10 * UNIT, BOING_VOLUME_PERCENT = 75 };

const Collider *spring_touched(const Entity *entity, Vec3 size, bool grounded, int32_t rise)
{
    SpaceQuery query =
        space_query(&entity->stage->space, box_standing(entity->position, size), entity->inside);
    for (const Collider *found; (found = space_next(&query));)
        if (found->kind == COLLIDER_SPRING &&
            spring_triggers(&found->spring, entity->position, grounded, rise))
            return found;
    return NULL;
}

void spring_announce_touch(const Entity *entity, const Collider *spring)
{
    entity_cue(stage_entity(entity->stage, spring->entity), "wobble");
    if (!spring->spring.jump_to && !entity->unseen)
        stage_announce(entity->stage,
                       &(Event){EVENT_SPRING, .spring = {spring->entity, .entity = entity->id}});
}

void spring_launched(Entity *spring, Player *player, Vec3 touched_at)
{
    Stage *stage = spring->stage;
    bool jump_to = spring->def->spring.jump_to;
    stage_announce(stage, &(Event){EVENT_SPRING, .spring = {spring->id, seat_entity(player->seat),
                                                            player->name, jump_to}});
    if (vec_closer_than(touched_at, spring->position, EARSHOT))
        stage_announce(stage, &(Event){EVENT_CUE, .cue = {"Boing0", spring->id,
                                                          BOING_VOLUME_PERCENT, .text = NULL}});
    entity_cue(spring, "wobble");
    ability_cancel(player, !jump_to);
    const Entity *door = stage_entity(stage, spring->def->spring_door);
    if (door)
        travel_move_inside(player, door, false);
}

static bool spring_strike(Entity *entity, Strike strike)
{
    const Spring *spring = &entity->def->spring;
    bool blow = strike.kind >= STRIKE_HORN && strike.kind <= STRIKE_ICE;
    bool from_below = strike.player && strike.player->body.position.y < spring->position.y;
    if (blow && !(spring->from_above && from_below))
        entity_cue(entity, "wobble");
    return false;
}

const Behaviour SPRING_BEHAVIOUR = {.kind = ENTITY_SPRING, .strike = spring_strike};
