#include "client-sample/lib/scenery.h"

#include <string.h>

#include "client-sample/lib/client.h"
#include "client-sample/lib/convert.h"

_Static_assert((int)SB_COLLIDER_SPRING == COLLIDER_SPRING &&
                   (int)SB_ENTITY_SPRING == ENTITY_SPRING &&
                   (int)SB_POSE_ITEM_GET == POSE_ITEM_GET && (int)SB_MARK_HELD == MARK_HELD,
               "the public enums have the protocol's numbers");

typedef struct SceneryEntity {
    SbEntity shown;
    int64_t described; /* the frame of its last event, which outranks older rows */
    char texts[];
} SceneryEntity;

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

static SceneryEntity *find(const Scenery *scenery, int32_t id)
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

/* One allocation holds the entity and its texts, since entities come and go one by one. */
static SceneryEntity *new_entity(const EntityInfo *info, int64_t frame)
{
    const char *texts[] = {info->name, info->item, info->look, info->color};
    size_t size = sizeof(SceneryEntity);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        size += strlen(or_empty(texts[i])) + 1;

    SceneryEntity *entity = memory_alloc(1, size);
    char *room = entity->texts;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *text = or_empty(texts[i]);
        texts[i] = room;
        room = stpcpy(room, text) + 1;
    }
    entity->described = frame;
    entity->shown = (SbEntity){
        .id = info->id,
        .kind = (SbEntityKind)info->kind,
        .name = texts[0],
        .item = texts[1],
        .look = texts[2],
        .color = texts[3],
        .position = to_units(info->position),
        .size = to_units(info->size),
        .facing = to_turns(info->facing),
        .pose = (SbPose)info->pose,
        .marks = (uint32_t)info->marks,
        .inside = info->inside,
    };
    return entity;
}

static void put_entity(Scenery *scenery, const EntityInfo *info, int64_t frame)
{
    size_t place = place_of(scenery, info->id);
    SceneryEntity *old = find(scenery, info->id);
    if (!old) {
        ARRAY_PUSH(scenery->entities, NULL);
        SceneryEntity **slot = &scenery->entities.items[place];
        memmove(slot + 1, slot, (scenery->entities.count - 1 - place) * sizeof(SceneryEntity *));
    }
    free(old);
    scenery->entities.items[place] = new_entity(info, frame);
    set_exists(scenery, info->id, true);
}

static void remove_entity(Scenery *scenery, int32_t id)
{
    SceneryEntity *entity = find(scenery, id);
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
        collider->look = arena_text(arena, collider->look);
        collider->color = arena_text(arena, collider->color);
        scenery->colliders[i] = (SbCollider){
            .kind = (SbColliderKind)collider->kind,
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
}

static void load_map(Scenery *scenery, const Event *event)
{
    scenery_free(scenery);
    scenery->loaded = true;
    scenery->visit = event->map.visit;
    scenery->map = (SbMap){
        .id = arena_text(&scenery->arena, or_empty(event->map.id)),
        .name = arena_text(&scenery->arena, or_empty(event->map.name)),
        .area = event->map.area,
    };
    load_colliders(scenery, event->map.colliders.items, event->map.colliders.count);
}

void scenery_apply_event(Scenery *scenery, const Event *event)
{
    if (event->type == EVENT_MAP)
        load_map(scenery, event);
    else if (event->type == EVENT_VANISHED)
        remove_entity(scenery, event->vanished);
    else if (event->type == EVENT_ENTITIES)
        for (size_t i = 0; i < event->entities.count; i++)
            put_entity(scenery, &event->entities.items[i], event->frame);
}

bool scenery_shows(const Scenery *scenery, const View *view)
{
    return scenery->loaded && view->self.visit == scenery->visit;
}

/* The entity, unless an event has described it since `frame`. */
static SbEntity *entity_to_update(Scenery *scenery, int32_t id, int64_t frame)
{
    SceneryEntity *entity = find(scenery, id);
    return entity && frame >= entity->described ? &entity->shown : NULL;
}

void scenery_apply_view(Scenery *scenery, const View *view, int32_t own_entity)
{
    for (size_t i = 0; i < view->row_count; i++) {
        const EntityRow *row = &view->rows[i];
        SbEntity *entity = entity_to_update(scenery, row->id, view->frame);
        if (!entity)
            continue;
        entity->position =
            to_units((Vec3){row->x * ROW_GRAIN, row->y * ROW_GRAIN, row->z * ROW_GRAIN});
        entity->facing = to_turns(row->facing);
        entity->pose = (SbPose)row->pose;
        entity->marks = (uint32_t)row->marks;
        entity->inside = row->inside;
    }

    SbEntity *own = entity_to_update(scenery, own_entity, view->frame);
    if (own) {
        own->position = to_units(view->self.body.position);
        own->facing = to_turns(view->self.body.facing);
        own->inside = view->self.body.inside;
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

const SbMap *sb_map(const SbClient *client)
{
    return client->scenery.loaded ? &client->scenery.map : NULL;
}

const SbCollider *sb_collider_at(const SbClient *client, size_t index)
{
    return index < client->scenery.terrain.count ? &client->scenery.colliders[index] : NULL;
}

const SbEntity *sb_entity_at(const SbClient *client, size_t index)
{
    const Scenery *scenery = &client->scenery;
    return index < scenery->entities.count ? &scenery->entities.items[index]->shown : NULL;
}

const SbEntity *sb_find_entity(const SbClient *client, int32_t id)
{
    const SceneryEntity *entity = find(&client->scenery, id);
    return entity ? &entity->shown : NULL;
}
