#include "server/prove/reason/ground/flight.h"

enum {
    NOWHERE = INT32_MIN,
    SPARE_FRAMES = 5, /* for the last stride, and the grace in which a late jump still works */
    THROW_RANGE = 8 * UNIT,
    THROW_HEIGHT = STEP_HEIGHT,
};

typedef struct Target {
    Box feet;
    int32_t node;
    bool needs_footing;
    int32_t older; /* as Air.targets */
} Target;

typedef struct Visit {
    int32_t layer, height;
    int32_t before; /* the layer's height until then */
    int32_t gate;   /* the id of the one that barred it */
} Visit;

/* A flight as far as its first gate, or beyond that. */
typedef struct Stage {
    const Flight *flight;
    int32_t node;
    bool heeds_gates;
} Stage;

Air air_open(const Sheet *sheet, Links *links, int64_t *budget, Prowess prowess, const MapDef *map)
{
    size_t count = sheet->layers.count;
    Air air = {sheet, links, .prowess = prowess, .y_limit = map->y_limit};
    air.entity_end = NODE_FIRST_ENTITY + (int32_t)map->entities.count;
    air.budget = budget;
    air.first_node = links_add_nodes(links, count);
    air.heights = NEW_ARRAY(int32_t, count);
    air.targets = NEW_ARRAY(int32_t, count);
    for (size_t i = 0; i < count; i++)
        air.heights[i] = NOWHERE;
    return air;
}

void air_free(Air *air)
{
    free(air->heights);
    free(air->targets);
    ARRAY_FREE(air->all_targets);
    ARRAY_FREE(air->visits);
    ARRAY_FREE(air->barred);
    ARRAY_FREE(air->cells);
}

static void add_target(Air *air, int32_t layer, Target target)
{
    *air->budget -= 8;
    target.older = air->targets[layer];
    ARRAY_PUSH(air->all_targets, target);
    air->targets[layer] = (int32_t)air->all_targets.count;
}

static bool layer_meets(const Layer *layer, Box box)
{
    return layer->floor <= box.max.y && box.min.y <= layer->ceiling;
}

void air_add_target(Air *air, Box feet, int32_t node)
{
    if (*air->budget < 0)
        return;
    sheet_cells_in(air->sheet, feet, &air->cells);
    *air->budget -= (int64_t)air->cells.count;
    ARRAY_EACH (const int32_t, index, air->cells) {
        const Cell *cell = &air->sheet->cells.items[*index];
        for (int32_t i = cell->layers.first; i < cell->layers.end; i++)
            if (layer_meets(&air->sheet->layers.items[i], feet))
                add_target(air, i, (Target){box_common(feet, cell->box), .node = node});
    }
}

int32_t flight_apex(int32_t rise)
{
    return clamp_int((int64_t)rise * rise / (2 * (int64_t)GRAVITY), 0, MAX_COORDINATE);
}

Flight flight_from_footing(Prowess prowess, Box feet)
{
    Flight flight = {FLIGHT_FROM_FOOTING, box_grown(feet, prowess.spread, 0), prowess.jump};
    flight.from.max.y += prowess.lift;
    return flight;
}

/* The fewest frames in which the flight could have got to a box. */
static int64_t frames_to(const Air *air, const Flight *flight, Box box)
{
    return greater(box_distance(flight->from, box) / air->prowess.speed - SPARE_FRAMES, 0);
}

/* The most height that it can have at any time from `frames` on. */
static int32_t height_after(const Flight *flight, int64_t frames)
{
    enum { TO_FASTEST_FALL = FASTEST_FALL / GRAVITY };
    int64_t falling = frames - (flight->rise + GRAVITY - 1) / GRAVITY;
    int64_t speeding = clamp_int(falling, 0, TO_FASTEST_FALL);
    int64_t fallen = GRAVITY * speeding * speeding / 2;
    if (falling > TO_FASTEST_FALL)
        fallen += (falling - TO_FASTEST_FALL) * FASTEST_FALL;
    return clamp_int((int64_t)flight->from.max.y + flight_apex(flight->rise) - fallen, NOWHERE,
                     INT32_MAX);
}

static int32_t height_at(const Air *air, const Flight *flight, Box box)
{
    if (flight->kind == FLIGHT_OF_A_THROW)
        return box_distance(flight->from, box) <= THROW_RANGE ? flight->from.max.y : NOWHERE;
    int64_t frames = frames_to(air, flight, box);
    int32_t height = height_after(flight, frames);
    bool steps_up = flight->kind == FLIGHT_FROM_FOOTING && frames == 0;
    return steps_up ? greater(height, flight->from.max.y + STEP_HEIGHT) : height;
}

static int32_t ceiling_for(const Flight *flight, int32_t ceiling)
{
    return flight->kind == FLIGHT_OF_A_THROW ? ceiling : ceiling - BODY_HEADROOM;
}

/* What has been lower than it began is falling, or is a throw, and so never gets higher again. */
static int32_t height_under(const Flight *flight, int32_t height, int32_t ceiling)
{
    if (ceiling >= flight->from.min.y)
        return height;
    return flight->kind == FLIGHT_OF_A_THROW ? NOWHERE : lesser(height, ceiling);
}

/* Notes the gates in the way, and returns the height that is left for going round them. */
static int32_t pass_gates(Air *air, const Flight *flight, int32_t index, int32_t height)
{
    const Layer *layer = &air->sheet->layers.items[index];
    Stretch gates = air->sheet->cells.items[layer->cell].gates;
    *air->budget -= gates.end - gates.first;
    for (int32_t i = gates.first; i < gates.end && height >= layer->floor; i++) {
        const Collider *gate = air->sheet->gates.items[i];
        if (gate->box.max.y <= lesser(height, ceiling_for(flight, layer->ceiling)))
            continue;
        int32_t under = ceiling_for(flight, gate->box.min.y - LEAST_HEIGHT);
        int32_t left = under < layer->floor ? NOWHERE : height_under(flight, height, under);
        if (left < height)
            ARRAY_PUSH(air->barred, (Visit){index, height, .gate = gate->entity});
        height = left;
    }
    return height;
}

static void enter(Air *air, Stage stage, int32_t index, int32_t height)
{
    const Layer *layer = &air->sheet->layers.items[index];
    int32_t ceiling = ceiling_for(stage.flight, layer->ceiling);
    height = height_under(stage.flight, height, ceiling);
    if (height <= air->heights[index] || lesser(height, ceiling) < layer->floor)
        return;
    if (stage.heeds_gates)
        height = pass_gates(air, stage.flight, index, height);
    if (height <= air->heights[index] || height < layer->floor)
        return;
    ARRAY_PUSH(air->visits, (Visit){index, height, .before = air->heights[index]});
    air->heights[index] = height;
}

static void spread(Air *air, Stage stage, const Layer *layer, int32_t height)
{
    const Sheet *sheet = air->sheet;
    const Cell *cell = &sheet->cells.items[layer->cell];
    for (int32_t n = cell->neighbours.first; n < cell->neighbours.end; n++) {
        const Cell *next = &sheet->cells.items[sheet->neighbours.items[n]];
        Box border = box_common(box_grown(cell->box, 1, 0), next->box);
        int32_t left = lesser(height, height_at(air, stage.flight, border));
        *air->budget -= next->layers.end - next->layers.first;
        for (int32_t i = next->layers.first; i < next->layers.end; i++) {
            const Layer *other = &sheet->layers.items[i];
            int32_t top = ceiling_for(stage.flight, lesser(layer->ceiling, other->ceiling));
            if (greater(layer->floor, other->floor) <= lesser(top, left))
                enter(air, stage, i, left);
        }
    }
}

static bool hits(const Air *air, const Flight *flight, const Target *target, int32_t height)
{
    if (target->needs_footing)
        return flight->kind == FLIGHT_FROM_FOOTING && flight->from.max.y >= target->feet.min.y &&
               box_distance(flight->from, target->feet) <= 2 * air->prowess.speed;
    return lesser(height, height_at(air, flight, target->feet)) >= target->feet.min.y;
}

static void link_layer(Air *air, Stage stage, Visit visit)
{
    const Layer *layer = &air->sheet->layers.items[visit.layer];
    if (layer->has_floor)
        links_join(air->links, stage.node, air->first_node + visit.layer);
    if (layer->floor < air->y_limit)
        links_join(air->links, stage.node, NODE_LOST);
    for (int32_t at = air->targets[visit.layer]; at; --*air->budget) {
        const Target *target = &air->all_targets.items[at - 1];
        if (hits(air, stage.flight, target, visit.height))
            links_join(air->links, stage.node, target->node);
        at = target->older;
    }
}

/* Whether landing here and jumping again would do at least as well as flying on. */
static bool may_as_well_land(const Air *air, Stage stage, Visit visit)
{
    const Layer *layer = &air->sheet->layers.items[visit.layer];
    if (!layer->has_floor || stage.node == air->first_node + visit.layer)
        return false;
    int64_t frames = frames_to(air, stage.flight, air->sheet->cells.items[layer->cell].box);
    int32_t again = layer->floor + air->prowess.lift + flight_apex(air->prowess.jump);
    return stage.flight->rise - frames * GRAVITY <= air->prowess.jump &&
           lesser(visit.height, height_after(stage.flight, frames)) <= again;
}

static void add_throwers(Air *air, Stage stage, const Layer *layer, int32_t index)
{
    Box feet = box_common(air->sheet->cells.items[layer->cell].box,
                          box_grown(stage.flight->from, THROW_RANGE, 0));
    feet.min.y = greater(stage.flight->from.min.y, layer->floor) - THROW_HEIGHT;
    add_target(air, index, (Target){feet, stage.node, .needs_footing = true});
}

/* Goes on from the visits since `first`. */
static void follow(Air *air, Stage stage, size_t first)
{
    for (size_t i = first; i < air->visits.count && *air->budget >= 0; i++) {
        Visit visit = air->visits.items[i];
        const Layer *layer = &air->sheet->layers.items[visit.layer];
        if (visit.height < air->heights[visit.layer])
            continue;
        bool thrown = stage.flight->kind == FLIGHT_OF_A_THROW;
        if (thrown)
            add_throwers(air, stage, layer, visit.layer);
        else
            link_layer(air, stage, visit);
        if (thrown || !may_as_well_land(air, stage, visit))
            spread(air, stage, layer, visit.height);
    }
}

static void forget_visits(Air *air, size_t first)
{
    while (air->visits.count > first) {
        Visit visit = air->visits.items[--air->visits.count];
        air->heights[visit.layer] = visit.before;
    }
}

static int compare_gates(const void *a, const void *b)
{
    return ((const Visit *)a)->gate - ((const Visit *)b)->gate;
}

/* What lies beyond each gate hangs on a node of its own. A second gate is taken to be open. */
static void follow_through_gates(Air *air, Stage stage)
{
    const Visit *barred = air->barred.items;
    size_t count = air->barred.count, first = air->visits.count;
    if (count > 1)
        qsort(air->barred.items, count, sizeof(Visit), compare_gates);
    for (size_t i = 0; i < count;) {
        int32_t gate = barred[i].gate;
        Stage beyond = {stage.flight, links_add_nodes(air->links, 1), false};
        Way way = {stage.node, beyond.node, WAY_IF_ABSENT, gate - FIRST_PLACED_ID};
        if (stage.flight->kind == FLIGHT_OF_A_THROW)
            way = (Way){beyond.node, stage.node, way.kind, way.entity};
        ARRAY_PUSH(air->links->ways, way);
        for (; i < count && barred[i].gate == gate; i++)
            enter(air, beyond, barred[i].layer, barred[i].height);
        follow(air, beyond, first);
        forget_visits(air, first);
    }
    air->barred.count = 0;
}

static void finish(Air *air, Stage stage)
{
    stage.heeds_gates = true;
    follow(air, stage, 0);
    follow_through_gates(air, stage);
    forget_visits(air, 0);
}

static void brush(Air *air, Stage stage, int32_t layer)
{
    Box way = stage.flight->from;
    for (int32_t at = air->targets[layer]; at; --*air->budget) {
        const Target *target = &air->all_targets.items[at - 1];
        if (target->node < air->entity_end && !target->needs_footing &&
            box_overlaps(box_grown(way, 1, 1), target->feet))
            links_join(air->links, stage.node, target->node);
        at = target->older;
    }
}

void air_fly(Air *air, Flight flight, int32_t node)
{
    if (*air->budget < 0)
        return;
    Stage stage = {&flight, node, true};
    sheet_cells_in(air->sheet, flight.from, &air->cells);
    *air->budget -= (int64_t)air->cells.count;
    ARRAY_EACH (const int32_t, index, air->cells) {
        Stretch layers = air->sheet->cells.items[*index].layers;
        for (int32_t i = layers.first; i < layers.end; i++)
            if (flight.kind == FLIGHT_GUIDED)
                brush(air, stage, i);
            else if (layer_meets(&air->sheet->layers.items[i], flight.from))
                enter(air, stage, i, height_at(air, &flight, flight.from));
    }
    finish(air, stage);
}

void air_fly_from_floors(Air *air)
{
    for (int32_t i = 0; i < (int32_t)air->sheet->layers.count && *air->budget >= 0; i++) {
        const Layer *layer = &air->sheet->layers.items[i];
        if (!layer->has_floor) { /* so that the void is one region, and not thousands */
            links_join(air->links, air->first_node + i, NODE_LOST);
            links_join(air->links, NODE_LOST, air->first_node + i);
            continue;
        }
        Box feet = air->sheet->cells.items[layer->cell].box;
        feet.min.y = feet.max.y = layer->floor;
        Flight flight = flight_from_footing(air->prowess, feet);
        Stage stage = {&flight, air->first_node + i, false};
        links_join(air->links, stage.node, NODE_ANYWHERE);
        enter(air, stage, i, height_at(air, &flight, feet));
        finish(air, stage);
    }
}
