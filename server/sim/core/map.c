#include "server/sim/core/map.h"

#include "server/sim/core/entity.h"
#include "server/sim/core/feature.h"
#include "server/sim/core/fold.h"
#include "server/sim/core/grid.h"
#include "server/sim/core/query.h"

/* A loose entity's id rests this long, so that a snapshot in flight cannot be taken for news of
 * the next entity to get it. */
enum { ID_REST_FRAMES = 2 * FRAMES_PER_SECOND };

static int32_t first_loose_id(const Map *map)
{
    return FIRST_PLACED_ID + (int32_t)map->def->entities.count;
}

/* Gives a removed or new entity a fresh life, keeping its place in the map's lists. */
static void revive(Map *map, Entity *entity, Entity fresh)
{
    fresh.id = entity->id;
    fresh.undescribed = entity->undescribed;
    fresh.map = map;
    if (entity->own)
        layout_free(entity->behaviour->layout(entity), entity->own);
    if (fresh.behaviour->layout)
        fresh.own = memory_alloc(1, fresh.behaviour->layout(&fresh)->size);
    *entity = fresh;
    map->exists.items[entity->id] = true;
    if (entity->behaviour->in_grid)
        grid_add(map, entity);
    entity_changed(entity);
}

static void place(Map *map, Entity *entity, const EntityDef *def)
{
    revive(map, entity, entity_as_defined(map->session, def));
    if (entity_solid(entity))
        entity_move(entity, def->position);
}

bool map_is_dropping(const Map *map, const Entity *entity)
{
    return entity->doomed || (entity->def && !query_holds(&entity->def->exists, map, NULL));
}

bool map_has_player_in(const Map *map, Box box, int32_t inside)
{
    for (SeatSet left = map->seats; left;) {
        const Body *body = &take_player(map->session, &left)->body;
        if (insides_meet(body->inside, inside) && box_overlaps(body_box(body), box))
            return true;
    }
    return false;
}

static bool lacks_room(const Map *map, const EntityDef *def)
{
    return map_has_player_in(map, def->box, def->inside) &&
           features_behaviour(map->session, def)->waits_for_room &&
           is_corrected(map->session, CORRECTION_PATIENT_GATES);
}

void map_apply_conditions(Map *map)
{
    EntityArray arrivals = {0};
    map->stirred = true;
    map->kept_out.count = 0;
    for (size_t i = 0; i < map->def->entities.count; i++) {
        const EntityDef *def = &map->def->entities.items[i];
        Entity *entity = map->placed.items[i];
        if (entity && entity->holders)
            continue;
        bool wanted = query_holds(&def->exists, map, NULL);
        if (!entity && wanted == map->exists.items[FIRST_PLACED_ID + i])
            continue;
        entity = map_placed(map, i);
        if (!wanted) {
            entity_remove(entity);
            entity->spent = false; /* it comes back if its conditions do */
        } else if (!entity_exists(entity) && !entity->spent) {
            if (lacks_room(map, def)) {
                ARRAY_PUSH(map->kept_out, (int32_t)i);
                continue;
            }
            place(map, entity, def);
            ARRAY_PUSH(arrivals, entity);
        }
    }
    /* Only now, because one may rest on or refer to another that comes later in the map. */
    ARRAY_EACH (Entity *, entity, arrivals)
        if ((*entity)->behaviour->place)
            (*entity)->behaviour->place(*entity);
    ARRAY_FREE(arrivals);
}

Map *map_for(Session *session, const MapDef *def)
{
    ARRAY_EACH (Map *, loaded, session->maps)
        if ((*loaded)->def == def && !(*loaded)->abandoned)
            return *loaded;

    Map *map = NEW(Map);
    map->session = session;
    map->def = def;
    map->parts = features_new_parts(session, OF_MAP);
    ARRAY_FILL(map->exists, (size_t)first_loose_id(map) + MAX_LOOSE_ENTITIES);
    for (size_t i = 0; i < def->terrain.moving_count; i++)
        ARRAY_PUSH(map->moving, def->terrain.moving[i]);
    map->space = (Space){.terrain = &def->terrain,
                         .exists = map->exists.items,
                         .moving = map->moving.items,
                         .gait = session->world->player.gait};
    ARRAY_FILL(map->placed, def->entities.count);
    grid_init(map);
    CALL_FEATURES(session, load_map, map);
    ARRAY_PUSH(session->maps, map);

    progress_set_flag(&session->progress, session->world->slots.cleared_on_load, false);
    map_apply_conditions(map);
    /* Whoever enters is told of everything anyway. */
    ARRAY_EACH (Entity *, entity, map->undescribed)
        (*entity)->undescribed = false;
    ARRAY_FREE(map->undescribed);
    map_fold(map);
    return map;
}

static int compare_ids(const void *a, const void *b)
{
    return (*(Entity *const *)a)->id - (*(Entity *const *)b)->id;
}

/* Entities wake and sleep while `awake` is being walked, so it catches up in between. */
static void update_awake(Map *map)
{
    if (!map->awake_changed)
        return;
    EntityArray *awake = &map->awake;
    ARRAY_EACH (Entity *, entity, map->woken)
        ARRAY_PUSH(*awake, *entity);
    if (map->woken.count)
        qsort((void *)awake->items, awake->count, sizeof(Entity *), compare_ids);
    size_t kept = 0;
    for (size_t i = 0; i < awake->count; i++)
        if (awake->items[i]->awake && (kept == 0 || awake->items[kept - 1] != awake->items[i]))
            awake->items[kept++] = awake->items[i];
    awake->count = kept;
    map->woken.count = 0;
    map->awake_changed = false;
}

void map_step(Map *map)
{
    CALL_FEATURES(map->session, step_map, map);
    if (map->abandoned)
        return; /* what is saved of its entities may already be another map's */
    ARRAY_EACH (const int32_t, index, map->kept_out)
        map->session->progress.conditions_changed |=
            !lacks_room(map, &map->def->entities.items[*index]);
    update_awake(map);
    ARRAY_EACH (Entity *, entity, map->awake)
        if ((*entity)->awake && (*entity)->behaviour->step)
            (*entity)->behaviour->step(*entity);
}

Entity *map_entity(const Map *map, int32_t id)
{
    int32_t first_loose = first_loose_id(map);
    if (id < FIRST_PLACED_ID || id >= first_loose + MAX_LOOSE_ENTITIES || !map->exists.items[id])
        return NULL;
    return id < first_loose ? map_placed(map, (size_t)(id - FIRST_PLACED_ID))
                            : map->loose.items[id - first_loose];
}

static Entity *unused_loose_entity(Map *map, size_t limit)
{
    int64_t frame = map->session->outbox.frame;
    for (size_t i = 0; i < map->loose.count && i < limit; i++) {
        Entity *old = map->loose.items[i];
        if (!entity_exists(old) && !old->holders && frame - old->removed_at > ID_REST_FRAMES)
            return old;
    }
    if (map->loose.count >= limit)
        return NULL;
    Entity *entity = NEW(Entity);
    entity->id = first_loose_id(map) + (int32_t)map->loose.count;
    ARRAY_PUSH(map->loose, entity);
    return entity;
}

Entity *map_spawn(Map *map, const Behaviour *behaviour, Vec3 position, int32_t inside)
{
    Entity *entity =
        unused_loose_entity(map, behaviour->is_litter ? MAX_LITTER : MAX_LOOSE_ENTITIES);
    if (entity)
        revive(map, entity,
               (Entity){.behaviour = behaviour, .position = position, .inside = inside});
    return entity;
}

const EntityArray *map_near_level(Map *map, Vec3 centre, int32_t radius, int32_t height)
{
    grid_find(map, centre, radius, height, &map->near);
    return &map->near;
}

const EntityArray *map_near(Map *map, Vec3 centre, int32_t radius)
{
    return map_near_level(map, centre, radius, INT32_MAX);
}

const EntityArray *map_near_but_items(Map *map, Vec3 centre, int32_t radius)
{
    return map_near_level(map, centre, radius, -1);
}
