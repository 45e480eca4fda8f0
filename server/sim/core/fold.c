#include "server/sim/core/fold.h"

#include <string.h>

#include "server/sim/core/feature.h"
#include "server/sim/core/map.h"

Entity entity_as_defined(const Session *session, const EntityDef *def)
{
    return (Entity){.behaviour = features_behaviour(session, def),
                    .def = def,
                    .position = def->position,
                    .facing = def->facing,
                    .inside = def->inside};
}

static bool can_fold(const Entity *entity)
{
    return entity->behaviour && entity->behaviour->unfold && !entity->awake && !entity->holders &&
           !entity->pose && !entity->marks && !entity->unseen && !entity->spent &&
           !entity->doomed && vec_equal(entity->position, entity->def->position);
}

void map_fold(Map *map)
{
    ARRAY_EACH (Entity *, entity, map->placed) {
        if (*entity && can_fold(*entity)) {
            free((*entity)->own);
            free(*entity);
            *entity = NULL;
        }
    }
}

/* All but its `own`. One that has never existed is blank. */
static Entity recall(const Map *map, size_t index)
{
    int32_t id = FIRST_PLACED_ID + (int32_t)index;
    Entity entity = {0};
    if (map->exists.items[id])
        entity = entity_as_defined(map->session, &map->def->entities.items[index]);
    entity.id = id;
    entity.map = (Map *)map;
    return entity;
}

Entity *map_placed(const Map *map, size_t index)
{
    if (map->placed.items[index])
        return map->placed.items[index];
    Entity *entity = map->placed.items[index] = NEW(Entity);
    *entity = recall(map, index);
    if (entity->behaviour) {
        entity->own = memory_alloc(1, entity->behaviour->layout(entity)->size);
        entity->behaviour->unfold(entity);
    }
    return entity;
}

const Entity *map_peek(const Map *map, int32_t id, StandIn *room)
{
    size_t index = (size_t)id - FIRST_PLACED_ID;
    if (index >= map->placed.count || map->placed.items[index] || !map->exists.items[id])
        return map_entity(map, id);
    room->entity = recall(map, index);
    room->entity.own = memset(room->own, 0, sizeof room->own);
    room->entity.behaviour->unfold(&room->entity);
    return &room->entity;
}
