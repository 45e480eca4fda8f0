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
        if (scenery->entities.items[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Presence *scenery_find(const Scenery *scenery, int32_t id)
{
    size_t place = place_of(scenery, id);
    bool found = place < scenery->entities.count && scenery->entities.items[place].id == id;
    return found ? &scenery->entities.items[place] : NULL;
}

SceneryEntity *scenery_find_tracked(const Scenery *scenery, int32_t id)
{
    const Presence *presence = scenery_find(scenery, id);
    return presence ? presence->tracked : NULL;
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

/* It borrows the texts of `info`. */
static SbEntity shown_of(const EntityInfo *info)
{
    return (SbEntity){
        .id = info->id,
        .kind = (SbEntityKind)info->kind,
        .name = or_empty(info->name),
        .item = or_empty(info->item),
        .look = or_empty(info->look),
        .color = or_empty(info->color),
        .position = to_units(info->position),
        .size = to_units(info->size),
        .facing = to_turns(info->facing),
        .pose = (SbPose)info->pose,
        .marks = (uint32_t)info->marks,
        .inside = info->inside,
        .pitch = (float)info->pitch / 360,
        .roll = (float)info->roll / 360,
        .health = info->health,
        .max_health = info->max_health,
        .offset = to_units(info->offset),
    };
}

/* One allocation holds the entity and its texts, since entities come and go one by one. */
static SceneryEntity *new_entity(const EntityInfo *info)
{
    SbEntity shown = shown_of(info);
    SbSprite sprite = {.companion = or_empty(info->companion), .owner = info->owner};
    const char **texts[] = {&shown.name, &shown.item, &shown.look, &shown.color, &sprite.companion};
    size_t size = sizeof(SceneryEntity) + worn_text_size(info);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        size += strlen(*texts[i]) + 1;

    SceneryEntity *entity = memory_alloc(1, size);
    char *room = entity->texts;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *text = *texts[i];
        *texts[i] = room;
        room = stpcpy(room, text) + 1;
    }
    copy_worn(entity, info, room);
    entity->sprite = sprite;
    entity->shown = shown;
    return entity;
}

static void sight(Scenery *scenery, SceneryEntity *entity, Sighting sighting, Vec3 position)
{
    track_add(&entity->track, sighting);
    Collider *solid = moving_solid_of(&scenery->terrain, scenery->moving, entity->shown.id);
    if (solid && track_newest(&entity->track)->frame <= sighting.frame)
        collider_stand_at(solid, position);
}

static void describe(Scenery *scenery, Presence *presence, const EntityInfo *info, int64_t frame)
{
    SceneryEntity *entity = new_entity(info);
    if (presence->tracked)
        entity->track = presence->tracked->track;
    sight(scenery, entity,
          (Sighting){(double)frame, to_units(info->position), to_turns(info->facing),
                     (SbPose)info->pose, (uint32_t)info->marks, info->inside, info->clip, false},
          info->position);
    free(presence->tracked);
    presence->tracked = entity;
    Collider *solid = moving_solid_of(&scenery->terrain, scenery->moving, info->id);
    if (solid)
        solid->schedule = info->schedule;
}

static SceneryEntity *start_tracking(Scenery *scenery, Presence *presence)
{
    if (!presence->tracked) {
        EntityInfo info = blueprint_entity(&scenery->blueprint, presence->row);
        describe(scenery, presence, &info, scenery->blueprint_frame);
    }
    return presence->tracked;
}

static void put_entity(Scenery *scenery, const EntityInfo *info, int64_t frame)
{
    Presence *presence = scenery_find(scenery, info->id);
    if (presence) {
        start_tracking(scenery, presence); /* so that it moves on from where it was */
    } else {
        size_t place = place_of(scenery, info->id);
        ARRAY_PUSH(scenery->entities, (Presence){0});
        presence = &scenery->entities.items[place];
        memmove(presence + 1, presence, (scenery->entities.count - 1 - place) * sizeof *presence);
        *presence = (Presence){.id = info->id};
    }
    describe(scenery, presence, info, frame);
    set_exists(scenery, info->id, true);
}

static void remove_entity(Scenery *scenery, int32_t id)
{
    Presence *presence = scenery_find(scenery, id);
    if (!presence)
        return;
    free(presence->tracked);
    size_t place = place_of(scenery, id);
    ARRAY_REMOVE(scenery->entities, place);
    set_exists(scenery, id, false);
}

/* The colliders must be the arena's. */
static void build_terrain(Scenery *scenery, const Collider *colliders, size_t count)
{
    Arena *arena = &scenery->arena;
    for (size_t i = 0; i < count; i++)
        if ((size_t)colliders[i].entity >= scenery->exists_count)
            scenery->exists_count = (size_t)colliders[i].entity + 1;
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
    size_t count = event->map.colliders.count;
    build_terrain(scenery,
                  shape_copy(&COLLIDER_SHAPE, event->map.colliders.items, count, &scenery->arena),
                  count);
}

void scenery_furnish(Scenery *scenery, const Blueprint *blueprint, int64_t frame)
{
    Blueprint kept = *blueprint;
    kept.colliders.count = 0;
    kept = scenery->blueprint =
        *(Blueprint *)shape_copy(&BLUEPRINT_SHAPE, &kept, 1, &scenery->arena);
    scenery->blueprint_frame = frame;

    kept.colliders = blueprint->colliders;
    size_t count = blueprint_collider_count(&kept);
    Collider *colliders = ARENA_ARRAY(&scenery->arena, Collider, count);
    for (size_t i = 0; i < count; i++)
        colliders[i] = blueprint_collider(&kept, i);
    build_terrain(scenery, colliders, count);

    ARRAY_RESERVE(scenery->entities, blueprint_entity_count(&kept) + MAX_SEATS);
    for (uint32_t row = 0; row < blueprint_entity_count(&kept); row++) {
        EntityInfo info = blueprint_entity(&kept, row);
        ARRAY_PUSH(scenery->entities, (Presence){.id = info.id, .row = row});
        set_exists(scenery, info.id, true);
        if (info.kind == ENTITY_PLAYER || info.kind == ENTITY_COMPANION || info.worn.count > 0 ||
            moving_solid_of(&scenery->terrain, scenery->moving, info.id))
            start_tracking(scenery, &scenery->entities.items[row]);
    }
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

void scenery_apply_view(Scenery *scenery, const View *view, bool coasts)
{
    for (size_t i = 0; i < view->row_count; i++) {
        const EntityRow *row = &view->rows[i];
        Presence *presence = scenery_find(scenery, row->id);
        Vec3 position = {row->x * ROW_GRAIN, row->y * ROW_GRAIN, row->z * ROW_GRAIN};
        if (presence)
            sight(scenery, start_tracking(scenery, presence),
                  (Sighting){(double)view->frame, to_units(position), to_turns(row->facing),
                             (SbPose)row->pose, (uint32_t)row->marks, row->inside, row->clip,
                             coasts},
                  position);
    }
}

const SbEntity *scenery_show_untracked(Scenery *scenery, const Presence *presence)
{
    if (!scenery->untracked)
        scenery->untracked =
            ARENA_ARRAY(&scenery->arena, SbEntity, blueprint_entity_count(&scenery->blueprint));
    SbEntity *shown = &scenery->untracked[presence->row];
    if (!shown->name) {
        EntityInfo info = blueprint_entity(&scenery->blueprint, presence->row);
        *shown = shown_of(&info);
    }
    return shown;
}

SbCollider *scenery_show_collider(Scenery *scenery, size_t index)
{
    if (!scenery->colliders)
        scenery->colliders = ARENA_ARRAY(&scenery->arena, SbCollider, scenery->terrain.count);
    const Collider *collider = &scenery->terrain.colliders[index];
    SbCollider *shown = &scenery->colliders[index];
    if (!shown->look)
        *shown = (SbCollider){
            .kind = collider->kind == COLLIDER_MOVING ? SB_COLLIDER_SOLID
                                                      : (SbColliderKind)collider->kind,
            .min = to_units(collider->box.min),
            .max = to_units(collider->box.max),
            .inside = collider->inside,
            .entity = collider->entity,
            .look = or_empty(collider->look),
            .color = or_empty(collider->color),
        };
    return shown;
}

void scenery_free(Scenery *scenery)
{
    for (size_t i = 0; i < scenery->entities.count; i++)
        free(scenery->entities.items[i].tracked);
    ARRAY_FREE(scenery->entities);
    arena_free(&scenery->arena);
    *scenery = (Scenery){0};
}
