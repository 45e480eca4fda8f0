/* Checks that what a file puts somewhere has room there and ground below. */
#include <string.h>

#include "protocol/motion/body.h"
#include "protocol/motion/slide.h"
#include "server/content/entities/door.h"
#include "server/content/entities/hazard.h"
#include "server/content/entities/object.h"
#include "server/content/entities/puzzle.h"
#include "server/content/entities/reader.h"
#include "server/content/entities/speaker.h"
#include "server/content/entities/spring.h"
#include "server/content/findings.h"

typedef struct Arrival {
    Origin origin;
    const MapDef *map;
    Vec3 feet;
    int32_t inside;
    const char *name; /* of the object that marks it, or NULL */
} Arrival;

static Space space_of(const Ground *ground)
{
    return (Space){.terrain = &ground->map->terrain, .exists = ground->exists};
}

static const EntityDef *owner_of(const Ground *ground, const Collider *collider)
{
    return collider->entity ? &ground->map->entities.items[collider->entity - FIRST_PLACED_ID]
                            : NULL;
}

static const Collider *touches(const Ground *ground, Box box, int32_t inside, bool springs_count)
{
    Space space = space_of(ground);
    SpaceQuery query = space_query(&space, box, inside);
    for (const Collider *found; (found = space_next(&query));)
        if (found->kind == COLLIDER_SOLID || (springs_count && found->kind == COLLIDER_SPRING))
            return found;
    return NULL;
}

/* Returns whether there is some. */
static bool check_ground(const Ground *ground, Origin origin, Box box, int32_t inside)
{
    const MapDef *map = ground->map;
    Box below = box;
    below.min.y = map->y_limit - 1;
    if (box.min.y < map->y_limit)
        report_finding(origin, FINDING_OVER_NOTHING, "this is below the y_limit of map \"%s\"",
                       map->id);
    else if (!touches(ground, below, inside, true))
        report_finding(origin, FINDING_OVER_NOTHING, "there is no ground below this");
    else
        return true;
    return false;
}

/* A hazard that comes and goes may well be gone whenever anyone arrives. */
static const HazardDef *hazard_below(const Ground *ground, Vec3 feet, int32_t inside)
{
    Space space = space_of(ground);
    Box way = body_box(&(Body){.position = feet});
    Vec3 down = {0, clamp_int((int64_t)ground->map->y_limit - feet.y, -MAX_COORDINATE, 0), 0};
    Hull hull = {vec_sub(way.max, way.min), .inside = inside};
    way.min.y = slide(&space, hull, feet, down).position.y;
    const HazardDef *hazard = NULL;
    SpaceQuery query = space_query(&space, way, inside);
    for (const Collider *found; (found = space_next(&query));) {
        const EntityDef *def = owner_of(ground, found);
        if (found->kind == COLLIDER_SPRING)
            return NULL;
        if (as_hazard(def) && as_hazard(def)->type != HAZARD_TEMP_FIRE && !def->exists.count)
            hazard = as_hazard(def);
    }
    return hazard;
}

static void check_player(const Ground *ground, Origin origin, Vec3 feet, int32_t inside)
{
    Box box = body_box(&(Body){.position = feet});
    const Collider *solid = touches(ground, box, inside, false);
    if (solid) {
        const EntityDef *owner = owner_of(ground, solid);
        report_finding(origin, FINDING_BAD_ARRIVAL, "a player here would be inside a %s",
                       owner && owner->type == &GATE_READER ? "gate" : "solid");
        return;
    }
    const HazardDef *hazard =
        check_ground(ground, origin, box, inside) ? hazard_below(ground, feet, inside) : NULL;
    if (hazard)
        report_finding(origin, FINDING_BAD_ARRIVAL, "a player here would land in a hazard (%s)",
                       HAZARD_NAMES[hazard->type]);
}

bool footing_is_sound(const Ground *ground, Vec3 feet)
{
    Box underfoot = box_standing(vec_sub(feet, (Vec3){0, 1, 0}), (Vec3){2, 1, 2});
    return !touches(ground, body_box(&(Body){.position = feet}), INSIDE_OUTDOORS, true) &&
           touches(ground, underfoot, INSIDE_OUTDOORS, false);
}

void footing_check_arrival(const Loader *loader, Origin origin, const MapDef *map, Vec3 feet,
                           int32_t inside)
{
    if (!loader->solids_incomplete)
        check_player(&(Ground){map, loader->everything}, origin, feet, inside);
}

bool footing_check_player(const Ground *ground, Node place, Vec3 feet, int32_t inside)
{
    Origin origin = node_origin(place);
    size_t warnings = origin.diagnostics->warnings;
    check_player(ground, origin, feet, inside);
    return origin.diagnostics->warnings == warnings;
}

void footing_check_later(Loader *loader, Node place, const MapDef *map, Vec3 feet, int32_t inside)
{
    const char *name = json_scalar(place.value);
    name = name && places_has_one(loader, map, name) ? arena_text(&loader->scratch, name) : NULL;
    ARRAY_PUSH(loader->arrivals,
               (Arrival){loader_keep_origin(loader, place), map, feet, inside, name});
}

/* The fault is reported where the point is used, but is mended where it is marked. */
static void check_marked(Loader *loader, const Arrival *arrival)
{
    Diagnostics *found = arrival->origin.diagnostics;
    size_t next = found->list.count;
    footing_check_arrival(loader, arrival->origin, arrival->map, arrival->feet, arrival->inside);
    if (!arrival->name || found->list.count == next)
        return;
    const char *cause = found->list.items[next].cause;
    const char *finding = strrchr(cause, '['); /* its name stays at the end */
    found->list.items[next].cause =
        arena_format(&found->arena, "%.*s; move \"%s\" on the map \"%s\" %s",
                     (int)(finding - cause) - 1, cause, arrival->name, arrival->map->id, finding);
}

void footing_check_arrivals(Loader *loader)
{
    ARRAY_EACH (const Arrival, arrival, loader->arrivals)
        check_marked(loader, arrival);
    ARRAY_FREE(loader->arrivals);
}

void footing_check_item(const Ground *ground, Node place, const EntityDef *item, bool fixed)
{
    Vec3 middle = vec_add(item->position, (Vec3){0, item->size.y / 2, 0});
    if (touches(ground, (Box){middle, middle}, item->inside, false))
        report_finding(node_origin(place), FINDING_BURIED, "this item is inside a solid");
    else if (!fixed)
        check_ground(ground, node_origin(place), box_standing(item->position, item->size),
                     item->inside);
}

/* Whether one fixed solid surrounds the box up to `height`. What is set into a wall's face, as a
 * sign or a switch may be, is not buried. */
static bool is_buried(const Ground *ground, Box box, int32_t height, int32_t inside)
{
    Space space = space_of(ground);
    SpaceQuery query = space_query(&space, box, inside);
    for (const Collider *found; (found = space_next(&query));) {
        Box solid = found->box;
        if (found->kind == COLLIDER_SOLID && !found->entity && solid.min.x < box.min.x &&
            solid.min.z < box.min.z && solid.max.x > box.max.x && solid.max.z > box.max.z &&
            solid.min.y <= box.min.y && solid.max.y >= height)
            return true;
    }
    return false;
}

/* Whether anything solid but the entity itself is below it. */
static bool has_support(const Ground *ground, const EntityDef *def)
{
    Box below = def->box;
    below.min.y = ground->map->y_limit - 1;
    Space space = space_of(ground);
    SpaceQuery query = space_query(&space, below, def->inside);
    for (const Collider *found; (found = space_next(&query));)
        if (found->kind == COLLIDER_SOLID && owner_of(ground, found) != def)
            return true;
    return false;
}

void footing_check_entity(const Ground *ground, Node node, const EntityDef *def)
{
    bool has_body = as_npc(def) || as_object(def) || def->type == &CRATE_READER;
    bool stands = has_body || as_plate(def) || as_switch(def);
    if (!stands && !as_spring(def) && !as_exit(def) && !as_door(def) && !as_trigger(def))
        return;
    Box box = def->box;
    int32_t height = has_body ? (box.min.y + box.max.y) / 2 + 1 : box.max.y;
    Origin origin = node_origin(node_get(node, "position"));
    if (is_buried(ground, box, height, def->inside))
        report_finding(origin, FINDING_BURIED, "this %s is inside a solid", def->type->name);
    else if (stands && !has_support(ground, def))
        report_finding(origin, FINDING_OVER_NOTHING, "there is no ground below this %s",
                       def->type->name);
}
