#include "server/sim/features/actors/actor.h"

#include "protocol/motion/angle.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/fold.h"
#include "server/sim/core/grant.h"
#include "server/sim/core/player.h"
#include "server/sim/features/actors/chase.h"
#include "server/sim/features/actors/scan.h"
#include "server/sim/features/actors/tables.h"
#include "server/sim/features/items/gear/equipment.h"
#include "server/sim/features/pickups/item.h"
#include "server/sim/features/rooms/rooms.h"
#include "server/sim/script/dialogue.h"

enum {
    FRAMES_BETWEEN_LOOKS = 6,
    REACH = 3 * UNIT / 2, /* from its side */
    DROP_DRIFT = 2 * UNIT_PER_SECOND,
    DROP_RISE = 10 * UNIT_PER_SECOND,
    DROP_TIMER = 600,
};

static const ActorKind *kind_of(const Entity *entity)
{
    return as_actor(entity->def)->kind;
}

static bool is_chasing(const Actor *actor)
{
    return actor->quarry != NO_QUARRY || actor->fall || actor->sprung;
}

static bool may_patrol(const Entity *entity)
{
    const ActorDef *def = as_actor(entity->def);
    return route_speed(&actor_state(entity)->route, actor_state(entity)->speed) > 0 &&
           (def->stays || room_has_player(entity->map, def->room));
}

static void look_round(Entity *entity)
{
    actor_state(entity)->quarry = chase_pick_quarry(entity);
    if (!entity->holders && !is_chasing(actor_state(entity)))
        chase_ride_springs(entity);
    if (is_chasing(actor_state(entity)) || may_patrol(entity)) {
        entity_wake(entity);
    } else if (entity->awake) {
        entity->pose = POSE_IDLE;
        entity_sleep(entity);
    }
}

/* Has a map's actors look round, ten times a second, and wake or sleep by what they find. */
static void look_all_round(Map *map)
{
    if (map->session->outbox.frame % FRAMES_BETWEEN_LOOKS)
        return;
    const MapTables *tables = &map->def->tables;
    for (size_t i = 0; i < tables->actor_count; i++) {
        Entity *entity = map_placed(map, tables->first_actor + i);
        if (entity_exists(entity))
            look_round(entity);
    }
}

static void actor_place(Entity *entity)
{
    const ActorDef *def = as_actor(entity->def);
    const PathDef *path = def->stands_still ? NULL : def->path;
    *actor_state(entity) = (Actor){.route = route_start(path, entity->position, entity->facing),
                                   .speed = def->kind->speed,
                                   .health = def->kind->health,
                                   .quarry = NO_QUARRY};
    entity->unseen = def->invisible;
    entity->marks =
        (def->kind->starts_off ? MARK_INERT : 0) | (def->kind->says.count ? MARK_TALKS : 0);
}

static void actor_step(Entity *entity)
{
    Actor *actor = actor_state(entity);
    if (entity->holders) {
        entity->pose = POSE_IDLE;
    } else if (is_chasing(actor)) {
        chase_step(entity);
        route_rejoin(&actor->route, entity->position, entity->facing);
    } else if (actor->route.path) {
        entity_move(entity, route_advance(&actor->route, actor->speed));
        entity->facing = actor->route.facing;
        entity->pose = POSE_WALK;
    }
}

void actor_put(Entity *entity, Vec3 position)
{
    entity_move(entity, position);
    route_rejoin(&actor_state(entity)->route, position, entity->facing);
    entity_changed(entity);
}

void actor_follow(Entity *entity, const PathDef *path)
{
    actor_state(entity)->route = route_start(path, entity->position, entity->facing);
}

/* Other rows may wait for a room's enemies to die, or for its candles or water. */
static void have_conditions_tested(const Entity *entity)
{
    entity->map->session->progress.conditions_changed = true;
}

static void toggle(Entity *entity)
{
    entity->marks ^= MARK_INERT;
    entity_cue(entity, entity->marks & MARK_INERT ? "turned_off" : "turned_on");
    entity_changed(entity);
    have_conditions_tested(entity);
}

static int32_t actor_reach(const Entity *entity)
{
    const ActorKind *kind = kind_of(entity);
    if (entity->unseen || (kind->role == ROLE_CREATURE && !kind->says.count))
        return 0;
    int32_t width = kind->size.x > kind->size.z ? kind->size.x : kind->size.z;
    return clamp_int(REACH + width / 2, 0, MAX_REACH);
}

static void actor_interact(Entity *entity, Player *player)
{
    const ActorKind *kind = kind_of(entity);
    Vec3 towards = vec_sub(player->body.position, entity->position);
    if (kind->role != ROLE_CREATURE) {
        toggle(entity);
    } else if (!as_actor(entity->def)->stands_still && (towards.x || towards.z)) {
        entity->facing = facing_towards(towards.x, towards.z);
        entity_changed(entity);
    }
    if (kind->says.count) {
        dialogue_of(player)->speaker = entity->id;
        dialogue_start(player, kind->says, entity);
    }
}

static void drop_item(const Entity *entity, Player *victor)
{
    const DropTable *drops = as_actor(entity->def)->drops;
    Random *random = &entity->map->session->random;
    const ItemDef *item = drops ? drops->items[random_below(random, DROP_COLUMNS)] : NULL;
    if (!item)
        return;
    Vec3 velocity = facing_vector((int32_t)random_below(random, FACINGS), DROP_DRIFT);
    velocity.y = DROP_RISE;
    PickupDef what = pickup_def(item, item->info.type);
    if (!item_create(entity->map, what, entity->position, velocity, DROP_TIMER, entity->inside))
        grant_unplaced(victor, what);
}

static bool can_be_hurt(const Entity *entity)
{
    return entity_exists(entity) && actor_state(entity)->health > 0 && !entity->unseen;
}

void actor_hurt(Entity *entity, Player *attacker, int32_t damage)
{
    if (damage <= 0 || !can_be_hurt(entity))
        return;
    Actor *actor = actor_state(entity);
    actor->health = damage < actor->health ? actor->health - damage : 0;
    entity_changed(entity);
    map_announce(entity->map,
                 &(Event){EVENT_CUE, .cue = {"hurt", entity->id, damage, .text = attacker->name}});
    player_undergo(attacker, INCIDENT_HIT, damage);
    if (actor->health > 0)
        return;
    player_undergo(attacker, INCIDENT_SLEW, damage);
    map_announce(entity->map,
                 &(Event){EVENT_CUE, .cue = {"defeated", entity->id, .text = attacker->name}});
    entity_remove(entity);
    drop_item(entity, attacker);
    have_conditions_tested(entity);
}

/* A missile that hurts is turned back, so one throw hurts once. */
static bool actor_strike(Entity *entity, Strike strike)
{
    bool toggles =
        kind_of(entity)->role == ROLE_CANDLE && !entity->unseen && !(entity->marks & MARK_INERT);
    if (toggles)
        toggle(entity);
    bool hit = can_be_hurt(entity);
    actor_hurt(entity, strike.player, strike.damage);
    if (hit && strike.kind == STRIKE_WEAPON)
        equipment_wear_down(strike.player, WORN_WEAPON);
    return hit || (toggles && strike.kind == STRIKE_WEAPON);
}

static void actor_describe(const Entity *entity, EntityInfo *info)
{
    const ActorDef *def = as_actor(entity->def);
    info->name = info->name ? info->name : def->kind->name;
    info->pitch = def->pitch;
    info->roll = def->roll;
    info->health = actor_state(entity)->health;
    info->max_health = def->kind->health;
}

/* clang-format off */
static LAYOUT(path_name, PathDef, MEMBER(name));

static LAYOUT(actor_layout, Actor,
    MEMBER(route.first, DEFINITION(path_name)), MEMBER(route.path, DEFINITION(path_name)),
    MEMBER(route.point), MEMBER(route.backwards), MEMBER(route.facing), MEMBER(route.from),
    MEMBER(route.span), MEMBER(route.length), MEMBER(route.covered), MEMBER(speed), MEMBER(health),
    MEMBER(quarry), MEMBER(fall), MEMBER(sprung), MEMBER(on_spring));
/* clang-format on */

const Behaviour ACTOR_BEHAVIOUR = {
    .type = &ACTOR_READER,
    .kind = ENTITY_ACTOR,
    .layout = actor_layout,
    .in_grid = true,
    .place = actor_place,
    .step = actor_step,
    .reach = actor_reach,
    .interact = actor_interact,
    .strike = actor_strike,
    .describe = actor_describe,
};

static void step_map(Map *map)
{
    look_all_round(map);
    tables_step(map);
}

Feature ACTORS_FEATURE = {
    .parts[OF_MAP] = tables_layout,
    .behaviours = BEHAVIOURS(&ACTOR_BEHAVIOUR),
    .commands = ACTOR_COMMANDS,
    .terms = ACTOR_TERMS,
    .on = {.load_map = tables_start,
           .step_map = step_map,
           .request = scan_request,
           .interact = tables_interact},
};
