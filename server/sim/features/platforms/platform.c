/* A platform: when it runs, the items on it, and where its riders are saved. Players are carried by
 * the movement step. */
#include "server/content/entities/platform.h"
#include "protocol/motion/platform.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/map.h"
#include "server/sim/core/query.h"
#include "server/sim/features/pickups/item.h"

enum {
    /* A start or a stop is announced this early, so that clients hear of it before their
     * predictions get there. */
    NOTICE_FRAMES = 30,
    /* A schedule that is this old is restated, long before its time could wrap round. */
    STALE_FRAMES = 1 << 20,
};

extern Feature PLATFORMS_FEATURE;

static void announce(Entity *platform, Schedule schedule)
{
    *(Schedule *)platform->own = entity_solid(platform)->schedule = schedule;
    entity_changed(platform);
}

/* The same journey, counted from `frames` later. */
static Schedule restated(const Collider *solid, int32_t frames)
{
    Schedule old = solid->schedule;
    int32_t run = frames < old.frames ? frames : old.frames;
    return (Schedule){time_of((int64_t)old.since + frames),
                      (old.phase + run) % legs_frames(solid->route),
                      old.frames == RUNS_ON ? RUNS_ON : old.frames - run};
}

/* A new run waits until even the latest body has seen the last one end. */
static void keep_schedule(Entity *platform, const Collider *solid)
{
    Schedule schedule = solid->schedule;
    int32_t age = time_since(schedule.since, platform->map->session->outbox.frame);
    bool wanted = query_holds(&as_platform(platform->def)->runs, platform->map, NULL);
    if (!wanted && schedule.frames == RUNS_ON) {
        schedule.frames = age + NOTICE_FRAMES;
    } else if (wanted && age - MOST_DRIFT > schedule.frames) {
        schedule = restated(solid, age + NOTICE_FRAMES);
        schedule.frames = RUNS_ON;
    } else if (age > STALE_FRAMES) {
        schedule = restated(solid, age / 2);
    } else {
        return;
    }
    announce(platform, schedule);
}

static bool is_loose_item(const Entity *entity, const Entity *platform)
{
    const Item *item = entity->behaviour == &ITEM_BEHAVIOUR ? item_state(entity) : NULL;
    return item && !item->what.fixed && !item->trapped && !item->carrier && !item->claimed &&
           insides_meet(entity->inside, platform->inside);
}

static Hull item_hull(const Entity *item)
{
    return (Hull){.size = {ITEM_SIZE, ITEM_SIZE, ITEM_SIZE}, .inside = item->inside};
}

static void drop_if_unsupported(Entity *item)
{
    if (item_state(item)->resting &&
        !slide(&item->map->space, item_hull(item), item->position, (Vec3){0, -1, 0}).hit_floor)
        item_drop(item, item->position);
}

static void move_item(Entity *entity, Passage passage)
{
    Item *item = item_state(entity);
    /* Past its step in the next frame, which may come before the platform's. */
    int64_t until = entity->map->session->outbox.frame + 2;
    Vec3 feet = entity->position;
    bool carried = entity->rides_until != until && /* or it lies across two */
                   passage_carry(passage, item_hull(entity), item->resting ? 0 : AIR_REACH, &feet);
    passage_push(passage, item_hull(entity), &feet);
    if (!carried && vec_equal(feet, entity->position))
        return;
    entity->rides_until = until;
    item_move(entity, feet);
    entity_wake(entity);
    drop_if_unsupported(entity);
}

static const EntityArray *things_near(const Entity *platform)
{
    Vec3 size = platform->def->size;
    return map_near(platform->map, platform->position, (size.x + size.z) / 2 + 2 * ITEM_SIZE);
}

static void platform_step(Entity *platform)
{
    Map *map = platform->map;
    const Collider *solid = entity_solid(platform);
    keep_schedule(platform, solid);
    Vec3 position = platform_position(solid, map->session->outbox.frame);
    if (vec_equal(position, platform->position))
        return;
    Passage passage = {&map->space, solid, solid->box};
    entity_move(platform, position);
    const EntityArray *near = things_near(platform);
    ARRAY_EACH (Entity *const, thing, *near)
        if (is_loose_item(*thing, platform))
            move_item(*thing, passage);
}

static void platform_place(Entity *platform)
{
    int64_t long_stopped = platform->map->session->outbox.frame - MOST_DRIFT - 1;
    announce(platform, (Schedule){.since = time_of(long_stopped)});
    entity_wake(platform);
}

static void platform_vanish(Entity *platform)
{
    const EntityArray *near = things_near(platform);
    ARRAY_EACH (Entity *const, thing, *near)
        if (is_loose_item(*thing, platform) && item_state(*thing)->resting)
            item_drop(*thing, (*thing)->position);
}

static void platform_describe(const Entity *platform, EntityInfo *info)
{
    info->schedule = *(const Schedule *)platform->own;
}

/* A platform will not be where it was when its rider returns, so they are saved and respawn where
 * they last stood on something that stays. */
typedef struct Footing {
    int32_t visit; /* that the rest is about */
    Vec3 position;
    int32_t inside;
    Vec3 last_seen; /* where they were a frame ago */
    bool aboard;    /* they have stood on nothing else since they stood on a platform */
} Footing;

static Footing *footing_of(const Player *player)
{
    return PART(player, OF_PLAYER, PLATFORMS_FEATURE);
}

static bool stands_firm(const Player *player)
{
    Box sole = body_box(&player->body);
    sole.max.y = sole.min.y--;
    SpaceQuery query = space_query(&player->map->space, sole, player->body.inside);
    for (const Collider *found; (found = space_next(&query));)
        if (found->kind == COLLIDER_SOLID && !found->route.count)
            return true;
    return false;
}

static void watch_footing(Player *player)
{
    Footing *footing = footing_of(player);
    const Body *body = &player->body;
    if (footing->visit != player->visit)
        *footing = (Footing){player->visit, player->entrance, .inside = INSIDE_OUTDOORS};
    if (footing->aboard && vec_equal(player->respawn, footing->last_seen))
        player->respawn = footing->position; /* a zone or a script has just set it */
    if (body->grounded && stands_firm(player))
        *footing = (Footing){player->visit, body->position, .inside = body->inside};
    else
        footing->aboard |= body->grounded != 0;
    footing->last_seen = body->position;
}

static void watch_footings(Map *map)
{
    for (SeatSet left = map->def->terrain.has_platforms ? map->seats : 0; left;)
        watch_footing(take_player(map->session, &left));
}

static void save_ashore(const Player *player, PlayerRecord *record)
{
    const Footing *footing = footing_of(player);
    /* Someone who is on their way elsewhere is saved there. */
    if (footing->aboard && footing->visit == player->visit && record->map == player->map->def->id &&
        vec_equal(record->position, player->body.position)) {
        record->position = footing->position;
        record->inside = footing->inside;
    }
}

static LAYOUT(schedule_layout, Schedule, MEMBER(since), MEMBER(phase), MEMBER(frames));
static LAYOUT(footing_layout, Footing, MEMBER(visit), MEMBER(position), MEMBER(inside),
              MEMBER(last_seen), MEMBER(aboard));

/* Every client knows a gate as a solid box to be drawn wherever its entity is. */
static const Behaviour PLATFORM_BEHAVIOUR = {
    .type = &PLATFORM_READER,
    .kind = ENTITY_GATE,
    .layout = schedule_layout,
    .place = platform_place,
    .vanish = platform_vanish,
    .step = platform_step,
    .describe = platform_describe,
};

Feature PLATFORMS_FEATURE = {
    .parts[OF_PLAYER] = footing_layout,
    .behaviours = BEHAVIOURS(&PLATFORM_BEHAVIOUR),
    .on = {.step_map = watch_footings, .save_player = save_ashore},
};
