#include "server/sim/features/actors/chase.h"

#include "protocol/motion/angle.h"
#include "protocol/motion/slide.h"
#include "server/sim/core/entity.h"
#include "server/sim/features/actors/actor.h"
#include "server/sim/features/health/vitals.h"
#include "server/sim/features/rooms/rooms.h"
#include "server/sim/features/springs/spring.h"

static bool can_get_at(const Entity *entity, const Player *player)
{
    return insides_meet(entity->inside, player->body.inside) && vitals_is_exposed(player);
}

int chase_pick_quarry(const Entity *entity)
{
    const ActorDef *def = as_actor(entity->def);
    if (!def->kind->hostile || def->stands_still || entity->unseen)
        return NO_QUARRY;
    int quarry = NO_QUARRY;
    int64_t nearest = INT64_MAX;
    for (SeatSet left = entity->map->seats; left;) {
        const Player *player = take_player(entity->map->session, &left);
        Vec3 feet = player->body.position;
        int64_t distance = vec_length_squared(vec_sub(feet, entity->position));
        bool noticed =
            vec_closer_than(feet, entity->position, def->kind->sight) ||
            box_overlaps(box_standing(entity->position, def->kind->size), body_box(&player->body));
        if (distance < nearest && noticed && can_get_at(entity, player) &&
            room_holds(entity->map, def->room, player)) {
            nearest = distance;
            quarry = player->seat;
        }
    }
    return quarry;
}

/* It stops on touching its quarry, rather than stand in them. */
static Vec3 stride(Entity *entity, const ActorKind *kind)
{
    int seat = actor_state(entity)->quarry;
    if (seat == NO_QUARRY || !(entity->map->seats & seat_bit(seat)))
        return (Vec3){0};
    const Body *body = &entity->map->session->seats[seat]->body;
    Vec3 way = vec_sub(body->position, entity->position);
    if (way.x || way.z)
        entity->facing = facing_towards(way.x, way.z);
    if (box_overlaps(box_standing(entity->position, kind->size), body_box(body)))
        return (Vec3){0};
    way.y = kind->flies ? way.y : 0;
    return vec_closer_than(way, (Vec3){0}, kind->speed) ? way : vec_with_length(way, kind->speed);
}

void chase_ride_springs(Entity *entity)
{
    Actor *actor = actor_state(entity);
    const ActorDef *def = as_actor(entity->def);
    if (def->kind->flies || def->kind->role != ROLE_CREATURE || def->stands_still ||
        !is_corrected(entity->map->session, CORRECTION_SPRUNG_ACTORS))
        return;
    const Collider *found =
        spring_touched(entity, def->kind->size, !actor->fall && !actor->sprung, -actor->fall);
    if (found && !actor->on_spring)
        spring_announce_touch(entity, found);
    actor->on_spring = found != NULL;
    if (found && !found->spring.jump_to) {
        actor->fall = -spring_speed(&found->spring);
        actor->sprung = true;
    }
}

/* One that a spring throws off its path keeps heading along it, or it would bounce there for good.
 */
static Vec3 drift(Entity *entity)
{
    Actor *actor = actor_state(entity);
    Vec3 level = entity->position;
    level.y = route_height(&actor->route);
    route_rejoin(&actor->route, level, entity->facing);
    Vec3 motion = vec_sub(route_advance(&actor->route, actor->speed), level);
    entity->facing = actor->route.facing;
    return motion;
}

static Vec3 walk(Entity *entity, const ActorKind *kind, Vec3 motion)
{
    Actor *actor = actor_state(entity);
    Hull hull = {kind->size, actor->fall ? 0 : STEP_HEIGHT, entity->inside};
    actor->fall = clamp_int(actor->fall + GRAVITY, INT32_MIN, FASTEST_FALL);
    motion.y = -actor->fall;
    Slide moved = slide(&entity->map->space, hull, entity->position, motion);
    bool fell_out = moved.position.y < entity->map->def->y_limit;
    if (moved.hit_floor || moved.hit_ceiling || fell_out)
        actor->fall = 0;
    actor->sprung &= !moved.hit_floor && !fell_out;
    return fell_out ? entity->def->position : moved.position;
}

static void hurt_on_contact(const Entity *entity, const ActorKind *kind)
{
    Box box = box_standing(entity->position, kind->size);
    for (SeatSet left = entity->map->seats; left;) {
        Player *player = take_player(entity->map->session, &left);
        if (box_overlaps(box, body_box(&player->body)) && can_get_at(entity, player))
            vitals_hurt(player, kind->damage);
    }
}

void chase_step(Entity *entity)
{
    const ActorKind *kind = as_actor(entity->def)->kind;
    const Actor *actor = actor_state(entity);
    bool drifts = actor->sprung && actor->quarry == NO_QUARRY && actor->route.path;
    Vec3 motion = drifts ? drift(entity) : stride(entity, kind);
    entity->pose = vec_equal(motion, (Vec3){0}) ? POSE_IDLE : POSE_WALK;
    entity_move(entity,
                kind->flies ? vec_add(entity->position, motion) : walk(entity, kind, motion));
    chase_ride_springs(entity);
    if (actor->quarry != NO_QUARRY)
        hurt_on_contact(entity, kind);
}
