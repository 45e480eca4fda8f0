#include "server/prove/reason/ground/chart.h"

#include "server/content/entities/hazard.h"
#include "server/content/entities/speaker.h"
#include "server/content/entities/spring.h"
#include "server/prove/reason/ground/reach.h"

/* A map that takes more steps than these is given up on, which keeps the time linear. */
enum { STEPS_FOR_A_MAP = 2000000, STEPS_FOR_A_PIECE = 3000 };

static Prowess prowess_on(const World *world, const MapDef *map)
{
    Gait gait = world->player.gait;
    Prowess prowess = {.jump = gait.no_jump ? 0 : gait.jump_speed ? gait.jump_speed : JUMP_SPEED};
    int32_t fastest = 0, platforms = 0;
    for (size_t i = 0; i < map->terrain.moving_count; i++) {
        const Collider *moving = &map->terrain.moving[i];
        Legs route = moving->route;
        platforms += route.count > 0;
        for (size_t leg = 0; leg < route.count; leg++) {
            Vec3 way = vec_sub(route.items[leg].to, route.items[(leg ? leg : route.count) - 1].to);
            fastest = greater(fastest, (abs(way.x) + abs(way.z)) / route.items[leg].frames + 2);
        }
        Vec3 size = route.count ? (Vec3){0} : vec_sub(moving->box.max, moving->box.min);
        prowess.lift = lesser(prowess.lift + size.y, MAX_COORDINATE);
        prowess.spread = lesser(prowess.spread + greater(size.x, size.z), MAX_COORDINATE / 4);
    }
    /* One platform may carry a player in the air while another pushes. Doors walk at WALK_SPEED. */
    int64_t carried = (int64_t)fastest * lesser(platforms, 2);
    prowess.speed =
        clamp_int(greater(gait.walk_speed, WALK_SPEED) + 2 + carried, 1, MAX_COORDINATE);
    return prowess;
}

static int32_t sheet_of(const Chart *chart, int32_t inside)
{
    for (size_t i = 0; i < chart->sheets.count; i++)
        if (chart->sheets.items[i].inside == inside)
            return (int32_t)i;
    return -1;
}

static void add_sheet(Chart *chart, int32_t inside)
{
    if (chart->budget >= 0 && sheet_of(chart, inside) < 0)
        ARRAY_PUSH(chart->sheets, sheet_build(chart->map, inside, &chart->budget));
}

/* Whether the rules might move a player who is put there to some safer place. */
static bool is_unsafe(const Chart *chart, Box way, int32_t inside)
{
    Space space = {.terrain = &chart->map->terrain, .exists = chart->everything};
    SpaceQuery query = space_query(&space, way, inside);
    for (const Collider *found; (found = space_next(&query));)
        if (found->kind != COLLIDER_SENSOR ||
            as_hazard(&chart->map->entities.items[found->entity - FIRST_PLACED_ID]))
            return true;
    return false;
}

int32_t chart_node_at(const Chart *chart, Vec3 feet, int32_t inside)
{
    int32_t which = chart->budget < 0 ? -1 : sheet_of(chart, inside);
    int32_t index = which < 0 ? -1 : sheet_layer_at(&chart->sheets.items[which], feet);
    if (index < 0)
        return NODE_EVERYWHERE;
    const Layer *layer = &chart->sheets.items[which].layers.items[index];
    Box way = body_box(&(Body){.position = feet});
    way.min.y = layer->floor;
    if (!layer->has_floor || layer->floor < chart->map->y_limit ||
        feet.y > layer->floor + flight_apex(chart->prowess.jump) || is_unsafe(chart, way, inside))
        return NODE_EVERYWHERE;
    return chart->first_nodes.items[which] + index;
}

/* A new node for using an entity, which those who reach `from` can while it is there. */
static int32_t add_use(Chart *chart, int32_t from, size_t entity, WayKind kind)
{
    int32_t used = links_add_nodes(&chart->links, 1);
    ARRAY_PUSH(chart->links.ways, (Way){from, used, kind, (int32_t)entity});
    return used;
}

/* A flight that waits until every sheet has its targets. */
typedef struct Departure {
    int32_t sheet, node;
    Flight flight;
} Departure;

typedef struct Linking {
    Chart *chart;
    Air *airs; /* by sheet */
    int32_t sheet;
    ARRAY(Departure) departures;
} Linking;

static int32_t add_use_at(Linking *linking, Box feet, size_t entity, WayKind kind)
{
    int32_t touched = links_add_nodes(&linking->chart->links, 1);
    air_add_target(&linking->airs[linking->sheet], feet, touched);
    return add_use(linking->chart, touched, entity, kind);
}

static void depart(Linking *linking, int32_t sheet, int32_t node, Flight flight)
{
    ARRAY_PUSH(linking->departures, (Departure){sheet, node, flight});
}

/* Whoever is put inside a solid can walk through it, to who knows where. */
static void put_at(Linking *linking, int32_t sheet, int32_t node, Vec3 feet)
{
    Chart *chart = linking->chart;
    Space space = {.terrain = &chart->map->terrain, .exists = chart->everything};
    SpaceQuery query =
        space_query(&space, body_box(&(Body){.position = feet}), chart->sheets.items[sheet].inside);
    for (const Collider *found; (found = space_next(&query));)
        if (found->kind == COLLIDER_SOLID)
            links_join(&chart->links, node, NODE_EVERYWHERE);
    depart(linking, sheet, node, (Flight){FLIGHT_FROM_AIR, .from = {feet, feet}});
}

/* The highest that a guided walk within `way` may get, by its stairs, crates and platforms. */
static int32_t climb_within(Chart *chart, Box way, int32_t inside)
{
    const Terrain *terrain = &chart->map->terrain;
    int32_t top = way.max.y;
    for (size_t i = 0; i < terrain->moving_count; i++)
        for (size_t leg = 0; leg < terrain->moving[i].route.count; leg++, chart->budget--) {
            Box swept = reach_swept(&terrain->moving[i], leg);
            if (box_meets(box_touched_from(swept, 0), way))
                top = greater(top, swept.max.y);
        }
    Space space = {.terrain = terrain, .exists = chart->everything};
    Box step = box_grown(way, BODY_RADIUS, 0);
    do {
        step.min.y = top;
        step.max.y = top + chart->prowess.lift + STEP_HEIGHT;
        SpaceQuery query = space_query(&space, box_grown(step, 0, 1), inside);
        for (const Collider *found; (found = space_next(&query)); chart->budget--)
            if (found->kind == COLLIDER_SOLID && found->box.max.y <= step.max.y)
                top = greater(top, found->box.max.y);
    } while (top > step.min.y && chart->budget >= 0);
    return top + chart->prowess.lift;
}

/* All that the feet may pass through on a guided walk, which heeds no height of its target. */
static Box guided_way(Linking *linking, int32_t sheet, Box from, Vec3 to)
{
    Chart *chart = linking->chart;
    from.max.y += flight_apex(chart->prowess.jump);
    Box way = box_around(from, (Box){to, to});
    way.min.y = lesser(way.min.y, chart->map->y_limit);
    way.max.y = climb_within(chart, way, chart->sheets.items[sheet].inside);
    return way;
}

/* A guided walk ends at the point itself, or at any height above or below it. */
static void walk_to(Linking *linking, int32_t sheet, int32_t node, Box from, Vec3 to)
{
    Box way = guided_way(linking, sheet, from, to);
    Box column = {{to.x, way.min.y, to.z}, {to.x, way.max.y, to.z}};
    put_at(linking, sheet, node, to);
    depart(linking, sheet, node, (Flight){FLIGHT_FROM_AIR, .from = column});
    depart(linking, sheet, node, (Flight){FLIGHT_GUIDED, .from = way});
}

static int32_t sheet_beyond(const Linking *linking, const DoorDef *door)
{
    return linking->sheet == 0 ? sheet_of(linking->chart, door->to_inside) : 0;
}

static void link_jump_to(Linking *linking, int32_t used, const SpringDef *def)
{
    const Spring *spring = &def->launch;
    Box way = box_around((Box){spring->position, spring->position},
                         (Box){spring->target, spring->target});
    way.max.y = greater(way.max.y + UNIT + greater(spring->arc, 0) / 2, spring->arc);
    way.min.y = spring->arc > 0 ? way.min.y : lesser(way.min.y, spring->arc);
    int32_t sheets[] = {linking->sheet, linking->sheet};
    if (def->door)
        sheets[1] = sheet_beyond(
            linking, as_door(&linking->chart->map->entities.items[def->door - FIRST_PLACED_ID]));
    for (size_t i = 0; i < (def->door ? 2 : 1); i++) {
        put_at(linking, sheets[i], used, spring->target);
        depart(linking, sheets[i], used, (Flight){FLIGHT_GUIDED, .from = way});
    }
}

static void link_spring(Linking *linking, size_t index, const EntityDef *def)
{
    const Spring *spring = &as_spring(def)->launch;
    if (spring->trigger == SPRING_NEVER)
        return;
    int32_t used = add_use_at(linking, reach_of(def), index, WAY_IF_PRESENT);
    int32_t jump = linking->chart->world->player.gait.jump_speed;
    int32_t rise = spring->speed > 0 ? spring->speed : jump ? jump : JUMP_SPEED;
    if (spring->jump_to)
        link_jump_to(linking, used, as_spring(def));
    else
        depart(linking, linking->sheet, used, (Flight){FLIGHT_FROM_AIR, reach_of(def), rise});
}

/* Where the rules put a player back after a fall, which then counts as a way there. */
static void link_respawn(Linking *linking, size_t index, Vec3 point)
{
    Chart *chart = linking->chart;
    int32_t used = add_use(chart, NODE_FIRST_ENTITY + (int32_t)index, index, WAY_IF_PRESENT);
    put_at(linking, linking->sheet, used, point);
}

static void link_entity(Linking *linking, size_t index, const EntityDef *def)
{
    const DoorDef *door = as_door(def);
    if (door)
        walk_to(linking, sheet_beyond(linking, door),
                add_use_at(linking, reach_of(def), index, WAY_IF_PASSED), reach_of(def),
                linking->sheet == 0 ? door->enter_to : door->leave_to);
    else if (as_exit(def) && as_exit(def)->walks_in)
        depart(linking, linking->sheet, add_use_at(linking, reach_of(def), index, WAY_IF_PASSED),
               (Flight){FLIGHT_GUIDED, .from = guided_way(linking, linking->sheet, reach_of(def),
                                                          as_exit(def)->walk_in)});
    else if (as_spring(def))
        link_spring(linking, index, def);
    else if (as_zone(def) && as_zone(def)->has_point)
        link_respawn(linking, index, as_zone(def)->point);
    else if (as_npc(def) && as_npc(def)->has_save_point)
        link_respawn(linking, index, as_npc(def)->save_point);
}

/* The top of a gate or an object, or of a platform or crate wherever it goes. */
static void link_perch(Linking *linking, const Collider *solid)
{
    size_t index = (size_t)(solid->entity - FIRST_PLACED_ID);
    int32_t touched = links_add_nodes(&linking->chart->links, 1);
    int32_t used = add_use(linking->chart, touched, index, WAY_IF_PRESENT);
    for (size_t leg = 0; leg == 0 || leg < solid->route.count; leg++) {
        Box swept = reach_swept(solid, leg);
        Box top = box_touched_from(swept, 0);
        top.min.y = swept.min.y + (solid->box.max.y - solid->box.min.y);
        top.max.y = swept.max.y;
        Box onto = top; /* a platform scoops up what is a step below */
        onto.min.y -= solid->route.count ? STEP_HEIGHT : 0;
        air_add_target(&linking->airs[linking->sheet], onto, touched);
        depart(linking, linking->sheet, used, flight_from_footing(linking->chart->prowess, top));
    }
}

static void link_sheet(Linking *linking)
{
    Chart *chart = linking->chart;
    const MapDef *map = chart->map;
    int32_t inside = chart->sheets.items[linking->sheet].inside;
    reach_add_targets(chart, &linking->airs[linking->sheet]);
    for (size_t i = 0; i < map->entities.count && chart->budget >= 0; i++)
        if (insides_meet(map->entities.items[i].inside, inside))
            link_entity(linking, i, &map->entities.items[i]);
    for (size_t i = 0; i < map->terrain.count && chart->budget >= 0; i++) {
        const Collider *solid = &map->terrain.colliders[i];
        if (solid->kind == COLLIDER_SOLID && solid->entity && insides_meet(solid->inside, inside))
            link_perch(linking, solid);
    }
    for (size_t i = 0; i < map->terrain.moving_count; i++)
        if (insides_meet(map->terrain.moving[i].inside, inside))
            link_perch(linking, &map->terrain.moving[i]);
}

static void link_sheets(Chart *chart)
{
    size_t count = chart->sheets.count;
    Linking linking = {chart, .airs = NEW_ARRAY(Air, count)};
    for (size_t i = 0; i < count; i++) {
        linking.airs[i] = air_open(&chart->sheets.items[i], &chart->links, &chart->budget,
                                   chart->prowess, chart->map);
        ARRAY_PUSH(chart->first_nodes, linking.airs[i].first_node);
    }
    for (; linking.sheet < (int32_t)count; linking.sheet++)
        link_sheet(&linking);
    ARRAY_EACH (const Departure, departure, linking.departures)
        air_fly(&linking.airs[departure->sheet], departure->flight, departure->node);
    for (size_t i = 0; i < count; i++) {
        air_fly_from_floors(&linking.airs[i]);
        air_free(&linking.airs[i]);
    }
    free(linking.airs);
    ARRAY_FREE(linking.departures);
}

Chart chart_map(const World *world, const MapDef *map)
{
    size_t ids = FIRST_PLACED_ID + map->entities.count;
    Chart chart = {world, map, prowess_on(world, map), .everything = NEW_ARRAY(bool, ids),
                   .budget =
                       STEPS_FOR_A_MAP + STEPS_FOR_A_PIECE * (int64_t)(map->terrain.count + ids)};
    for (size_t i = 0; i < ids; i++)
        chart.everything[i] = true;
    links_add_nodes(&chart.links, NODE_FIRST_ENTITY + map->entities.count);
    add_sheet(&chart, INSIDE_OUTDOORS);
    ARRAY_EACH (const EntityDef, def, map->entities)
        if (as_door(def))
            add_sheet(&chart, as_door(def)->to_inside);
    reach_link_rovers(&chart);
    if (chart.budget >= 0)
        link_sheets(&chart);
    return chart;
}

void chart_free(Chart *chart)
{
    ARRAY_EACH (Sheet, sheet, chart->sheets)
        sheet_free(sheet);
    ARRAY_FREE(chart->sheets);
    ARRAY_FREE(chart->first_nodes);
    links_free(&chart->links);
    free(chart->everything);
}
