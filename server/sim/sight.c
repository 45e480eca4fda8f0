#include "server/sim/sight.h"

#include "server/sim/core/entity.h"
#include "server/sim/core/fold.h"
#include "server/sim/core/map.h"
#include "server/sim/core/player.h"
#include "server/sim/script/dialogue.h"

static const Player *leader_of(const Player *player)
{
    for (SeatSet left = dialogue_of(player)->watching ? player->session->seated : 0; left;) {
        const Player *other = take_player(player->session, &left);
        if (dialogue_of(other)->scene.audience & seat_bit(player->seat))
            return other;
    }
    return player;
}

Sight sight_of(const Session *session, int seat)
{
    const Player *player = session->seats[seat];
    const Map *map = player->map;
    const Player *leader = leader_of(player);
    const Dialogue *dialogue = dialogue_of(leader);
    bool locked = player_locks(player) != 0;
    return (Sight){
        .session = session,
        .world = session->world,
        .seat = seat,
        .map = map->def,
        .space = &map->space,
        .body = &player->body,
        .here = map->seats,
        .id_end = FIRST_PLACED_ID + (int32_t)(map->def->entities.count + map->loose.count),
        .locked = locked,
        .ready = !locked && session->outbox.frame > player->blocked_until,
        .leader = leader->seat,
        .wait = dialogue->open ? dialogue->wait : WAIT_NONE,
        .choices = (int32_t)dialogue->prompt.count,
        .cancellable = dialogue->prompt.cancellable,
    };
}

static const Entity *find_entity(const Sight *sight, int32_t id, StandIn *room)
{
    return id < sight->id_end ? map_peek(sight->session->seats[sight->seat]->map, id, room) : NULL;
}

bool sight_thing(const Sight *sight, int32_t id, Thing *thing)
{
    StandIn room;
    const Entity *entity = find_entity(sight, id, &room);
    if (!entity)
        return false;
    const Behaviour *behaviour = entity->behaviour;
    *thing = (Thing){.id = id,
                     .kind = behaviour->kind,
                     .def = entity->def,
                     .position = entity->position,
                     .marks = entity->marks,
                     .inside = entity->inside,
                     .reach = behaviour->reach ? behaviour->reach(entity) : 0,
                     .feels_touch = behaviour->touch != NULL,
                     .feels_blows = behaviour->strike != NULL};
    return true;
}

int32_t sight_health(const Sight *sight, int32_t id)
{
    StandIn room;
    const Entity *entity = find_entity(sight, id, &room);
    return entity ? entity_info(entity).health : 0;
}

bool sight_is_harmful(const Sight *sight, const Collider *collider)
{
    StandIn room;
    const Entity *entity = find_entity(sight, collider->entity, &room);
    return entity && entity->behaviour->is_deadly && !(entity->marks & MARK_INERT);
}

bool sight_is_passing_harm(const Sight *sight, const Collider *collider)
{
    StandIn room;
    const Entity *entity = find_entity(sight, collider->entity, &room);
    return entity && entity->behaviour->is_deadly && !entity->behaviour->is_deadly(entity);
}

Stacks sight_stacks(const Sight *sight, const char *container)
{
    const char *owner = sight->session->seats[sight->seat]->name;
    ARRAY_EACH (Container *const, each, sight->session->inventory.containers) {
        const Container *found = *each;
        if (text_equal(found->name, container) &&
            (!found->player || text_equal(found->player, owner)))
            return (Stacks){found->stacks.items, found->stacks.count};
    }
    return (Stacks){0};
}
