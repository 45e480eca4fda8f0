#include "server/sim/features/pickups/item.h"

#include "protocol/motion/slide.h"
#include "server/content/entities/item.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/fold.h"
#include "server/sim/core/layouts.h"
#include "server/sim/core/map.h"
#include "server/sim/core/player.h"
#include "server/sim/features/pickups/ground.h"
#include "server/sim/features/springs/spring.h"
#include "server/sim/features/travel/hazard.h"

enum {
    FASTEST_RISE = 10 * UNIT_PER_SECOND,
    FASTEST_DRIFT = 10 * UNIT_PER_SECOND,
    SLOWEST_BOUNCE = UNIT_PER_SECOND,
    MAX_BOUNCES = 3,
    SILENT_FRAMES = 15, /* an item makes no sound this early in its life */
    NEW_ITEM_COOLDOWN = 30,
    CAUGHT_TIMER = 300,
    BLINK_FRAMES = 100,
};

static Hull hull_of(const Entity *entity)
{
    return (Hull){.size = {ITEM_SIZE, ITEM_SIZE, ITEM_SIZE}, .inside = entity->inside};
}

void item_move(Entity *entity, Vec3 position)
{
    map_items(entity->map)->moves++;
    entity_move(entity, position);
}

/* The spring that acts on the item where it is, or NULL. */
static const Collider *spring_under(const Entity *entity)
{
    return spring_touched(entity, hull_of(entity).size, item_state(entity)->resting,
                          item_state(entity)->velocity.y);
}

void item_launch(Entity *entity, Vec3 position, Vec3 velocity)
{
    item_state(entity)->velocity = velocity;
    item_state(entity)->bounces = 0;
    item_state(entity)->resting = false;
    item_move(entity, position);
    entity_wake(entity);
}

_Static_assert(sizeof(Item) <= MOST_FOLDED_BYTES, "an item must fit in a StandIn");

static void item_lay(Entity *entity)
{
    const PickupDef *what = as_pickup(entity->def);
    *item_state(entity) = (Item){*what, entity->position, .timer = what->timer, .resting = true};
}

static void item_place(Entity *entity)
{
    Item *item = item_state(entity);
    map_items(entity->map)->moves++;
    bool trapped = item->trapped; /* by a coil that comes earlier in the map */
    item_lay(entity);
    item->trapped = trapped;
    if (item->timer != NO_TIMER)
        entity_wake(entity);
    if (item->what.fixed || trapped)
        return;
    Vec3 down = {0, -1, 0};
    item->resting = slide(&entity->map->space, hull_of(entity), entity->position, down).hit_floor;
    const Collider *spring = spring_under(entity);
    if (!item->resting || (spring && !spring->spring.jump_to))
        item_launch(entity, entity->position, (Vec3){0});
}

Entity *item_create(Map *map, PickupDef what, Vec3 position, Vec3 velocity, int32_t timer,
                    int32_t inside)
{
    Entity *entity = map_spawn(map, &ITEM_BEHAVIOUR, position, inside);
    if (!entity)
        return NULL;
    *item_state(entity) = (Item){what, position, .timer = timer < 0 ? NO_TIMER : timer,
                                 .touch_cooldown = NEW_ITEM_COOLDOWN};
    item_launch(entity, position, velocity);
    item_state(entity)->resting = what.fixed;
    return entity;
}

void item_trap(Entity *entity, Vec3 position)
{
    if (item_state(entity)->claimed)
        return;
    item_state(entity)->trapped = true;
    item_state(entity)->carrier = NULL;
    entity->marks = MARK_TRAPPED;
    item_move(entity, position);
    entity_sleep(entity);
}

void item_free(Entity *entity)
{
    if (!item_state(entity)->trapped || !entity_exists(entity))
        return;
    item_state(entity)->trapped = false;
    entity->marks = 0;
    item_launch(entity, entity->position, (Vec3){0});
}

void item_drop(Entity *entity, Vec3 position)
{
    const Item *item = item_state(entity);
    if (!item->what.fixed && !item->trapped && !item->carrier && !item->claimed)
        item_launch(entity, position, (Vec3){0});
}

bool item_is_collectable(const Entity *entity)
{
    const Item *item = item_state(entity);
    return !item->claimed && !item->trapped && item->touch_cooldown == 0 &&
           (item->timer == NO_TIMER || item->timer > 1);
}

void item_claim(Entity *entity)
{
    item_state(entity)->claimed = true;
    item_state(entity)->carrier = NULL;
    entity->marks = MARK_HIDDEN;
    if (is_corrected(entity->map->session, CORRECTION_KEPT_ITEMS))
        item_state(entity)->claimed_at = entity->position;
    entity_hold(entity);
    entity_sleep(entity);
}

void item_put_back(Entity *entity)
{
    Item *item = item_state(entity);
    bool resting = item->resting;
    item->claimed = false;
    entity->marks = 0;
    item_launch(entity, item->claimed_at, (Vec3){0});
    item->resting = resting && item->what.fixed;
    entity_changed(entity);
}

/* It rebounds at three quarters of its speed. The third bounce ends its drift, and the landing
 * after that, or one too soft to rebound, leaves it at rest. */
static void land(Entity *entity)
{
    Item *item = item_state(entity);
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
    Vec3 *velocity = &item_state(entity)->velocity;
    velocity->x = clamp_int(velocity->x, -FASTEST_DRIFT, FASTEST_DRIFT);
    velocity->z = clamp_int(velocity->z, -FASTEST_DRIFT, FASTEST_DRIFT);
    int32_t before = clamp_int(velocity->y, -FASTEST_FALL, FASTEST_RISE);
    velocity->y = clamp_int(before - GRAVITY, -FASTEST_FALL, FASTEST_RISE);

    Vec3 motion = {velocity->x, (before + velocity->y) / 2, velocity->z};
    Slide moved = slide(&entity->map->space, hull_of(entity), entity->position, motion);
    item_move(entity, moved.position);
    velocity->x = moved.hit_x ? 0 : velocity->x;
    velocity->z = moved.hit_z ? 0 : velocity->z;
    velocity->y = moved.hit_ceiling ? 0 : velocity->y;
    if (moved.hit_floor)
        land(entity);
}

static void ride_springs(Entity *entity)
{
    Item *item = item_state(entity);
    const Collider *found = spring_under(entity);
    bool first_touch = found && !item->on_spring;
    item->on_spring = found != NULL;
    if (found && !found->spring.jump_to) {
        item->velocity.y = spring_speed(&found->spring);
        item->resting = false;
    }
    if (first_touch)
        spring_announce_touch(entity, found);
}

static void move_freely(Entity *entity)
{
    fall(entity);
    ride_springs(entity);
    const Item *item = item_state(entity);
    bool in_hazard = !entity->def && hazard_destroys_item(entity, hull_of(entity).size);
    bool fell_out = entity->position.y < entity->map->def->y_limit;
    if (item->ground_id && (in_hazard || fell_out))
        ground_bring_back(entity);
    else if (item->ground_id && item->resting)
        ground_settle(entity);
    else if (in_hazard)
        entity_remove(entity);
    else if (fell_out)
        item_launch(entity, item->start, (Vec3){0});
}

static void follow_carrier(Entity *entity)
{
    Item *item = item_state(entity);
    item->thrown = false;
    if (item->timer == NO_TIMER && !item->ground_id)
        item->timer = CAUGHT_TIMER;
    item_launch(entity, vec_add(item->carrier->position, (Vec3){0, UNIT, 0}), (Vec3){0});
}

static bool everyone_holds(const Map *map, int32_t locks)
{
    for (SeatSet left = map->seats; left;)
        if (!(player_locks(take_player(map->session, &left)) & locks))
            return false;
    return true;
}

/* Whether it is a placed, one-time item, whose only timer is the beemerang's. */
static bool outlasts_timer(const Entity *entity)
{
    const EntityDef *def = entity->def;
    const PickupDef *what = &item_state(entity)->what;
    return def && what->timer == NO_TIMER &&
           (def->activation_flag != NO_SLOT || def->regional_flag != NO_SLOT ||
            what->type == ITEM_BERRY || what->item->essential) &&
           is_corrected(entity->map->session, CORRECTION_KEPT_ITEMS);
}

static void expire(Entity *entity)
{
    if (!outlasts_timer(entity)) {
        entity_remove(entity);
        return;
    }
    entity->marks = 0;
    item_move(entity, item_state(entity)->start);
    item_place(entity);
}

static void run_timer(Entity *entity)
{
    Item *item = item_state(entity);
    if (item->timer == 0) {
        expire(entity);
        return;
    }
    if (!everyone_holds(entity->map, LOCK_PAUSE | LOCK_MINIPAUSE))
        item->timer--;
    bool blinking =
        item->timer < BLINK_FRAMES && !everyone_holds(entity->map, LOCK_MINIPAUSE | LOCK_IN_EVENT);
    entity->marks = blinking ? MARK_BLINKING : 0;
}

static void item_step(Entity *entity)
{
    Item *item = item_state(entity);
    if (item->carrier && !entity_exists(item->carrier))
        item->carrier = NULL;
    if (item->trapped) {
        if (!item->carrier)
            entity_sleep(entity);
        return;
    }
    item->age += item->age <= SILENT_FRAMES;
    item->touch_cooldown -= item->touch_cooldown > 0;
    if (item->carrier)
        follow_carrier(entity);
    else if (!item->resting)
        move_freely(entity);

    if (item->timer != NO_TIMER)
        run_timer(entity);
    else if (item->resting && item->touch_cooldown == 0)
        entity_sleep(entity);
}

/* A trapped item is caught too, and follows if the same throw frees it. */
static bool item_strike(Entity *entity, Strike strike)
{
    Item *item = item_state(entity);
    if (strike.kind == STRIKE_BEEMERANG && !item->what.uncatchable && !item->carrier &&
        !item->claimed && insides_meet(entity->inside, strike.player->body.inside) &&
        !(player_locks(strike.player) & (LOCK_PAUSE | LOCK_MINIPAUSE | LOCK_MESSAGE))) {
        item->carrier = strike.missile;
        entity_wake(entity);
    }
    return false;
}

static void item_describe(const Entity *entity, EntityInfo *info)
{
    info->item = item_state(entity)->what.item->info.id;
    info->size = hull_of(entity).size;
    const char *made_of = item_state(entity)->what.instance.material;
    const ItemDef *material = made_of ? world_item(entity->map->session->world, made_of) : NULL;
    if (material && !info->color)
        info->color = material->info.color;
}

static void item_send_back(Entity *entity)
{
    if (!vec_equal(entity->position, item_state(entity)->start))
        item_drop(entity, item_state(entity)->start);
}

/* clang-format off */
LAYOUT(pickup_def_layout, PickupDef,
    MEMBER(item, DEFINITION(item_name)), MEMBER(type), MEMBER(berry_slot), MEMBER(fixed),
    MEMBER(uncatchable), MEMBER(event), MEMBER(timer), MEMBER(detection),
    MEMBER(instance, SHAPED(&ITEM_STACK_SHAPE)));

static LAYOUT(item_layout, Item,
    MEMBER(what, STRUCT(pickup_def_layout)), MEMBER(start), MEMBER(velocity), MEMBER(bounces),
    MEMBER(age), MEMBER(timer), MEMBER(touch_cooldown), MEMBER(carrier, LINK(entity_name)),
    MEMBER(ground_id), MEMBER(claimed_at), MEMBER(thrown), MEMBER(brought_back),
    MEMBER(resting), MEMBER(on_spring), MEMBER(trapped), MEMBER(claimed));
/* clang-format on */

const Behaviour ITEM_BEHAVIOUR = {
    .type = &ITEM_READER,
    .kind = ENTITY_ITEM,
    .layout = item_layout,
    .in_grid = true,
    .is_litter = true,
    .place = item_place,
    .unfold = item_lay,
    .step = item_step,
    .send_back = item_send_back,
    .strike = item_strike,
    .describe = item_describe,
};
