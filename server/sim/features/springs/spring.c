#include "server/sim/features/springs/spring.h"

#include "server/content/entities/spring.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/map.h"
#include "server/sim/core/player.h"
#include "server/sim/features/travel/travel.h"

enum { EARSHOT = 10 * UNIT, BOING_VOLUME_PERCENT = 75 };

const Collider *spring_touched(const Entity *entity, Vec3 size, bool grounded, int32_t rise)
{
    SpaceQuery query =
        space_query(&entity->map->space, box_standing(entity->position, size), entity->inside);
    for (const Collider *found; (found = space_next(&query));)
        if (found->kind == COLLIDER_SPRING &&
            spring_triggers(&found->spring, entity->position, grounded, rise))
            return found;
    return NULL;
}

void spring_announce_touch(const Entity *entity, const Collider *spring)
{
    entity_cue(map_entity(entity->map, spring->entity), "wobble");
    if (!spring->spring.jump_to && !entity->unseen)
        map_announce(entity->map,
                     &(Event){EVENT_SPRING, .spring = {spring->entity, .entity = entity->id}});
}

static void spring_launched(Entity *spring, Player *player, Vec3 touched_at)
{
    Map *map = spring->map;
    bool jump_to = as_spring(spring->def)->launch.jump_to;
    map_announce(map, &(Event){EVENT_SPRING, .spring = {spring->id, seat_entity(player->seat),
                                                        player->name, jump_to}});
    if (vec_closer_than(touched_at, spring->position, EARSHOT))
        map_announce(map, &(Event){EVENT_CUE, .cue = {"Boing0", spring->id, BOING_VOLUME_PERCENT,
                                                      .text = NULL}});
    entity_cue(spring, "wobble");
    player_interrupt(player, !jump_to);
    const Entity *door = map_entity(map, as_spring(spring->def)->door);
    if (door)
        travel_move_inside(player, door, false);
}

static bool spring_strike(Entity *entity, Strike strike)
{
    const Spring *spring = &as_spring(entity->def)->launch;
    bool blow = strike.kind >= STRIKE_HORN && strike.kind <= STRIKE_ICE;
    bool from_below = strike.player && strike.player->body.position.y < spring->position.y;
    if (blow && !(spring->from_above && from_below))
        entity_cue(entity, "wobble");
    return false;
}

static const Behaviour SPRING_BEHAVIOUR = {
    .type = &SPRING_READER,
    .kind = ENTITY_SPRING,
    .launched = spring_launched,
    .strike = spring_strike,
};

Feature SPRINGS_FEATURE = {.behaviours = BEHAVIOURS(&SPRING_BEHAVIOUR)};
