#include "client-sample/lib/world/scenery.h"

#include <string.h>

#include "client-sample/lib/convert.h"

_Static_assert((int)SB_COLLIDER_SPRING == COLLIDER_SPRING && (int)SB_ENTITY_CRATE == ENTITY_CRATE &&
                   (int)SB_POSE_ITEM_GET == POSE_ITEM_GET && (int)SB_MARK_HELD == MARK_HELD,
               "the public enums have the protocol's numbers");

/* The index that the entity has, or would be inserted at. */
static size_t place_of(const Scenery *scenery, int32_t id)
{
    size_t low = 0;
    size_t high = scenery->entities.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (scenery->entities.items[middle]->shown.id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

SceneryEntity *scenery_find(const Scenery *scenery, int32_t id)
{
    size_t place = place_of(scenery, id);
    bool found = place < scenery->entities.count && scenery->entities.items[place]->shown.id == id;
    return found ? scenery->entities.items[place] : NULL;
}

static void set_exists(Scenery *scenery, int32_t id, bool exists)
{
    if ((size_t)id < scenery->exists_count)
        scenery->exists[id] = exists;
}

static size_t worn_text_size(const EntityInfo *info)
{
    size_t size = 0;
    ARRAY_EACH (const WornItem, worn, info->worn)
        size += strlen(or_empty(worn->item)) + strlen(or_empty(worn->color)) + 2;
    return size;
}

static void copy_worn(SceneryEntity *entity, const EntityInfo *info, char *room)
{
    ARRAY_EACH (const WornItem, worn, info->worn) {
        char *color = stpcpy(room, or_empty(worn->item)) + 1;
        entity->worn[worn->slot] = (SbWorn){WORN_NAMES[worn->slot], room, color};
        room = stpcpy(color, or_empty(worn->color)) + 1;
    }
}

/* One allocation holds the entity and its texts, since entities come and go one by one. */
static SceneryEntity *new_entity(const EntityInfo *info)
{
    const char *texts[] = {info->name, info->item, info->look, info->color, info->companion};
    size_t size = sizeof(SceneryEntity) + worn_text_size(info);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        size += strlen(or_empty(texts[i])) + 1;

    SceneryEntity *entity = memory_alloc(1, size);
    char *room = entity->texts;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *text = or_empty(texts[i]);
        texts[i] = room;
        room = stpcpy(room, text) + 1;
    }
    copy_worn(entity, info, room);
    entity->sprite = (SbSprite){.companion = texts[4], .owner = info->owner};
    entity->shown = (SbEntity){
        .id = info->id,
        .kind = (SbEntityKind)info->kind,
        .name = texts[0],
        .item = texts[1],
        .look = texts[2],
        .color = texts[3],
        .size = to_units(info->size),
        .pitch = (float)info->pitch / 360,
        .roll = (float)info->roll / 360,
        .health = info->health,
        .max_health = info->max_health,
        .offset = to_units(info->offset),
    };
    return entity;
}

static void sight(Scenery *scenery, SceneryEntity *entity, Sighting sighting, Vec3 position)
{
    track_add(&entity->track, sighting);
    Collider *solid = moving_solid_of(&scenery->terrain, scenery->moving, entity->shown.id);
    if (solid && track_newest(&entity->track)->frame <= sighting.frame)
        collider_stand_at(solid, position);
}

static void put_entity(Scenery *scenery, const EntityInfo *info, int64_t frame)
{
    size_t place = place_of(scenery, info->id);
    SceneryEntity *old = scenery_find(scenery, info->id);
    if (!old) {
        ARRAY_PUSH(scenery->entities, NULL);
        SceneryEntity **slot = &scenery->entities.items[place];
        memmove(slot + 1, slot, (scenery->entities.count - 1 - place) * sizeof(SceneryEntity *));
    }
    SceneryEntity *entity = new_entity(info);
    if (old)
        entity->track = old->track;
    sight(scenery, entity,
          (Sighting){(double)frame, to_units(info->position), to_turns(info->facing),
                     (SbPose)info->pose, (uint32_t)info->marks, info->inside, info->clip},
          info->position);
    free(old);
    scenery->entities.items[place] = entity;
    set_exists(scenery, info->id, true);
    Collider *solid = moving_solid_of(&scenery->terrain, scenery->moving, info->id);
    if (solid)
        solid->schedule = info->schedule;
}

static void remove_entity(Scenery *scenery, int32_t id)
{
    SceneryEntity *entity = scenery_find(scenery, id);
    if (!entity)
        return;
    size_t place = place_of(scenery, id);
    ARRAY_REMOVE(scenery->entities, place);
    free(entity);
    set_exists(scenery, id, false);
}

static void load_colliders(Scenery *scenery, const Collider *given, size_t count)
{
    Arena *arena = &scenery->arena;
    Collider *colliders = ARENA_ARRAY(arena, Collider, count);
    scenery->colliders = ARENA_ARRAY(arena, SbCollider, count);
    for (size_t i = 0; i < count; i++) {
        Collider *collider = &colliders[i];
        *collider = given[i];
        collider->route.items =
            arena_copy(arena, collider->route.items, collider->route.count, sizeof(Leg));
        collider->look = arena_text(arena, collider->look);
        collider->color = arena_text(arena, collider->color);
        scenery->colliders[i] = (SbCollider){
            .kind = collider->kind == COLLIDER_MOVING ? SB_COLLIDER_SOLID
                                                      : (SbColliderKind)collider->kind,
            .min = to_units(collider->box.min),
            .max = to_units(collider->box.max),
            .inside = collider->inside,
            .entity = collider->entity,
            .look = or_empty(collider->look),
            .color = or_empty(collider->color),
        };
        if ((size_t)collider->entity >= scenery->exists_count)
            scenery->exists_count = (size_t)collider->entity + 1;
    }
    scenery->exists = ARENA_ARRAY(arena, bool, scenery->exists_count);
    scenery->terrain = terrain_build(colliders, count, arena);
    scenery->moving =
        arena_copy(arena, scenery->terrain.moving, scenery->terrain.moving_count, sizeof(Collider));
}

static void load_map(Scenery *scenery, const Event *event, int32_t own_entity)
{
    scenery_free(scenery);
    scenery->loaded = true;
    scenery->own_entity = own_entity;
    scenery->visit = event->map.visit;
    scenery->gait = event->map.gait;
    scenery->map = (SbMap){
        .id = arena_text(&scenery->arena, or_empty(event->map.id)),
        .name = arena_text(&scenery->arena, or_empty(event->map.name)),
        .area = event->map.area,
    };
    load_colliders(scenery, event->map.colliders.items, event->map.colliders.count);
}

void scenery_apply_event(Scenery *scenery, const Event *event, int32_t own_entity)
{
    if (event->type == EVENT_MAP)
        load_map(scenery, event, own_entity);
    else if (event->type == EVENT_VANISHED)
        remove_entity(scenery, event->vanished);
    else if (event->type == EVENT_ENTITIES)
        for (size_t i = 0; i < event->entities.count; i++)
            put_entity(scenery, &event->entities.items[i], event->frame);
}

bool scenery_shows(const Scenery *scenery, const View *view)
{
    return scenery->loaded && !scenery->stale && view->self.visit == scenery->visit;
}

void scenery_apply_view(Scenery *scenery, const View *view)
{
    for (size_t i = 0; i < view->row_count; i++) {
        const EntityRow *row = &view->rows[i];
        SceneryEntity *entity = scenery_find(scenery, row->id);
        Vec3 position = {row->x * ROW_GRAIN, row->y * ROW_GRAIN, row->z * ROW_GRAIN};
        if (entity)
            sight(scenery, entity,
                  (Sighting){(double)view->frame, to_units(position), to_turns(row->facing),
                             (SbPose)row->pose, (uint32_t)row->marks, row->inside, row->clip},
                  position);
    }
}

void scenery_free(Scenery *scenery)
{
    for (size_t i = 0; i < scenery->entities.count; i++)
        free(scenery->entities.items[i]);
    ARRAY_FREE(scenery->entities);
    arena_free(&scenery->arena);
    *scenery = (Scenery){0};
}
