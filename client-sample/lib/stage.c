#include "client-sample/lib/stage.h"

#include <string.h>

#include "client-sample/lib/client.h"
#include "client-sample/lib/convert.h"

_Static_assert((int)SB_COLLIDER_SPRING == COLLIDER_SPRING &&
                   (int)SB_ENTITY_SPRING == ENTITY_SPRING &&
                   (int)SB_POSE_ITEM_GET == POSE_ITEM_GET && (int)SB_MARK_HELD == MARK_HELD,
               "the public enums have the protocol's numbers");

typedef struct StageEntity {
    SbEntity shown;
    int64_t described; /* the frame of its last event, which outranks older rows */
    char texts[];
} StageEntity;

/* The index that the entity has, or would be inserted at. */
static size_t place_of(const Stage *stage, int32_t id)
{
    size_t low = 0;
    size_t high = stage->entities.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (stage->entities.items[middle]->shown.id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static StageEntity *find(const Stage *stage, int32_t id)
{
    size_t place = place_of(stage, id);
    bool found = place < stage->entities.count && stage->entities.items[place]->shown.id == id;
    return found ? stage->entities.items[place] : NULL;
}

static void set_exists(Stage *stage, int32_t id, bool exists)
{
    if ((size_t)id < stage->exists_count)
        stage->exists[id] = exists;
}

/* One allocation holds the entity and its texts, since entities come and go one by one. */
static StageEntity *new_entity(const EntityInfo *info, int64_t frame)
{
    const char *texts[] = {info->name, info->item, info->look, info->color};
    size_t size = sizeof(StageEntity);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        size += strlen(or_empty(texts[i])) + 1;

    StageEntity *entity = memory_alloc(1, size);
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

static void put_entity(Stage *stage, const EntityInfo *info, int64_t frame)
{
    size_t place = place_of(stage, info->id);
    StageEntity *old = find(stage, info->id);
    if (!old) {
        ARRAY_PUSH(stage->entities, NULL);
        StageEntity **slot = &stage->entities.items[place];
        memmove(slot + 1, slot, (stage->entities.count - 1 - place) * sizeof(StageEntity *));
    }
    free(old);
    stage->entities.items[place] = new_entity(info, frame);
    set_exists(stage, info->id, true);
}

static void remove_entity(Stage *stage, int32_t id)
{
    StageEntity *entity = find(stage, id);
    if (!entity)
        return;
    size_t place = place_of(stage, id);
    ARRAY_REMOVE(stage->entities, place);
    free(entity);
    set_exists(stage, id, false);
}

static void load_colliders(Stage *stage, const Collider *given, size_t count)
{
    Arena *arena = &stage->arena;
    Collider *colliders = ARENA_ARRAY(arena, Collider, count);
    stage->colliders = ARENA_ARRAY(arena, SbCollider, count);
    for (size_t i = 0; i < count; i++) {
        Collider *collider = &colliders[i];
        *collider = given[i];
        collider->look = arena_text(arena, collider->look);
        collider->color = arena_text(arena, collider->color);
        stage->colliders[i] = (SbCollider){
            .kind = (SbColliderKind)collider->kind,
            .min = to_units(collider->box.min),
            .max = to_units(collider->box.max),
            .inside = collider->inside,
            .entity = collider->entity,
            .look = or_empty(collider->look),
            .color = or_empty(collider->color),
        };
        if ((size_t)collider->entity >= stage->exists_count)
            stage->exists_count = (size_t)collider->entity + 1;
    }
    stage->exists = ARENA_ARRAY(arena, bool, stage->exists_count);
    stage->terrain = terrain_build(colliders, count, arena);
}

static void load_map(Stage *stage, const Event *event)
{
    stage_free(stage);
    stage->loaded = true;
    stage->visit = event->map.visit;
    stage->map = (SbMap){
        .id = arena_text(&stage->arena, or_empty(event->map.id)),
        .name = arena_text(&stage->arena, or_empty(event->map.name)),
        .area = event->map.area,
    };
    load_colliders(stage, event->map.colliders.items, event->map.colliders.count);
}

void stage_apply_event(Stage *stage, const Event *event)
{
    if (event->type == EVENT_MAP)
        load_map(stage, event);
    else if (event->type == EVENT_VANISHED)
        remove_entity(stage, event->vanished);
    else if (event->type == EVENT_ENTITIES)
        for (size_t i = 0; i < event->entities.count; i++)
            put_entity(stage, &event->entities.items[i], event->frame);
}

bool stage_shows(const Stage *stage, const View *view)
{
    return stage->loaded && view->self.visit == stage->visit;
}

/* The entity, unless an event has described it since `frame`. */
static SbEntity *entity_to_update(Stage *stage, int32_t id, int64_t frame)
{
    StageEntity *entity = find(stage, id);
    return entity && frame >= entity->described ? &entity->shown : NULL;
}

void stage_apply_view(Stage *stage, const View *view, int32_t own_entity)
{
    for (size_t i = 0; i < view->row_count; i++) {
        const EntityRow *row = &view->rows[i];
        SbEntity *entity = entity_to_update(stage, row->id, view->frame);
        if (!entity)
            continue;
        entity->position =
            to_units((Vec3){row->x * ROW_GRAIN, row->y * ROW_GRAIN, row->z * ROW_GRAIN});
        entity->facing = to_turns(row->facing);
        entity->pose = (SbPose)row->pose;
        entity->marks = (uint32_t)row->marks;
        entity->inside = row->inside;
    }

    SbEntity *own = entity_to_update(stage, own_entity, view->frame);
    if (own) {
        own->position = to_units(view->self.body.position);
        own->facing = to_turns(view->self.body.facing);
        own->inside = view->self.body.inside;
    }
}

void stage_free(Stage *stage)
{
    for (size_t i = 0; i < stage->entities.count; i++)
        free(stage->entities.items[i]);
    ARRAY_FREE(stage->entities);
    arena_free(&stage->arena);
    *stage = (Stage){0};
}

const SbMap *sb_map(const SbClient *client)
{
    return client->stage.loaded ? &client->stage.map : NULL;
}

const SbCollider *sb_collider_at(const SbClient *client, size_t index)
{
    return index < client->stage.terrain.count ? &client->stage.colliders[index] : NULL;
}

const SbEntity *sb_entity_at(const SbClient *client, size_t index)
{
    const Stage *stage = &client->stage;
    return index < stage->entities.count ? &stage->entities.items[index]->shown : NULL;
}

const SbEntity *sb_find_entity(const SbClient *client, int32_t id)
{
    const StageEntity *entity = find(&client->stage, id);
    return entity ? &entity->shown : NULL;
}
