#include "server/prove/reason/ground/reach.h"

#include "server/content/entities/coil.h"
#include "server/content/entities/hazard.h"
#include "server/content/entities/item.h"
#include "server/content/entities/object.h"
#include "server/content/entities/puzzle.h"
#include "server/content/entities/speaker.h"

/* Each is at least what the rules allow, beyond touching. */
enum { ARMS_REACH = 2 * UNIT, KEYHOLE_REACH = UNIT / 4, ITEM_WIDTH = UNIT };

static bool is_struck(const EntityDef *def)
{
    return as_coil(def) || as_switch(def) || (as_object(def) && !as_object(def)->container);
}

static Box item_box(Vec3 feet)
{
    return box_standing(feet, (Vec3){ITEM_WIDTH, ITEM_WIDTH, ITEM_WIDTH});
}

static Box whole_box(const EntityDef *def)
{
    return box_around(def->box, box_standing(def->position, def->size));
}

Box reach_of(const EntityDef *def)
{
    if (as_pickup(def))
        return box_touched_from(item_box(def->position), BODY_HEIGHT);
    if (as_npc(def))
        return box_grown((Box){def->position, def->position}, as_npc(def)->radius,
                         as_npc(def)->radius);
    Box touch = box_touched_from(def->box, BODY_HEIGHT);
    if (def->type == &GATE_READER)
        return box_grown(touch, KEYHOLE_REACH, KEYHOLE_REACH);
    if (!is_struck(def) && !as_object(def))
        return touch;
    int32_t arm = lesser(ARMS_REACH + greater(def->size.x, def->size.z) / 2, MAX_REACH);
    Box blow = box_grown(box_touched_from(whole_box(def), BODY_HEIGHT), 3 * UNIT / 2, STEP_HEIGHT);
    Box hand = box_grown((Box){def->position, def->position}, arm, arm);
    return is_struck(def) ? box_around(blow, hand) : hand;
}

Box reach_swept(const Collider *moving, size_t leg)
{
    Legs route = moving->route;
    if (!route.count)
        return moving->box;
    Vec3 size = vec_sub(moving->box.max, moving->box.min);
    return box_around(box_standing(route.items[(leg ? leg : route.count) - 1].to, size),
                      box_standing(route.items[leg].to, size));
}

static bool has_bows(const World *world)
{
    ARRAY_EACH (const ItemDef, item, world->items)
        if (item->item_class == CLASS_bow)
            return true;
    return false;
}

void reach_link_rovers(Chart *chart)
{
    const MapDef *map = chart->map;
    bool any_struck = false;
    ARRAY_EACH (const EntityDef, def, map->entities)
        any_struck |= is_struck(def);
    bool arrows = any_struck && has_bows(chart->world);
    bool crates = chart->prowess.lift > 0;
    for (size_t i = 0; i < map->entities.count; i++) {
        const EntityDef *def = &map->entities.items[i];
        if (as_actor(def) || (arrows && is_struck(def)) ||
            (as_npc(def) && (map->moves_npcs || chart->world->moves_npcs)) ||
            (crates && (as_plate(def) || def->type == &CRATE_READER)))
            links_join(&chart->links, NODE_ANYWHERE, NODE_FIRST_ENTITY + (int32_t)i);
    }
}

/* Whether a spring or a platform may take away an item that falls through `way`. */
static bool is_carried_off(Chart *chart, Box way, int32_t inside)
{
    const Terrain *terrain = &chart->map->terrain;
    Space space = {.terrain = terrain, .exists = chart->everything};
    SpaceQuery query = space_query(&space, way, inside);
    for (const Collider *found; (found = space_next(&query)); chart->budget--)
        if (found->kind == COLLIDER_SPRING)
            return true;
    for (size_t i = 0; i < terrain->moving_count; i++) {
        const Collider *platform = &terrain->moving[i];
        chart->budget -= (int64_t)platform->route.count;
        for (size_t leg = 0; leg < platform->route.count; leg++)
            if (box_overlaps(box_grown(reach_swept(platform, leg), 1, 1), way))
                return true;
    }
    return false;
}

static void add_throws(const Chart *chart, Air *air, Box hit, int32_t node)
{
    if (!chart->world->player.abilities[STRIKE_BEEMERANG].withheld)
        air_fly(air, (Flight){FLIGHT_OF_A_THROW, .from = box_touched_from(hit, LEAST_HEIGHT)},
                node);
}

/* An item may be had anywhere on its way down from `feet`. */
static void add_item(Chart *chart, Air *air, size_t index, Vec3 feet)
{
    const PickupDef *pickup = as_pickup(&chart->map->entities.items[index]);
    int32_t node = NODE_FIRST_ENTITY + (int32_t)index;
    Box way = item_box(feet);
    int32_t layer = sheet_layer_at(air->sheet, feet);
    way.min.y = layer < 0 ? lesser(air->y_limit, feet.y) : air->sheet->layers.items[layer].floor;
    if (pickup->fixed && vec_equal(feet, chart->map->entities.items[index].position))
        way.min.y = feet.y;
    if (is_carried_off(chart, way, air->sheet->inside))
        links_join(&chart->links, NODE_ANYWHERE, node);
    air_add_target(air, box_touched_from(way, BODY_HEIGHT), node);
    if (!pickup->uncatchable)
        add_throws(chart, air, way, node);
}

void reach_add_targets(Chart *chart, Air *air)
{
    const MapDef *map = chart->map;
    chart->budget -= (int64_t)map->entities.count;
    for (size_t i = 0; i < map->entities.count && chart->budget >= 0; i++) {
        const EntityDef *def = &map->entities.items[i];
        int32_t node = NODE_FIRST_ENTITY + (int32_t)i;
        const CoilDef *coil = as_coil(def);
        if (coil && coil->item)
            add_item(chart, air, (size_t)(coil->item - FIRST_PLACED_ID),
                     vec_add(def->position, coil->offset));
        if (as_actor(def) || !insides_meet(def->inside, air->sheet->inside))
            continue;
        if (as_pickup(def))
            add_item(chart, air, i, def->position);
        else
            air_add_target(air, reach_of(def), node);
        if (is_struck(def))
            add_throws(chart, air, whole_box(def), node);
    }
}
