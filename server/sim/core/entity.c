#include "server/sim/core/entity.h"

#include "server/sim/core/map.h"
#include "server/sim/features/coils/coil.h"
#include "server/sim/features/gates/gate.h"
#include "server/sim/features/items/fixtures/object.h"
#include "server/sim/features/speakers/speaker.h"
#include "server/sim/features/springs/spring.h"
#include "server/sim/features/travel/door.h"
#include "server/sim/features/travel/hazard.h"
#include "server/sim/features/travel/zone.h"
#include "server/sim/features/water/water.h"

const Behaviour *behaviour_of(const EntityDef *def)
{
    static const Behaviour *const BEHAVIOURS[] = {
        [PLACED_ITEM] = &ITEM_BEHAVIOUR,     [PLACED_SPRING] = &SPRING_BEHAVIOUR,
        [PLACED_COIL] = &COIL_BEHAVIOUR,     [PLACED_DOOR] = &DOOR_BEHAVIOUR,
        [PLACED_EXIT] = &EXIT_BEHAVIOUR,     [PLACED_RESPAWN_ZONE] = &ZONE_BEHAVIOUR,
        [PLACED_HAZARD] = &HAZARD_BEHAVIOUR, [PLACED_GATE] = &GATE_BEHAVIOUR,
        [PLACED_NPC] = &NPC_BEHAVIOUR,       [PLACED_TRIGGER] = &TRIGGER_BEHAVIOUR,
        [PLACED_WATER] = &WATER_BEHAVIOUR,   [PLACED_ACTOR] = &ACTOR_BEHAVIOUR,
    };
    return def->type == PLACED_OBJECT ? object_behaviour(&def->object) : BEHAVIOURS[def->type];
}

bool entity_exists(const Entity *entity)
{
    return entity->map->exists[entity->id];
}

void entity_move(Entity *entity, Vec3 position)
{
    if (entity->behaviour->in_grid && entity_exists(entity))
        grid_move(&entity->map->grid, entity, position);
    entity->map->item_moves += entity->behaviour->kind == ENTITY_ITEM;
    entity->position = position;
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
        grid_remove(&map->grid, entity);
    map->exists[entity->id] = false;
    map->haunting.stirred |= entity->def != NULL;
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
