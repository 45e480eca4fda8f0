#include "server/sim/features/puzzles/crate.h"

#include "protocol/motion/slide.h"
#include "server/content/entities/puzzle.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/map.h"
#include "server/sim/core/player.h"

/* A push is always one unit, so that crates line up with plates and gaps. */
enum {
    LEAN_FRAMES = 8,
    PUSH_FRAMES = 15,
    PUSH_SPEED = UNIT / PUSH_FRAMES,
    CONTACT = UNIT / 20,
    ARMS_REACH = 3 * UNIT / 2,
};

typedef struct Crate {
    Vec3 way; /* of the push, a frame */
    int32_t leaned, frames_left, rise;
    bool standing;
    bool homing; /* as soon as its place is clear */
} Crate;

static LAYOUT(crate_layout, Crate, MEMBER(way), MEMBER(leaned), MEMBER(frames_left), MEMBER(rise),
              MEMBER(standing), MEMBER(homing));

bool crate_is_standing(const Entity *crate)
{
    return ((const Crate *)crate->own)->standing;
}

/* The way that the player would push it, or nothing. */
static Vec3 lean_of(const Entity *entity, const Player *player)
{
    const Body *body = &player->body;
    Box box = entity_solid(entity)->box;
    bool along_x = abs(body->stick_x) > abs(body->stick_z);
    int32_t stick = along_x ? body->stick_x : body->stick_z;
    if (!stick || !body->grounded || player_locks(player) ||
        !insides_meet(entity->inside, body->inside))
        return (Vec3){0};
    int32_t sign = stick > 0 ? 1 : -1;
    Vec3 way = {along_x ? sign : 0, 0, along_x ? 0 : sign};
    Body ahead = *body;
    ahead.position = vec_add(body->position, (Vec3){way.x * CONTACT, 0, way.z * CONTACT});
    bool leans = box_overlaps(body_box(&ahead), box) && !box_overlaps(body_box(body), box);
    return leans ? (Vec3){way.x * PUSH_SPEED, 0, way.z * PUSH_SPEED} : (Vec3){0};
}

static void feel_for_a_push(Entity *entity)
{
    Crate *crate = entity->own;
    Vec3 way = {0};
    for (SeatSet left = entity->map->seats; left && !way.x && !way.z;)
        way = lean_of(entity, take_player(entity->map->session, &left));
    crate->leaned = way.x || way.z ? crate->leaned + 1 : 0;
    if (crate->leaned < LEAN_FRAMES)
        return;
    *crate = (Crate){.way = way, .frames_left = PUSH_FRAMES, .standing = true};
    entity_cue(entity, "push");
}

/* It waits for whoever is in the way. */
static Slide shift(Entity *entity, Vec3 motion)
{
    const EntityDef *def = entity->def;
    Slide moved = slide(&entity->map->space, (Hull){def->size, UNIT / 4, entity->inside},
                        entity->position, motion);
    if (map_has_player_in(entity->map, box_standing(moved.position, def->size), entity->inside))
        return (Slide){entity->position, .hit_floor = true};
    entity_move(entity, moved.position);
    return moved;
}

static bool is_lost(const Entity *entity)
{
    SpaceQuery query = space_query(&entity->map->space, entity_solid(entity)->box, entity->inside);
    for (const Collider *found; (found = space_next(&query));) {
        const Entity *other = map_entity(entity->map, found->entity);
        if (other && other->behaviour->is_deadly && other->behaviour->is_deadly(other))
            return true;
    }
    return entity->position.y < entity->map->def->y_limit;
}

static void go_home(Entity *entity)
{
    if (map_has_player_in(entity->map, entity->def->box, entity->inside))
        return;
    *(Crate *)entity->own = (Crate){0};
    entity_move(entity, entity->def->position);
    entity_changed(entity);
    entity_cue(entity, "respawn");
}

/* It never sleeps, since nothing would tell it that its floor has gone. */
static void crate_step(Entity *entity)
{
    Crate *crate = entity->own;
    if (crate->homing) {
        go_home(entity);
        return;
    }
    Vec3 before = entity->position;
    if (!crate->frames_left && crate->standing)
        feel_for_a_push(entity);
    if (crate->frames_left) {
        crate->frames_left--;
        shift(entity, crate->way);
    }
    crate->rise = clamp_int((int64_t)crate->rise - GRAVITY, -FASTEST_FALL, 0);
    crate->standing = shift(entity, (Vec3){0, crate->rise, 0}).hit_floor;
    if (crate->standing)
        crate->rise = 0;
    crate->homing = !vec_closer_than(before, entity->position, 1) && is_lost(entity);
}

/* A plate under it is pressed from the start, so that loading the map sets off no rule. */
static void crate_place(Entity *entity)
{
    ((Crate *)entity->own)->standing = true;
    entity_wake(entity);
}

static void crate_send_back(Entity *entity)
{
    ((Crate *)entity->own)->homing = true;
}

static int32_t crate_reach(const Entity *entity)
{
    Vec3 size = entity->def->size;
    bool at_home = vec_closer_than(entity->position, entity->def->position, CONTACT);
    return at_home ? 0
                   : clamp_int((size.x > size.z ? size.x : size.z) / 2 + ARMS_REACH, 0, MAX_REACH);
}

static void crate_interact(Entity *entity, Player *player)
{
    (void)player;
    crate_send_back(entity);
}

const Behaviour CRATE_BEHAVIOUR = {
    .type = &CRATE_READER,
    .kind = ENTITY_CRATE,
    .layout = crate_layout,
    .in_grid = true,
    .waits_for_room = true,
    .place = crate_place,
    .step = crate_step,
    .send_back = crate_send_back,
    .reach = crate_reach,
    .interact = crate_interact,
};
