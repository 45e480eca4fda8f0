#include "server/sim/features/actors/scan.h"

#include <stdio.h>

#include "server/sim/core/entity.h"
#include "server/sim/core/map.h"
#include "server/sim/core/player.h"
#include "server/sim/core/variables.h"
#include "server/sim/features/actors/actor.h"
#include "server/sim/script/dialogue.h"

enum { SCAN_RANGE = 5 * UNIT };

static const Script *message_of(const Entity *entity)
{
    char name[sizeof "scan-2147483648"];
    (void)snprintf(name, sizeof name, "scan%d", as_actor(entity->def)->message);
    return lines_find(&entity->map->def->lines, &entity->map->session->world->common_lines,
                      &(Argument){ARG_LINE, FROM_NAME, .text = name});
}

static Entity *scan_target(const Player *player)
{
    Vec3 feet = player->body.position;
    const EntityArray *near = map_near_but_items(player->map, feet, SCAN_RANGE);
    Entity *target = NULL;
    int64_t nearest = (int64_t)SCAN_RANGE * SCAN_RANGE;
    ARRAY_EACH (Entity *const, found, *near) {
        Entity *entity = *found;
        int64_t distance = vec_length_squared(vec_sub(entity->position, feet));
        if (entity->behaviour == &ACTOR_BEHAVIOUR && !entity->unseen && distance < nearest &&
            insides_meet(entity->inside, player->body.inside) &&
            !map_is_dropping(player->map, entity) && message_of(entity)) {
            nearest = distance;
            target = entity;
        }
    }
    return target;
}

void scan_request(Player *player, const Request *request)
{
    if (request->type != REQUEST_SCAN)
        return;
    if (player_locks(player) || !player->body.grounded) {
        player_decline(player, REQUEST_SCAN, "busy", "You cannot scan just now.");
        return;
    }
    Entity *target = scan_target(player);
    if (!target) {
        player_decline(player, REQUEST_SCAN, "no_target", "There is nothing to scan here.");
        return;
    }
    entity_cue(target, "scanned");
    variable_set_number(player, 0, as_actor(target->def)->message);
    dialogue_of(player)->speaker = target->id;
    dialogue_start(player, *message_of(target), target);
}
