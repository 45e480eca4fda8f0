#include "server/sim/core/interact.h"

#include "server/sim/core/map.h"
#include "server/sim/core/player.h"

/* The nearest entity that has the player within its reach and in its inside, or NULL. */
static Entity *find_target(const Player *player)
{
    Vec3 feet = player->body.position;
    const EntityArray *near = map_near_but_items(player->map, feet, MAX_REACH);
    Entity *target = NULL;
    int64_t nearest = INT64_MAX;
    ARRAY_EACH (Entity *const, found, *near) {
        Entity *entity = *found;
        int64_t distance = vec_length_squared(vec_sub(entity->position, feet));
        if (entity->behaviour->reach && distance < nearest &&
            insides_meet(entity->inside, player->body.inside) &&
            vec_closer_than(entity->position, feet, entity->behaviour->reach(entity)) &&
            !map_is_dropping(player->map, entity)) {
            nearest = distance;
            target = entity;
        }
    }
    return target;
}

void interact(Player *player)
{
    if (player_locks(player))
        return;
    player_undergo(player, INCIDENT_INTERACTED, 0);
    if (!player->body.grounded)
        return;
    EACH_FEATURE (feature, player->session, interact)
        if (feature->on.interact(player))
            return;
    Entity *target = find_target(player);
    if (target)
        target->behaviour->interact(target, player);
}
