#include "server/sim/core/entity.h"

#include "server/sim/core/grid.h"

bool entity_exists(const Entity *entity)
{
    return entity->map->exists.items[entity->id];
}

Collider *entity_solid(const Entity *entity)
{
    const Map *map = entity->map;
    return map->moving.count && entity->def
               ? moving_solid_of(map->space.terrain, map->moving.items, entity->id)
               : NULL;
}

void entity_move(Entity *entity, Vec3 position)
{
    if (entity->behaviour->in_grid && entity_exists(entity))
        grid_move(entity->map, entity, position);
    entity->position = position;
    Collider *solid = entity_solid(entity);
    if (solid)
        collider_stand_at(solid, position);
}

void entity_wake(Entity *entity)
{
    entity->map->awake_changed |= !entity->awake;
    if (!entity->awake)
        ARRAY_PUSH(entity->map->woken, entity);
    entity->awake = true;
}

void entity_sleep(Entity *entity)
{
    if (entity->map->session->outbox.frame < entity->rides_until && !entity->holders &&
        entity_exists(entity))
        return;
    entity->map->awake_changed = true;
    entity->awake = false;
    entity_changed(entity);
}

void entity_changed(Entity *entity)
{
    if (!entity->undescribed)
        ARRAY_PUSH(entity->map->undescribed, entity);
    entity->undescribed = true;
}

void entity_set_unseen(Entity *entity, bool unseen)
{
    if (unseen && !entity->unseen)
        map_announce(entity->map, &(Event){EVENT_VANISHED, .vanished = entity->id});
    entity->unseen = unseen;
    entity_changed(entity);
}

void entity_remove(Entity *entity)
{
    Map *map = entity->map;
    if (!entity_exists(entity))
        return;
    if (entity->behaviour->vanish)
        entity->behaviour->vanish(entity);
    if (entity->behaviour->in_grid)
        grid_remove(map, entity);
    map->exists.items[entity->id] = false;
    map->stirred |= entity->def != NULL;
    entity->spent = true;
    entity->removed_at = map->session->outbox.frame;
    entity_sleep(entity);
}

void entity_remove_when_released(Entity *entity)
{
    entity->doomed = true;
    if (!entity->holders)
        entity_remove(entity);
}

void entity_hold(Entity *entity)
{
    entity->holders++;
}

void entity_release(Entity *entity)
{
    if (--entity->holders == 0 && entity->doomed)
        entity_remove(entity);
    entity->map->session->progress.conditions_changed = true;
}

void entity_cue(const Entity *entity, const char *name)
{
    if (!entity->unseen)
        map_announce(entity->map, &(Event){EVENT_CUE, .cue = {.name = name, .entity = entity->id}});
}

EntityInfo entity_info(const Entity *entity)
{
    EntityInfo info = {
        .id = entity->id,
        .kind = entity->behaviour->kind,
        .position = entity->position,
        .facing = entity->facing,
        .pose = entity->pose,
        .marks = entity->marks,
        .inside = entity->inside,
    };
    if (entity->def) {
        info.name = entity->def->name;
        info.look = entity->def->look;
        info.color = entity->def->color;
        info.size = entity->def->size;
    }
    if (entity->behaviour->describe)
        entity->behaviour->describe(entity, &info);
    return info;
}
