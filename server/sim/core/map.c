#include "server/sim/core/map.h"

#include "server/sim/core/existence.h"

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
    *entity = fresh;
    map->exists[entity->id] = true;
    if (entity->behaviour->in_grid)
        grid_add(&map->grid, entity);
    map->item_moves += entity->behaviour->kind == ENTITY_ITEM;
    entity_changed(entity);
}

static void place(Map *map, Entity *entity, const EntityDef *def)
{
    revive(map, entity,
           (Entity){.behaviour = behaviour_of(def),
                    .def = def,
                    .position = def->position,
                    .facing = def->facing,
                    .inside = def->inside});
}

bool map_is_dropping(const Map *map, const Entity *entity)
{
    return entity->doomed || (entity->def && !existence_allows(map, entity->def));
}

void map_apply_conditions(Map *map)
{
    EntityArray arrivals = {0};
    map->haunting.stirred = true;
    for (size_t i = 0; i < map->def->entities.count; i++) {
        const EntityDef *def = &map->def->entities.items[i];
        Entity *entity = &map->placed[i];
        if (entity->holders)
            continue;
        if (!existence_allows(map, def)) {
            entity_remove(entity);
            entity->spent = false; /* it comes back if its conditions do */
        } else if (!entity_exists(entity) && !entity->spent) {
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
    map->exists = NEW_ARRAY(bool, (size_t)first_loose_id(map) + MAX_LOOSE_ENTITIES);
    map->space = (Space){&def->terrain, map->exists};
    map->placed = NEW_ARRAY(Entity, def->entities.count);
    for (size_t i = 0; i < def->entities.count; i++)
        map->placed[i] = (Entity){.id = FIRST_PLACED_ID + (int32_t)i, .map = map};
    grid_init(&map->grid, def->entities.count);
    haunting_start(map);
    ARRAY_PUSH(session->maps, map);

    progress_set_flag(&session->progress, session->world->slots.cleared_on_load, false);
    map_apply_conditions(map);
    /* Whoever enters is told of everything anyway. */
    ARRAY_EACH (Entity *, entity, map->undescribed)
        (*entity)->undescribed = false;
    ARRAY_FREE(map->undescribed);
    return map;
}

void map_free(Map *map)
{
    ARRAY_EACH (Entity *, entity, map->loose)
        free(*entity);
    ARRAY_FREE(map->loose);
    ARRAY_FREE(map->awake);
    ARRAY_FREE(map->woken);
    ARRAY_FREE(map->undescribed);
    ARRAY_FREE(map->near);
    ARRAY_FREE(map->rows);
    haunting_free(&map->haunting);
    grid_free(&map->grid);
    free(map->placed);
    free(map->exists);
    free(map);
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

void map_working_set(const Map *map, WorkingSet *set)
{
    enum { MOST_ENTITIES = 32 }; /* more would push each other out again */
    size_t count = map->awake.count < MOST_ENTITIES ? map->awake.count : MOST_ENTITIES;
    working_set_add(set, map, sizeof *map);
    working_set_add(set, map->awake.items, count * sizeof(Entity *));
    for (size_t i = 0; i < count; i++)
        working_set_add(set, map->awake.items[i], sizeof(Entity));
}

void map_step(Map *map)
{
    actors_step(map);
    haunting_step(map);
    if (map->abandoned)
        return; /* its desks and resources may already be another map's */
    update_awake(map);
    ARRAY_EACH (Entity *, entity, map->awake)
        if ((*entity)->awake && (*entity)->behaviour->step)
            (*entity)->behaviour->step(*entity);
}

Entity *map_entity(const Map *map, int32_t id)
{
    int32_t first_loose = first_loose_id(map);
    if (id < FIRST_PLACED_ID || id >= first_loose + MAX_LOOSE_ENTITIES || !map->exists[id])
        return NULL;
    return id < first_loose ? &map->placed[id - FIRST_PLACED_ID]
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
    bool is_litter = behaviour->kind == ENTITY_ITEM || behaviour->kind == ENTITY_ARROW;
    Entity *entity = unused_loose_entity(map, is_litter ? MAX_LITTER : MAX_LOOSE_ENTITIES);
    if (entity)
        revive(map, entity,
               (Entity){.behaviour = behaviour, .position = position, .inside = inside});
    return entity;
}

const EntityArray *map_near(Map *map, Vec3 centre, int32_t radius)
{
    grid_find(&map->grid, centre, radius, &map->near);
    return &map->near;
}

void map_announce(const Map *map, const Event *event)
{
    outbox_announce(&map->session->outbox, map->seats, event);
}
