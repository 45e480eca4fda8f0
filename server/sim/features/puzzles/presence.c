#include "server/sim/features/puzzles/presence.h"

#include "server/content/entities/puzzle.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/fold.h"
#include "server/sim/core/map.h"
#include "server/sim/features/puzzles/crate.h"

typedef struct Load {
    SeatSet seats;
    int32_t crates;
} Load;

/* What is on a plate or in a zone. */
typedef struct Occupied {
    Load load;
    Load counted; /* so far in this count */
    bool listed;  /* in Presence.pressed */
} Occupied;

/* clang-format off */
static LAYOUT(occupied_layout, Occupied,
    MEMBER(load.seats), MEMBER(load.crates), MEMBER(counted.seats), MEMBER(counted.crates),
    MEMBER(listed));
LAYOUT(presence_layout, Presence,
    MEMBER(here), MEMBER(seated), MEMBER(changed_at), ARRAY_MEMBER(pressed));
/* clang-format on */

const Behaviour PLATE_BEHAVIOUR = {
    .type = &PLATE_READER, .kind = ENTITY_PLATE, .layout = occupied_layout};
const Behaviour NAMED_ZONE_BEHAVIOUR = {
    .type = &NAMED_ZONE_READER, .kind = ENTITY_ZONE, .layout = occupied_layout};

/* Adds a load to the plates that it stands on and, if it is a player, the zones that it is in. */
static void count(Map *map, Box box, int32_t inside, bool standing, Load load)
{
    SpaceQuery query = space_query(&map->space, box, inside);
    for (const Collider *found; (found = space_next(&query));) {
        Entity *entity = found->kind == COLLIDER_SENSOR ? map_entity(map, found->entity) : NULL;
        if (!entity || !((entity->behaviour == &PLATE_BEHAVIOUR && standing) ||
                         (entity->behaviour == &NAMED_ZONE_BEHAVIOUR && load.seats)))
            continue;
        Occupied *occupied = entity->own;
        occupied->counted.seats |= load.seats;
        occupied->counted.crates += load.crates;
        if (!occupied->listed)
            ARRAY_PUSH(presence_of(map)->pressed, entity->id);
        occupied->listed = true;
    }
}

/* Returns whether a query could tell the difference. */
static bool take_count(Entity *entity)
{
    Occupied *occupied = entity->own;
    Load before = occupied->load;
    Load now = occupied->load = occupied->counted;
    occupied->counted = (Load){0};
    occupied->listed = now.seats || now.crates;
    const PlateDef *plate = as_plate(entity->def);
    if (!plate)
        return now.seats != before.seats;
    int32_t marks = __builtin_popcount(now.seats) + now.crates >= plate->weight ? MARK_ON : 0;
    if (marks == entity->marks)
        return false;
    entity->marks = marks;
    entity_changed(entity);
    return true;
}

static bool count_parts(Map *map)
{
    Presence *presence = presence_of(map);
    /* One that has vanished or come back since the last count has lost its load. */
    bool changed = false;
    size_t kept = 0;
    ARRAY_EACH (const int32_t, id, presence->pressed) {
        const Entity *entity = map_entity(map, *id);
        if (entity && ((const Occupied *)entity->own)->listed)
            presence->pressed.items[kept++] = *id;
        else
            changed = true;
    }
    presence->pressed.count = kept;

    for (SeatSet left = map->seats; left;) {
        const Player *player = take_player(map->session, &left);
        count(map, body_box(&player->body), player->body.inside, player->body.grounded,
              (Load){.seats = seat_bit(player->seat)});
    }
    ARRAY_EACH (const int32_t, index, map->def->puzzle_parts) {
        const Entity *crate = map_entity(map, FIRST_PLACED_ID + *index);
        if (crate && crate->behaviour == &CRATE_BEHAVIOUR)
            count(map, entity_solid(crate)->box, crate->inside, crate_is_standing(crate),
                  (Load){.crates = 1});
    }

    kept = 0;
    ARRAY_EACH (const int32_t, id, presence->pressed) {
        Entity *entity = map_entity(map, *id);
        changed |= take_count(entity);
        if (((const Occupied *)entity->own)->listed)
            presence->pressed.items[kept++] = *id;
    }
    presence->pressed.count = kept;
    return changed;
}

void presence_update(Map *map)
{
    Presence *presence = presence_of(map);
    bool changed = map->def->puzzle_parts.count && count_parts(map);
    if (!changed && presence->here == map->seats && presence->seated == map->session->seated)
        return;
    presence->here = map->seats;
    presence->seated = map->session->seated;
    presence->changed_at = map->session->outbox.frame;
    if (map->def->reads_occupancy)
        map_apply_conditions(map);
}

Entity *puzzle_part_next(const Map *map, const struct EntityReader *type, const char *name,
                         size_t *next)
{
    while (*next < map->def->puzzle_parts.count) {
        int32_t index = map->def->puzzle_parts.items[(*next)++];
        const EntityDef *def = &map->def->entities.items[index];
        if (def->type == type && text_equal_loosely(def->name, name))
            return map_placed(map, (size_t)index);
    }
    return NULL;
}

SeatSet presence_in_zone(const Map *map, const char *name)
{
    SeatSet seats = 0;
    size_t next = 0;
    for (const Entity *zone; (zone = puzzle_part_next(map, &NAMED_ZONE_READER, name, &next));)
        if (entity_exists(zone))
            seats |= ((const Occupied *)zone->own)->load.seats;
    return seats & map->seats;
}
