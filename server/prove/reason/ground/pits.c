/* Every gate is taken to be open and every spring to be there, so a pit is one whatever happens. */
#include "server/prove/reason/ground/pits.h"

#include "server/content/entities/hazard.h"
#include "server/content/entities/item.h"
#include "server/content/entities/puzzle.h"
#include "server/content/entities/speaker.h"
#include "server/content/findings.h"
#include "server/content/script/facts.h"
#include "server/prove/reason/ground/links.h"
#include "server/prove/reason/ground/sheet.h"

enum { ENTERED = 1 << 0, LEADS_OUT = 1 << 1, HAS_FLOOR = 1 << 2, TOLD = 1 << 3 };

typedef struct Inquiry {
    const World *world;
    Regions *const *regions;
    Indexes *arrivals; /* by map */
    bool has_warps;
    Facts goal;
} Inquiry;

/* One map's ways in both directions, and what is known of each region. */
typedef struct Spread {
    const Regions *regions;
    Links backwards;
    size_t *first_back;
    uint8_t *marks;
    Indexes queue;
} Spread;

static void arrive(Inquiry *inquiry, const MapDef *map, Vec3 feet)
{
    ptrdiff_t index = map - inquiry->world->maps.items;
    ARRAY_PUSH(inquiry->arrivals[index],
               regions_at(inquiry->regions[index], feet, INSIDE_OUTDOORS));
}

static void note_warps(Inquiry *inquiry, Script script)
{
    ARRAY_EACH (const Op, op, script) {
        note_warps(inquiry, op->appended);
        if (!(op->form->writes & FACT_PRESENCE))
            continue;
        inquiry->has_warps = true;
        const Argument *given = op->arguments;
        const MapDef *map =
            op->form->does & DOES_WARP ? world_map_given(inquiry->world, given) : NULL;
        if (map)
            arrive(inquiry, map,
                   op->argument_count > 1
                       ? (Vec3){given[1].number, given[2].number, given[3].number}
                       : map->start);
    }
}

static void list_arrivals(Inquiry *inquiry)
{
    const World *world = inquiry->world;
    arrive(inquiry, world->start_map, world->start_position);
    ARRAY_EACH (const WrittenScript, one, world->scripts)
        note_warps(inquiry, one->script);
    ARRAY_EACH (const MapDef, map, world->maps) {
        ARRAY_EACH (const AppearPoint, point, map->tables.appear_points)
            arrive(inquiry, map, point->position);
        ARRAY_EACH (const EntityDef, def, map->entities)
            if (as_exit(def))
                arrive(inquiry, as_exit(def)->map, as_exit(def)->walk_out);
    }
}

static bool is_goal(const Inquiry *inquiry, const EntityDef *def)
{
    const PickupDef *pickup = as_pickup(def);
    ARRAY_EACH (const Fact, fact, inquiry->goal)
        if ((fact->kind == FACT_FLAG && fact->slot == def->activation_flag) ||
            (fact->kind == FACT_BERRY && pickup->berry_slot != NO_SLOT) ||
            (fact->kind == FACT_ITEM &&
             (fact->id ? text_equal_loosely(fact->id, pickup->item->info.id)
                       : fact->slot == pickup->item->number)))
            return true;
    return false;
}

/* Whether it may take a player away, or be what they came down for and end the game. */
static bool may_lead_out(const Inquiry *inquiry, const EntityDef *def)
{
    if (as_pickup(def))
        return as_pickup(def)->event != NO_EVENT || is_goal(inquiry, def);
    return as_exit(def) || as_hazard(def) || as_npc(def) || as_trigger(def) || as_switch(def) ||
           def->type == &NAMED_ZONE_READER;
}

static void mark(Spread *spread, int32_t region, uint8_t what)
{
    if (spread->marks[region] & what)
        return;
    spread->marks[region] |= what;
    ARRAY_PUSH(spread->queue, region);
}

static bool is_in_a_pit(const Spread *spread, int32_t region)
{
    return spread->marks[region] == (ENTERED | HAS_FLOOR);
}

static void mark_ends(Spread *spread, Ways ways, uint8_t what)
{
    ARRAY_EACH (const Way, way, ways)
        if (what != TOLD || is_in_a_pit(spread, way->to))
            mark(spread, way->to, what);
}

/* ENTERED goes along the ways, LEADS_OUT against them, and TOLD both ways within a pit. */
static void spread_mark(Spread *spread, uint8_t what)
{
    while (spread->queue.count) {
        int32_t region = spread->queue.items[--spread->queue.count];
        const size_t *first = &spread->first_back[region];
        if (what != LEADS_OUT && region != regions_everywhere(spread->regions))
            mark_ends(spread, regions_ways_from(spread->regions, region), what);
        if (what != ENTERED)
            mark_ends(spread, (Ways){spread->backwards.ways.items + first[0], first[1] - first[0]},
                      what);
    }
}

static Spread spread_over(const Regions *regions)
{
    size_t count = (size_t)regions_count(regions);
    Spread spread = {regions, .marks = NEW_ARRAY(uint8_t, count)};
    for (int32_t region = 0; region < regions_count(regions); region++) {
        Ways ways = regions_ways_from(regions, region);
        ARRAY_EACH (const Way, way, ways)
            ARRAY_PUSH(spread.backwards.ways, (Way){way->to, way->from, way->kind, way->entity});
    }
    spread.first_back = links_index(&spread.backwards, count);
    Floor floor;
    for (size_t i = 0; regions_floor(regions, i, &floor); i++)
        if (floor.region >= 0)
            spread.marks[floor.region] |= HAS_FLOOR;
    return spread;
}

static void mark_ways_out(const Inquiry *inquiry, const MapDef *map, Spread *spread)
{
    const Regions *regions = spread->regions;
    mark(spread, regions_lost(regions), LEADS_OUT);
    mark(spread, regions_everywhere(regions), LEADS_OUT);
    for (size_t i = 0; i < map->entities.count; i++) {
        const EntityDef *def = &map->entities.items[i];
        if (may_lead_out(inquiry, def))
            mark(spread, regions_of_entity(regions, i), LEADS_OUT);
        else if (as_actor(def) || as_plate(def)) /* these count only where they stand */
            mark(spread, regions_at(regions, def->position, def->inside), LEADS_OUT);
    }
}

static double middle_of(int32_t least, int32_t most)
{
    return round_to_int(((double)least + most) * 5 / UNIT) / 10.0;
}

static bool report_map(const Inquiry *inquiry, size_t index, Diagnostics *diagnostics)
{
    const MapDef *map = &inquiry->world->maps.items[index];
    if (inquiry->has_warps &&
        (map->tables.events.count || map->rules.count || inquiry->world->rules.count))
        return false; /* a scene may find a player anywhere, and take them away */
    Spread spread = spread_over(inquiry->regions[index]);
    ARRAY_EACH (const int32_t, region, inquiry->arrivals[index])
        mark(&spread, *region, ENTERED);
    spread_mark(&spread, ENTERED);
    ARRAY_EACH (const int32_t, region, inquiry->arrivals[index])
        mark(&spread, *region, LEADS_OUT);
    mark_ways_out(inquiry, map, &spread);
    spread_mark(&spread, LEADS_OUT);

    bool found = false;
    Floor floor;
    for (size_t i = 0; regions_floor(spread.regions, i, &floor); i++) {
        if (floor.region < 0 || !is_in_a_pit(&spread, floor.region))
            continue;
        found = true;
        if (!diagnostics)
            break;
        Box feet = floor.feet;
        report_finding(origin_at(diagnostics, map->written), FINDING_PIT,
                       "a player who drops to the ground at %g, %g, %g can never leave: no jump, "
                       "spring, platform, hazard or exit leads out",
                       middle_of(feet.min.x, feet.max.x), middle_of(feet.min.y, feet.max.y),
                       middle_of(feet.min.z, feet.max.z));
        mark(&spread, floor.region, TOLD);
        spread_mark(&spread, TOLD);
    }
    links_free(&spread.backwards);
    free(spread.first_back);
    free(spread.marks);
    ARRAY_FREE(spread.queue);
    return found;
}

bool pits_report(const World *world, Regions *const *regions, Diagnostics *diagnostics)
{
    Inquiry inquiry = {world, regions, .arrivals = NEW_ARRAY(Indexes, world->maps.count)};
    query_reads(&world->goal, &inquiry.goal);
    list_arrivals(&inquiry);
    bool found = false;
    for (size_t i = 0; i < world->maps.count; i++) {
        found |= report_map(&inquiry, i, diagnostics);
        ARRAY_FREE(inquiry.arrivals[i]);
    }
    free(inquiry.arrivals);
    ARRAY_FREE(inquiry.goal);
    return found;
}
