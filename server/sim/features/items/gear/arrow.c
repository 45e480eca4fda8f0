#include "server/sim/features/items/gear/arrow.h"

#include "protocol/motion/angle.h"
#include "protocol/motion/slide.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/grant.h"
#include "server/sim/core/layouts.h"
#include "server/sim/core/map.h"
#include "server/sim/core/strike.h"

enum {
    WIDTH = UNIT / 4,
    FLIGHT_HEIGHT = STEP_HEIGHT, /* clears a step, and still hits what is small */
    SPEED = 24 * UNIT_PER_SECOND,
    STRIDES = 2, /* in a frame */
};

_Static_assert(SPEED / STRIDES < WIDTH,
               "its boxes overlap, so nothing is thin enough to be missed");

static const Vec3 SIZE = {WIDTH, WIDTH, WIDTH};

typedef struct Arrow {
    const ItemDef *item;
    const ItemDef *material; /* or NULL */
    const char *archer;      /* their name, since a seat can change hands */
    int seat;
    int32_t damage;
    int32_t frames_left;
} Arrow;

/* clang-format off */
static LAYOUT(arrow_layout, Arrow,
    MEMBER(item, DEFINITION(item_name)), MEMBER(material, DEFINITION(item_name)), MEMBER(archer),
    MEMBER(seat), MEMBER(damage), MEMBER(frames_left));
/* clang-format on */

static Arrow *arrow_state(const Entity *entity)
{
    return entity->own;
}

/* NULL once they have left the map. */
static Player *archer_of(const Entity *entity)
{
    Player *player = entity->map->session->seats[arrow_state(entity)->seat];
    bool present = player && player->map == entity->map &&
                   text_equal(player->name, arrow_state(entity)->archer);
    return present ? player : NULL;
}

/* Returns whether it hit. It is stopped by solids first, so it strikes nothing behind one. */
static bool fly_stride(Entity *entity, Player *archer)
{
    Slide moved = slide(&entity->map->space, (Hull){.size = SIZE, .inside = entity->inside},
                        entity->position, facing_vector(entity->facing, SPEED / STRIDES));
    entity_move(entity, moved.position);
    Strike strike = {STRIKE_ARROW, archer, entity, .damage = arrow_state(entity)->damage};
    return strike_first(entity->map, box_standing(moved.position, SIZE), entity->inside, strike) ||
           moved.hit_x || moved.hit_z;
}

static void arrow_step(Entity *entity)
{
    Player *archer = archer_of(entity);
    bool hit = false;
    for (int stride = 0; archer && !hit && stride < STRIDES; stride++)
        hit = fly_stride(entity, archer);
    if (hit) {
        entity_cue(entity, "arrow_hit");
        item_cue_asset(entity->map, entity->id, arrow_state(entity)->item, "hit_sound");
        item_cue_asset(entity->map, entity->id, arrow_state(entity)->item, "hit_effect");
    }
    if (hit || !archer || --arrow_state(entity)->frames_left <= 0)
        entity_remove(entity);
}

static void arrow_describe(const Entity *entity, EntityInfo *info)
{
    const Arrow *arrow = arrow_state(entity);
    info->name = arrow->archer;
    info->item = arrow->item->info.id;
    info->color = (arrow->material ? arrow->material : arrow->item)->info.color;
    info->size = SIZE;
}

static const Behaviour ARROW_BEHAVIOUR = {
    .kind = ENTITY_ARROW,
    .layout = arrow_layout,
    .is_litter = true,
    .step = arrow_step,
    .describe = arrow_describe,
};

bool arrow_shoot(Player *player, const ItemDef *item, const ItemDef *material, int32_t damage)
{
    Vec3 start = vec_add(player->body.position, (Vec3){0, FLIGHT_HEIGHT, 0});
    Entity *entity = map_spawn(player->map, &ARROW_BEHAVIOUR, start, player->body.inside);
    if (!entity)
        return false;
    entity->facing = player->body.facing;
    *arrow_state(entity) =
        (Arrow){item, material, player->name, player->seat, damage, item->projectile.life_frames};
    entity_wake(entity);
    /* At once, so that a hit in its first frame is a cue about an entity that clients know. */
    EntityInfo info = entity_info(entity);
    map_announce(player->map, &(Event){EVENT_ENTITIES, .entities = {&info, 1}});
    return true;
}
