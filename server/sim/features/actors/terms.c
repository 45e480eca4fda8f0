/* Query terms about a map's actors and what they wait for. */
#include "server/sim/core/entity.h"
#include "server/sim/core/fold.h"
#include "server/sim/features/actors/tables.h"

enum { PATH_RANGE = 200 }; /* in the tables' units */

typedef enum Wish { ENEMIES_DEAD, CANDLES_LIT, CANDLES_OUT, WATER_OFF, GROUP_DEAD } Wish;

static bool player_within(const Map *map, Vec3 point, int32_t range)
{
    for (SeatSet left = map->seats; left;)
        if (vec_closer_than(take_player(map->session, &left)->body.position, point, range))
            return true;
    return false;
}

static bool anyone_is_near(const Run *run, const Term *term)
{
    return player_within(run->map, position_at(run, term, 0), number_at(run, term, 3));
}

static bool anyone_is_near_path(const Run *run, const Term *term)
{
    const MapTables *tables = &run->map->def->tables;
    int32_t range = clamp_int((int64_t)(PATH_RANGE * tables->scale * UNIT), 0, INT32_MAX);
    ARRAY_EACH (const Vec3, anchor, tables->paths.items[number_at(run, term, 0)].anchors)
        if (player_within(run->map, *anchor, range))
            return true;
    return false;
}

/* Whether this actor row is what keeps a term about all of them from holding. */
static bool stands_against(const Term *term, const Entity *entity, const ActorDef *actor)
{
    Wish wish = (Wish)term->form->variant;
    bool here = entity_exists(entity);
    bool off = (entity->marks & MARK_INERT) != 0;
    if (wish == WATER_OFF)
        return here && actor->kind->role == ROLE_WATER && !off;
    if (wish == GROUP_DEAD) /* one that has yet to appear is not dead either */
        return actor->create_name && text_equal(actor->create_name, term->arguments[0].text) &&
               (here || (!entity->spent && query_holds(&actor->gate, entity->map, NULL)));
    int32_t room = term->arguments[0].number;
    if (!here || (room != NO_ROOM && actor->room != room))
        return false;
    return wish == ENEMIES_DEAD ? actor->kind->hostile && !actor->kind->minor
                                : actor->kind->role == ROLE_CANDLE && off == (wish == CANDLES_LIT);
}

static bool holds_for_all_actors(const Run *run, const Term *term)
{
    const MapDef *def = run->map->def;
    for (size_t i = def->tables.first_actor; i < def->entities.count; i++)
        if (stands_against(term, map_placed(run->map, i), as_actor(&def->entities.items[i])))
            return false;
    return true;
}

static bool name_exists(const Run *run, const Term *term)
{
    const char *name = term->arguments[0].text;
    for (size_t i = 0; name && i < run->map->def->entities.count; i++)
        if (text_equal(run->map->def->entities.items[i].name, name) &&
            run->map->exists.items[FIRST_PLACED_ID + i])
            return true;
    return false;
}

static bool was_broadcast(const Run *run, const Term *term)
{
    return tables_have_broadcast(run->map, term->arguments[0].text);
}

static bool is_released(const Run *run, const Term *term)
{
    return tables_of(run->map)->releases.items[number_at(run, term, 0)].phase == TRIGGER_DONE;
}

const TermForm ACTOR_TERMS[] = {
    {"NEAR", "x y z range", "<x>,<y>,<z>,<range>", anyone_is_near, .reads = FACT_PRESENCE},
    {"ROOM_CLEAR", "room", "<room>", holds_for_all_actors, FACT_MAP_STATE, .variant = ENEMIES_DEAD},
    {"CANDLES_LIT", "room", "<room>", holds_for_all_actors, FACT_MAP_STATE, .variant = CANDLES_LIT},
    {"CANDLES_OUT", "room", "<room>", holds_for_all_actors, FACT_MAP_STATE, .variant = CANDLES_OUT},
    {"WATER_OFF", "", "", holds_for_all_actors, FACT_MAP_STATE, .variant = WATER_OFF},
    {"GROUP_DEAD", "name", "<word>", holds_for_all_actors, FACT_MAP_STATE, .variant = GROUP_DEAD},
    {"EXISTS", "name", "<word>", name_exists, .reads = FACT_MAP_STATE},
    {"NEAR_PATH", "", "<index>", anyone_is_near_path, FACT_PRESENCE, .internal = true},
    {"BROADCAST", "", "<word>", was_broadcast, FACT_MAP_STATE, .internal = true},
    {"RELEASED", "", "<index>", is_released, FACT_MAP_STATE, .internal = true},
    {0},
};
