#include "server/sim/things/item.h"

#include "protocol/motion/slide.h"
#include "server/sim/stage.h"

enum {
    FASTEST_RISE = 10 * UNIT_PER_SECOND,
    FASTEST_DRIFT = 10 * UNIT_PER_SECOND,
    SLOWEST_BOUNCE = UNIT_PER_SECOND,
    MAX_BOUNCES = 3,
    SILENT_FRAMES = 15, /* an item makes no sound this early in its life */
};

static Hull hull_of(const Entity *entity)
{
    return (Hull){.size = {ITEM_SIZE, ITEM_SIZE, ITEM_SIZE}, .inside = entity->inside};
}

static bool item_may_exist(const Stage *stage, const EntityDef *def)
{
    const Progress *progress = &stage->session->progress;
    if (def->pickup.type == ITEM_BERRY)
        return !progress_has_berry(progress, def->pickup.berry_slot);
    return !progress_flag(progress, def->activation_flag);
}

/* The spring that acts on the item where it is, or NULL. */
static const Collider *spring_under(const Entity *entity)
{
    Box box = box_standing(entity->position, hull_of(entity).size);
    SceneQuery query = scene_query(&entity->stage->scene, box, entity->inside);
    for (const Collider *found; (found = scene_next(&query));)
        if (found->kind == COLLIDER_SPRING &&
            spring_triggers(&found->spring, entity->position, entity->item.resting,
                            entity->item.velocity.y))
            return found;
    return NULL;
}

static void item_place(Entity *entity)
{
    Item *item = &entity->item;
    *item = (Item){.what = entity->def->pickup, .start = entity->position, .resting = true};
    if (item->what.fixed)
        return;
    Vec3 down = {0, -1, 0};
    item->resting = slide(&entity->stage->scene, hull_of(entity), entity->position, down).hit_floor;
    const Collider *spring = spring_under(entity);
    if (!item->resting || (spring && !spring->spring.jump_to))
        item_launch(entity, entity->position, (Vec3){0});
}

void item_launch(Entity *entity, Vec3 position, Vec3 velocity)
{
    entity->item.velocity = velocity;
    entity->item.bounces = 0;
    entity->item.resting = false;
    entity_move(entity, position);
    entity_wake(entity);
}

/* It rebounds at three quarters of its speed. The third bounce ends its drift, and the landing
 * after that, or one too soft to rebound, leaves it at rest. */
static void land(Entity *entity)
{
    Item *item = &entity->item;
    int32_t rebound = -item->velocity.y * 3 / 4;
    if (item->bounces == MAX_BOUNCES || rebound < SLOWEST_BOUNCE) {
        item->velocity = (Vec3){0};
        item->resting = true;
        return;
    }
    item->velocity.y = rebound;
    if (++item->bounces == MAX_BOUNCES)
        item->velocity.x = item->velocity.z = 0;
    if (item->age > SILENT_FRAMES)
        entity_cue(entity, item->what.type == ITEM_BERRY ? "ItemBounce1" : "ItemBounce0");
}

static void fall(Entity *entity)
{
    Vec3 *velocity = &entity->item.velocity;
    velocity->x = clamp_int(velocity->x, -FASTEST_DRIFT, FASTEST_DRIFT);
    velocity->z = clamp_int(velocity->z, -FASTEST_DRIFT, FASTEST_DRIFT);
    int32_t before = clamp_int(velocity->y, -FASTEST_FALL, FASTEST_RISE);
    velocity->y = clamp_int(before - GRAVITY, -FASTEST_FALL, FASTEST_RISE);

    Vec3 motion = {velocity->x, (before + velocity->y) / 2, velocity->z};
    Slide moved = slide(&entity->stage->scene, hull_of(entity), entity->position, motion);
    entity_move(entity, moved.position);
    velocity->x = moved.hit_x ? 0 : velocity->x;
    velocity->z = moved.hit_z ? 0 : velocity->z;
    velocity->y = moved.hit_ceiling ? 0 : velocity->y;
    if (moved.hit_floor)
        land(entity);
}

/* Only a player can fly to a target: under an item, a JumpTo spring just wobbles. */
static void ride_springs(Entity *entity)
{
    Item *item = &entity->item;
    const Collider *found = spring_under(entity);
    bool first_touch = found && !item->on_spring;
    item->on_spring = found != NULL;
    if (found && !found->spring.jump_to) {
        item->velocity.y = found->spring.speed ? found->spring.speed : JUMP_SPEED;
        item->resting = false;
    }
    if (first_touch && found->spring.jump_to)
        entity_cue(stage_entity(entity->stage, found->entity), "wobble");
    else if (first_touch)
        stage_announce(entity->stage,
                       &(Event){EVENT_SPRING, .spring = {found->entity, .entity = entity->id}});
}

static void item_step(Entity *entity)
{
    Item *item = &entity->item;
    if (item->claimed)
        return;
    item->age += item->age <= SILENT_FRAMES;
    if (!item->resting) {
        fall(entity);
        ride_springs(entity);
    }
    if (entity->position.y < entity->stage->map->y_limit)
        item_launch(entity, item->start, (Vec3){0});
    if (item->resting)
        entity_sleep(entity);
}

static void item_describe(const Entity *entity, EntityInfo *info)
{
    info->item = entity->item.what.item->info.id;
    info->size = hull_of(entity).size;
}

const Behaviour ITEM_BEHAVIOUR = {
    .kind = ENTITY_ITEM,
    .in_grid = true,
    .may_exist = item_may_exist,
    .place = item_place,
    .step = item_step,
    .describe = item_describe,
};
