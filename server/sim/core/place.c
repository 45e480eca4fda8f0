#include "server/sim/core/place.h"

#include "protocol/motion/angle.h"
#include "protocol/motion/slide.h"
#include "server/content/entities/door.h"
#include "server/sim/core/map.h"
#include "server/sim/core/query.h"

enum { SEARCH_RINGS = 16, SEARCH_DIRECTIONS = 8 }; /* the rings are a unit apart */

/* What a player who is let go somewhere comes to, from the best to the worst. */
typedef enum Fate { FATE_STANDS, FATE_SPRUNG, FATE_LOST } Fate;

static const Vec3 BODY_SIZE = {2 * BODY_RADIUS, BODY_HEIGHT, 2 * BODY_RADIUS};

const AppearPoint *open_appear_point(const Map *map, int32_t number)
{
    ARRAY_EACH (const AppearPoint, point, map->def->tables.appear_points)
        if (point->number == number && query_holds(&point->gate, map, NULL))
            return point;
    return NULL;
}

AppearPoint place_start_point(Session *session)
{
    const World *world = session->world;
    const AppearPoint *point =
        world->start_is_given ? NULL : open_appear_point(map_for(session, world->start_map), 0);
    return point ? *point : (AppearPoint){.position = world->start_position};
}

Vec3 place_entry_point(Session *session, const MapDef *map)
{
    const AppearPoint *point = open_appear_point(map_for(session, map), 0);
    return point ? point->position : map->start;
}

/* Without a door into it there is none out of it. */
static bool has_inside(const MapDef *map, int32_t inside)
{
    if (inside == INSIDE_OUTDOORS)
        return true;
    ARRAY_EACH (const EntityDef, def, map->entities)
        if (as_door(def) && as_door(def)->to_inside == inside)
            return true;
    return false;
}

static bool is_deadly(const Map *map, const Collider *collider)
{
    const Entity *entity = map_entity(map, collider->entity);
    return entity && entity->behaviour->is_deadly && entity->behaviour->is_deadly(entity);
}

static Fate fate_at(const Map *map, Vec3 feet, int32_t inside)
{
    if (feet.y < map->def->y_limit)
        return FATE_LOST;
    Vec3 down = {0, clamp_int((int64_t)map->def->y_limit - 1 - feet.y, -MAX_COORDINATE, 0), 0};
    Slide fall = slide(&map->space, (Hull){BODY_SIZE, .inside = inside}, feet, down);
    Box way = box_standing(feet, BODY_SIZE);
    way.min.y = fall.position.y;

    /* Whatever lies highest is met first. */
    Fate fate = fall.hit_floor ? FATE_STANDS : FATE_LOST;
    int32_t highest = INT32_MIN;
    SpaceQuery query = space_query(&map->space, way, inside);
    for (const Collider *found; (found = space_next(&query));) {
        if (found->kind == COLLIDER_SOLID && found->box.max.y > feet.y + STEP_HEIGHT)
            return FATE_LOST; /* anything lower is waded through */
        if (found->box.max.y > highest &&
            (found->kind == COLLIDER_SPRING || is_deadly(map, found))) {
            highest = found->box.max.y;
            fate = found->kind == COLLIDER_SPRING ? FATE_SPRUNG : FATE_LOST;
        }
    }
    return fate;
}

bool place_is_bearable(Session *session, Place place)
{
    return has_inside(place.map, place.inside) &&
           fate_at(map_for(session, place.map), place.feet, place.inside) != FATE_LOST;
}

/* Looks no further than the player could slide, so that nobody is put beyond a wall or a gate. */
static bool find_around(Session *session, Place centre, int rings, Place *found)
{
    if (!has_inside(centre.map, centre.inside))
        return false;
    const Map *map = map_for(session, centre.map);
    Hull hull = {BODY_SIZE, STEP_HEIGHT, centre.inside};
    *found = centre;
    for (int ring = 0; ring <= rings; ring++) {
        for (int turn = 0; turn < (ring ? SEARCH_DIRECTIONS : 1); turn++) {
            Vec3 way = facing_vector(turn * FACINGS / SEARCH_DIRECTIONS, ring * UNIT);
            found->feet = slide(&map->space, hull, centre.feet, way).position;
            if (fate_at(map, found->feet, centre.inside) == FATE_STANDS)
                return true;
        }
    }
    return false;
}

static bool find_safe(Session *session, Place lost, const PlayerRecord *player, Place *found)
{
    const MapDef *map = lost.map;
    Place entrance = {map, player->entrance, INSIDE_OUTDOORS};
    if (find_around(session, (Place){map, player->respawn, lost.inside}, 0, found) ||
        find_around(session, entrance, 0, found) ||
        find_around(session, lost, SEARCH_RINGS, found) ||
        find_around(session, entrance, SEARCH_RINGS, found) ||
        find_around(session, (Place){map, place_entry_point(session, map), INSIDE_OUTDOORS}, 0,
                    found))
        return true;
    Place start = {session->world->start_map, place_start_point(session).position, INSIDE_OUTDOORS};
    return find_around(session, start, SEARCH_RINGS, found);
}

bool place_rescue(Session *session, const PlayerRecord *player, Place *place)
{
    Place lost = *place, found;
    if (!find_safe(session, lost, player, &found))
        return false;
    outbox_warn(&session->outbox,
                "%s had no safe place at %.1f %.1f %.1f on the map \"%s\"; "
                "they are put at %.1f %.1f %.1f on \"%s\"",
                text_quote(player->name).text, (double)lost.feet.x / UNIT,
                (double)lost.feet.y / UNIT, (double)lost.feet.z / UNIT, lost.map->id,
                (double)found.feet.x / UNIT, (double)found.feet.y / UNIT,
                (double)found.feet.z / UNIT, found.map->id);
    *place = found;
    return true;
}
