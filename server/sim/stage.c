#include "server/sim/stage.h"

#include "server/sim/existence.h"

/* A loose entity's id rests this long, so that a snapshot in flight cannot be taken for news of
 * the next entity to get it. */
enum { ID_REST_FRAMES = 2 * FRAMES_PER_SECOND };

static int32_t first_loose_id(const Stage *stage)
{
    return FIRST_PLACED_ID + (int32_t)stage->map->entities.count;
}

/* Gives a removed or new entity a fresh life, keeping its place in the stage's lists. */
static void revive(Stage *stage, Entity *entity, Entity fresh)
{
    fresh.id = entity->id;
    fresh.undescribed = entity->undescribed;
    fresh.stage = stage;
    *entity = fresh;
    stage->exists[entity->id] = true;
    if (entity->behaviour->in_grid)
        grid_add(&stage->grid, entity);
    stage->item_moves += entity->behaviour->kind == ENTITY_ITEM;
    entity_changed(entity);
}

static void place(Stage *stage, Entity *entity, const EntityDef *def)
{
    revive(stage, entity,
           (Entity){.behaviour = behaviour_of(def),
                    .def = def,
                    .position = def->position,
                    .facing = def->facing,
                    .inside = def->inside});
}

bool stage_is_dropping(const Stage *stage, const Entity *entity)
{
    return entity->doomed || (entity->def && !existence_allows(stage, entity->def));
}

void stage_apply_conditions(Stage *stage)
{
    EntityArray arrivals = {0};
    stage->haunting.stirred = true;
    for (size_t i = 0; i < stage->map->entities.count; i++) {
        const EntityDef *def = &stage->map->entities.items[i];
        Entity *entity = &stage->placed[i];
        if (entity->holders)
            continue;
        if (!existence_allows(stage, def)) {
            entity_remove(entity);
            entity->spent = false; /* it comes back if its conditions do */
        } else if (!entity_exists(entity) && !entity->spent) {
            place(stage, entity, def);
            ARRAY_PUSH(arrivals, entity);
        }
    }
    /* Only now, because one may rest on or refer to another that comes later in the map. */
    ARRAY_EACH (Entity *, entity, arrivals)
        if ((*entity)->behaviour->place)
            (*entity)->behaviour->place(*entity);
    ARRAY_FREE(arrivals);
}

Stage *stage_for(Session *session, const MapDef *map)
{
    ARRAY_EACH (Stage *, loaded, session->stages)
        if ((*loaded)->map == map && !(*loaded)->abandoned)
            return *loaded;

    Stage *stage = NEW(Stage);
    stage->session = session;
    stage->map = map;
    stage->exists = NEW_ARRAY(bool, (size_t)first_loose_id(stage) + MAX_LOOSE_ENTITIES);
    stage->space = (Space){&map->terrain, stage->exists};
    stage->placed = NEW_ARRAY(Entity, map->entities.count);
    for (size_t i = 0; i < map->entities.count; i++)
        stage->placed[i] = (Entity){.id = FIRST_PLACED_ID + (int32_t)i, .stage = stage};
    grid_init(&stage->grid, map->entities.count);
    haunting_start(stage);
    ARRAY_PUSH(session->stages, stage);

    progress_set_flag(&session->progress, session->world->slots.cleared_on_load, false);
    stage_apply_conditions(stage);
    /* Whoever enters is told of everything anyway. */
    ARRAY_EACH (Entity *, entity, stage->undescribed)
        (*entity)->undescribed = false;
    ARRAY_FREE(stage->undescribed);
    return stage;
}

void stage_free(Stage *stage)
{
    ARRAY_EACH (Entity *, entity, stage->loose)
        free(*entity);
    ARRAY_FREE(stage->loose);
    ARRAY_FREE(stage->awake);
    ARRAY_FREE(stage->woken);
    ARRAY_FREE(stage->undescribed);
    ARRAY_FREE(stage->near);
    ARRAY_FREE(stage->rows);
    haunting_free(&stage->haunting);
    grid_free(&stage->grid);
    free(stage->placed);
    free(stage->exists);
    free(stage);
}

static int compare_ids(const void *a, const void *b)
{
    return (*(Entity *const *)a)->id - (*(Entity *const *)b)->id;
}

/* Entities wake and sleep while `awake` is being walked, so it catches up in between. */
static void update_awake(Stage *stage)
{
    if (!stage->awake_changed)
        return;
    EntityArray *awake = &stage->awake;
    ARRAY_EACH (Entity *, entity, stage->woken)
        ARRAY_PUSH(*awake, *entity);
    if (stage->woken.count)
        qsort((void *)awake->items, awake->count, sizeof(Entity *), compare_ids);
    size_t kept = 0;
    for (size_t i = 0; i < awake->count; i++)
        if (awake->items[i]->awake && (kept == 0 || awake->items[kept - 1] != awake->items[i]))
            awake->items[kept++] = awake->items[i];
    awake->count = kept;
    stage->woken.count = 0;
    stage->awake_changed = false;
}

void stage_working_set(const Stage *stage, WorkingSet *set)
{
    enum { MOST_ENTITIES = 32 }; /* more would push each other out again */
    size_t count = stage->awake.count < MOST_ENTITIES ? stage->awake.count : MOST_ENTITIES;
    working_set_add(set, stage, sizeof *stage);
    working_set_add(set, stage->awake.items, count * sizeof(Entity *));
    for (size_t i = 0; i < count; i++)
        working_set_add(set, stage->awake.items[i], sizeof(Entity));
}

void stage_step(Stage *stage)
{
    actors_step(stage);
    haunting_step(stage);
    if (stage->abandoned)
        return; /* its desks and resources may already be another stage's */
    update_awake(stage);
    ARRAY_EACH (Entity *, entity, stage->awake)
        if ((*entity)->awake && (*entity)->behaviour->step)
            (*entity)->behaviour->step(*entity);
}

Entity *stage_entity(const Stage *stage, int32_t id)
{
    int32_t first_loose = first_loose_id(stage);
    if (id < FIRST_PLACED_ID || id >= first_loose + MAX_LOOSE_ENTITIES || !stage->exists[id])
        return NULL;
    return id < first_loose ? &stage->placed[id - FIRST_PLACED_ID]
                            : stage->loose.items[id - first_loose];
}

static Entity *unused_loose_entity(Stage *stage, size_t limit)
{
    int64_t frame = stage->session->outbox.frame;
    for (size_t i = 0; i < stage->loose.count && i < limit; i++) {
        Entity *old = stage->loose.items[i];
        if (!entity_exists(old) && !old->holders && frame - old->removed_at > ID_REST_FRAMES)
            return old;
    }
    if (stage->loose.count >= limit)
        return NULL;
    Entity *entity = NEW(Entity);
    entity->id = first_loose_id(stage) + (int32_t)stage->loose.count;
    ARRAY_PUSH(stage->loose, entity);
    return entity;
}

Entity *stage_spawn(Stage *stage, const Behaviour *behaviour, Vec3 position, int32_t inside)
{
    bool is_litter = behaviour->kind == ENTITY_ITEM || behaviour->kind == ENTITY_ARROW;
    Entity *entity = unused_loose_entity(stage, is_litter ? MAX_LITTER : MAX_LOOSE_ENTITIES);
    if (entity)
        revive(stage, entity,
               (Entity){.behaviour = behaviour, .position = position, .inside = inside});
    return entity;
}

const EntityArray *stage_near(Stage *stage, Vec3 centre, int32_t radius)
{
    grid_find(&stage->grid, centre, radius, &stage->near);
    return &stage->near;
}

void stage_announce(const Stage *stage, const Event *event)
{
    outbox_announce(&stage->session->outbox, stage->seats, event);
}
