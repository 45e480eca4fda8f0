/* Where players may get to: the regions of each map, and the ways between them. */
#include "server/prove/reason/model.h"

static const Regions *regions_of(const Model *model, const MapDef *map)
{
    return model->regions[map - model->world->maps.items];
}

static Claim region_claim(const Model *model, const MapDef *map, int32_t region)
{
    return model_map(model, map)->first_region + region;
}

Claim place_at(const Model *model, const MapDef *map, Vec3 feet, int32_t inside)
{
    return region_claim(model, map, regions_at(regions_of(model, map), feet, inside));
}

Claim place_by(const Model *model, const MapDef *map, size_t entity)
{
    return region_claim(model, map, regions_of_entity(regions_of(model, map), entity));
}

static void declare_map(Model *model, const MapDef *map)
{
    Graph *graph = &model->graph;
    MapClaims *claims = model_map(model, map);
    claims->visited =
        claim_about(model, NEVER, (Topic){ABOUT_MAP, .map = map, .written = map->written});
    claims->left = graph_any(graph);
    claims->warped_to = graph_any(graph);
    claims->first_region = (Claim)graph->claims.count;
    for (int32_t left = regions_count(regions_of(model, map)); left > 0; left--)
        graph_imply(graph, graph_any(graph), claims->visited);
    claims->entities = ARENA_ARRAY(&model->arena, EntityClaims, map->entities.count);
    for (size_t i = 0; i < map->entities.count; i++)
        claims->entities[i].killed = graph_any(graph);
}

void places_declare(Model *model)
{
    model->maps = ARENA_ARRAY(&model->arena, MapClaims, model->world->maps.count);
    model->roaming_warp = graph_any(&model->graph);
    model->roaming_jump = graph_any(&model->graph);
    model->rescued = graph_any(&model->graph);
    ARRAY_EACH (const MapDef, map, model->world->maps) {
        model->has_twins |= loose_table_get(&model->map_ids, map->id) != NULL;
        loose_table_put(&model->map_ids, map->id, (void *)map);
        declare_map(model, map);
    }
}

static Claim condition_of(Model *model, const MapDef *map, const Way *way)
{
    if (way->kind == WAY_OPEN)
        return ALWAYS;
    const EntityClaims *entity = &model_map(model, map)->entities[way->entity];
    return way->kind == WAY_IF_ABSENT ? entity->absent
           : way->kind == WAY_IF_PRESENT
               ? entity->present
               : graph_both(&model->graph, entity->present, entity->unlocked);
}

/* The rules put a player at the world's start if nowhere on their map is safe, not even its entry
 * point. A crate or platform may spoil one that is, but a safe entrance comes before that. */
static Claim may_be_stranded(const Model *model, const MapDef *map)
{
    Claim unsafe = region_claim(model, map, regions_everywhere(regions_of(model, map)));
    bool has_unsafe_entry = place_at(model, map, map->start, INSIDE_OUTDOORS) == unsafe;
    ARRAY_EACH (const AppearPoint, point, map->tables.appear_points)
        has_unsafe_entry |=
            point->number == 0 && place_at(model, map, point->position, INSIDE_OUTDOORS) == unsafe;
    return has_unsafe_entry            ? model_map(model, map)->visited
           : map->terrain.moving_count ? unsafe
                                       : NEVER;
}

void places_join(Model *model, const MapDef *map)
{
    Graph *graph = &model->graph;
    const Regions *regions = regions_of(model, map);
    for (int32_t region = 0; region < regions_count(regions); region++) {
        Ways ways = regions_ways_from(regions, region);
        ARRAY_EACH (const Way, way, ways) {
            Claim condition = condition_of(model, map, way);
            graph_imply(graph, graph_both(graph, region_claim(model, map, region), condition),
                        region_claim(model, map, way->to));
        }
    }
    const MapClaims *claims = model_map(model, map);
    graph_imply(graph, claims->warped_to, place_at(model, map, map->start, INSIDE_OUTDOORS));
    ARRAY_EACH (const AppearPoint, point, map->tables.appear_points)
        graph_imply(graph, claims->warped_to,
                    place_at(model, map, point->position, INSIDE_OUTDOORS));
    if (map->tables.appear_points.count)
        graph_imply(graph, graph_both(graph, model->roaming_jump, claims->visited),
                    claims->warped_to);
    if (model->is_under_way)
        graph_imply(graph, may_be_stranded(model, map), model->rescued);
}

void places_enter(Model *model, Claim from, const ExitDef *exit)
{
    int32_t found[2];
    regions_after_exit(regions_of(model, exit->map), exit, found);
    for (size_t i = 0; i < COUNT_OF(found); i++)
        graph_imply(&model->graph, from, region_claim(model, exit->map, found[i]));
}

void places_start(Model *model, Claim from)
{
    const World *world = model->world;
    const MapDef *map = world->start_map;
    graph_imply(&model->graph, from, place_at(model, map, world->start_position, INSIDE_OUTDOORS));
    ARRAY_EACH (const AppearPoint, point, map->tables.appear_points)
        if (!world->start_is_given && point->number == 0)
            graph_imply(&model->graph, from,
                        place_at(model, map, point->position, INSIDE_OUTDOORS));
}
