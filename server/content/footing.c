/* Checks that what a file puts somewhere has room there and ground below. */
#include "protocol/motion/body.h"
#include "server/content/loader.h"

typedef struct Arrival {
    Origin origin;
    const MapDef *map;
    Vec3 feet;
    int32_t inside;
    const char *name; /* of the object that marks it, or NULL */
} Arrival;

static bool touches(const Ground *ground, Box box, int32_t inside, bool springs_count)
{
    Space space = {.terrain = &ground->map->terrain, .exists = ground->exists};
    SpaceQuery query = space_query(&space, box, inside);
    for (const Collider *found; (found = space_next(&query));)
        if (found->kind == COLLIDER_SOLID || (springs_count && found->kind == COLLIDER_SPRING))
            return true;
    return false;
}

static void check_ground(const Ground *ground, Origin origin, Box box, int32_t inside)
{
    const MapDef *map = ground->map;
    Box below = box;
    below.min.y = map->y_limit - 1;
    if (box.min.y < map->y_limit)
        report_warning(origin, "this is below the y_limit of map \"%s\"", map->id);
    else if (!touches(ground, below, inside, true))
        report_warning(origin, "there is no ground below this");
}

static void check_player(const Ground *ground, Origin origin, Vec3 feet, int32_t inside)
{
    Box box = body_box(&(Body){.position = feet});
    if (touches(ground, box, inside, false))
        report_warning(origin, "a player here would be inside a solid");
    else
        check_ground(ground, origin, box, inside);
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
    if (arrival->name && found->list.count > next)
        found->list.items[next].cause =
            arena_format(&found->arena, "%s; move \"%s\" on the map \"%s\"",
                         found->list.items[next].cause, arrival->name, arrival->map->id);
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
        report_warning(node_origin(place), "this item is inside a solid");
    else if (!fixed)
        check_ground(ground, node_origin(place), box_standing(item->position, item->size),
                     item->inside);
}
