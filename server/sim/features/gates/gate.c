/* A solid that is there only while its conditions hold. */
#include "server/content/entities/hazard.h"
#include "server/sim/core/fold.h"
#include "server/sim/core/map.h"
#include "server/sim/features/latches/latches.h"
#include "server/sim/features/pickups/item.h"

static bool rests_on(const Entity *entity, Box gate)
{
    if (entity->behaviour != &ITEM_BEHAVIOUR || !item_state(entity)->resting)
        return false;
    Box sole = box_standing(entity->position, (Vec3){ITEM_SIZE, 0, ITEM_SIZE});
    sole.min.y--;
    return box_overlaps(sole, gate);
}

static void gate_vanish(Entity *gate)
{
    const Map *map = gate->map;
    size_t id_count = map->def->entities.count + map->loose.count;
    StandIn room;
    for (size_t i = 0; i < id_count; i++) {
        const Entity *entity = map_peek(map, FIRST_PLACED_ID + (int32_t)i, &room);
        if (entity && rests_on(entity, gate->def->box))
            item_drop(map_entity(map, entity->id), entity->position);
    }
}

static void gate_touch(Entity *gate, Player *player)
{
    keyhole_yields(gate, player);
}

static const Behaviour GATE_BEHAVIOUR = {
    .type = &GATE_READER,
    .kind = ENTITY_GATE,
    .waits_for_room = true,
    .vanish = gate_vanish,
    .touch = gate_touch,
};

Feature GATES_FEATURE = {.behaviours = BEHAVIOURS(&GATE_BEHAVIOUR)};
