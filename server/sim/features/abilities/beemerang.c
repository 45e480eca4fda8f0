#include "server/sim/features/abilities/beemerang.h"

#include "protocol/motion/angle.h"
#include "protocol/motion/slide.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/map.h"
#include "server/sim/core/player.h"
#include "server/sim/core/strike.h"

enum {
    WIDTH = UNIT,
    DAMAGE = 1,
    /* High enough to clear a step, and low enough to hit what lies on the floor and to bring what
     * it carries, a unit above it, within the thrower's reach. */
    FLIGHT_HEIGHT = STEP_HEIGHT,
    RANGE = 15 * UNIT / 2,
    RELEASED_RANGE = 5 * UNIT,
    ARRIVAL_DISTANCE = UNIT / 5,
    CATCH_DISTANCE = 45 * UNIT / 100,
};

/* How much of the remaining way each phase covers in a frame. */
static const double OUTBOUND_SHARE = 0.075, RELEASED_SHARE = 0.15, RETURNING_SHARE = 0.3;

static const Vec3 SIZE = {WIDTH, WIDTH, WIDTH};

typedef enum BeemerangPhase {
    BEEMERANG_OUTBOUND, /* the only phase in which it hits anything */
    BEEMERANG_HELD_FAR,
    BEEMERANG_HELD_AT_WALL,
    BEEMERANG_RELEASED, /* from the far point, and drawing back along its line */
    BEEMERANG_RETURNING,
} BeemerangPhase;

typedef struct Beemerang {
    BeemerangPhase phase;
    int seat; /* of its thrower */
    Vec3 spawn;
} Beemerang;

static LAYOUT(beemerang_layout, Beemerang, MEMBER(phase), MEMBER(seat), MEMBER(spawn));

static Beemerang *beemerang_state(const Entity *entity)
{
    return entity->own;
}

static Vec3 hand_of(const Player *player)
{
    return vec_add(player->body.position, (Vec3){0, FLIGHT_HEIGHT, 0});
}

static Vec3 point_on_line(const Entity *entity, int32_t distance)
{
    return vec_add(beemerang_state(entity)->spawn, facing_vector(entity->facing, distance));
}

static Vec3 share_of_way(const Entity *entity, Vec3 target, double share)
{
    return vec_scale(vec_sub(target, entity->position), share);
}

/* Passes through walls. Returns whether it is now within `distance` of the target. */
static bool approach(Entity *entity, Vec3 target, double share, int32_t distance)
{
    entity_move(entity, vec_add(entity->position, share_of_way(entity, target, share)));
    return vec_closer_than(entity->position, target, distance);
}

static bool is_holding(const Player *thrower)
{
    const Session *session = thrower->session;
    return (thrower->body.buttons & BUTTON_THROW) &&
           progress_flag(&session->progress, session->world->slots.beemerang_hold);
}

static BeemerangPhase fly_out(Entity *entity, Player *thrower)
{
    Vec3 target = point_on_line(entity, RANGE);
    Slide moved = slide(&entity->map->space, (Hull){.size = SIZE, .inside = entity->inside},
                        entity->position, share_of_way(entity, target, OUTBOUND_SHARE));
    entity_move(entity, moved.position);
    if (strike_box(entity->map, box_standing(entity->position, SIZE), entity->inside,
                   (Strike){STRIKE_BEEMERANG, thrower, entity, .damage = DAMAGE}))
        return BEEMERANG_RETURNING;
    if (moved.hit_x || moved.hit_z) {
        entity_cue(entity, "beemerang_wall");
        return is_holding(thrower) ? BEEMERANG_HELD_AT_WALL : BEEMERANG_RETURNING;
    }
    if (vec_closer_than(entity->position, target, ARRIVAL_DISTANCE))
        return is_holding(thrower) ? BEEMERANG_HELD_FAR : BEEMERANG_RETURNING;
    return BEEMERANG_OUTBOUND;
}

/* NULL once the thrower has left the session, the map or the inside, or has paused. */
static Player *thrower_of(const Entity *entity)
{
    Player *thrower = entity->map->session->seats[beemerang_state(entity)->seat];
    bool present = thrower && beemerang_of(thrower) == entity &&
                   thrower->body.inside == entity->inside && !(player_locks(thrower) & LOCK_PAUSE);
    return present ? thrower : NULL;
}

static void beemerang_step(Entity *entity)
{
    Player *thrower = thrower_of(entity);
    BeemerangPhase *phase = &beemerang_state(entity)->phase;
    if (!thrower) {
        entity_remove(entity);
        return;
    }
    switch (*phase) {
    case BEEMERANG_OUTBOUND:
        *phase = fly_out(entity, thrower);
        break;
    case BEEMERANG_HELD_FAR:
    case BEEMERANG_HELD_AT_WALL:
        if (!is_holding(thrower))
            *phase = *phase == BEEMERANG_HELD_FAR ? BEEMERANG_RELEASED : BEEMERANG_RETURNING;
        break;
    case BEEMERANG_RELEASED:
        if (approach(entity, point_on_line(entity, RELEASED_RANGE), RELEASED_SHARE,
                     ARRIVAL_DISTANCE))
            *phase = BEEMERANG_RETURNING;
        break;
    case BEEMERANG_RETURNING:
        if (approach(entity, hand_of(thrower), RETURNING_SHARE, CATCH_DISTANCE))
            entity_remove(entity);
        break;
    }
}

static void beemerang_describe(const Entity *entity, EntityInfo *info)
{
    const Player *thrower = thrower_of(entity);
    info->name = thrower ? thrower->name : NULL;
    info->size = SIZE;
}

static const Behaviour BEEMERANG_BEHAVIOUR = {
    .kind = ENTITY_BEEMERANG,
    .layout = beemerang_layout,
    .step = beemerang_step,
    .describe = beemerang_describe,
};

void beemerang_throw(Player *player)
{
    Entity *entity =
        map_spawn(player->map, &BEEMERANG_BEHAVIOUR, hand_of(player), player->body.inside);
    if (!entity)
        return;
    entity->facing = player->body.facing;
    *beemerang_state(entity) = (Beemerang){BEEMERANG_OUTBOUND, player->seat, entity->position};
    entity_wake(entity);
    ability_of(player)->beemerang = entity->id;
}

/* By id, since the player may have gone to another map and the old one been dropped. */
Entity *beemerang_of(const Player *player)
{
    Entity *entity = map_entity(player->map, ability_of(player)->beemerang);
    bool theirs = entity && entity->behaviour == &BEEMERANG_BEHAVIOUR &&
                  beemerang_state(entity)->seat == player->seat;
    return theirs ? entity : NULL;
}
