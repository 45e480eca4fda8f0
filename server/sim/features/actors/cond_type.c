#include "server/sim/features/actors/cond_type.h"

#include "server/sim/core/entity.h"
#include "server/sim/core/existence.h"
#include "server/sim/features/rooms/rooms.h"

enum CondType {
    COND_NEAR_PATH = 1,
    COND_ENEMIES_DEAD = 3,
    COND_CLOCK = 4,
    COND_MEDIUM_RANGE = 6,
    COND_SHORT_RANGE = 7,
    COND_IN_ROOM = 8,
    COND_CANDLES_LIT = 9,
    COND_CANDLES_OUT = 10,
    COND_FLAG_91 = 11,
    COND_WATER_OFF = 12,
    COND_LIGHTS_ON = 13,
    COND_GROUP_DEAD = 14,
    COND_SAME_ROOM = 15,
    COND_LIGHTS_OFF = 16,
    COND_NAME_EXISTS = 17,
    COND_FLAG_ON = 18,
    COND_FLAG_OFF = 19,
};

enum {
    PATH_RANGE = 200, /* in the tables' units */
    MEDIUM_RANGE = 6 * UNIT,
    SHORT_RANGE = 3 * UNIT,
    MINUTES_A_DAY = 24 * 60,
};

static bool player_within(const Map *map, Vec3 point, int32_t range)
{
    for (SeatSet left = map->seats; left;)
        if (vec_closer_than(take_player(map->session, &left)->body.position, point, range))
            return true;
    return false;
}

static bool player_near_path(const Map *map, const PathDef *path)
{
    double range = PATH_RANGE * map->def->tables.scale * UNIT;
    for (size_t i = 0; path && i < path->anchors.count; i++)
        if (player_within(map, path->anchors.items[i], clamp_int((int64_t)range, 0, INT32_MAX)))
            return true;
    return false;
}

/* The session's clock starts at midnight and runs a minute for each second of play. */
static bool clock_is_within(const Map *map, const int32_t args[])
{
    if (args[0] != 0 && progress_flag(&map->session->progress, args[0]))
        return true;
    int64_t now = map->session->outbox.frame / FRAMES_PER_SECOND % MINUTES_A_DAY;
    int64_t from = args[1] * (int64_t)60 + args[2];
    int64_t to = args[3] * (int64_t)60 + args[4];
    return from <= to ? now >= from && now <= to : now >= from || now <= to;
}

/* Whether this actor row is what keeps a condition about all of them from holding. */
static bool stands_against(const Map *map, const RowCondition *condition, const Entity *entity,
                           const ActorDef *actor)
{
    bool here = entity_exists(entity);
    bool in_room = condition->room == NO_ROOM || actor->condition.room == condition->room;
    bool off = (entity->marks & MARK_INERT) != 0;
    switch (condition->type) {
    case COND_ENEMIES_DEAD:
        return here && in_room && actor->kind->hostile && !actor->kind->minor;
    case COND_CANDLES_LIT:
    case COND_CANDLES_OUT:
        return here && in_room && actor->kind->role == ROLE_CANDLE &&
               off == (condition->type == COND_CANDLES_LIT);
    case COND_WATER_OFF:
        return here && actor->kind->role == ROLE_WATER && !off;
    default: /* one of the group that has yet to appear is not dead either */
        return actor->create_name && text_equal(actor->create_name, condition->text) &&
               (here || (!entity->spent && row_gate_is_open(map, &actor->gate)));
    }
}

static bool holds_for_all_actors(const Map *map, const RowCondition *condition)
{
    const MapTables *tables = &map->def->tables;
    for (size_t i = tables->first_actor; i < tables->first_actor + tables->actor_count; i++)
        if (stands_against(map, condition, &map->placed.items[i],
                           as_actor(&map->def->entities.items[i])))
            return false;
    return true;
}

static bool name_exists(const Map *map, const char *name)
{
    for (size_t i = 0; name && i < map->def->entities.count; i++)
        if (text_equal(map->def->entities.items[i].name, name) &&
            entity_exists(&map->placed.items[i]))
            return true;
    return false;
}

bool cond_type_holds(const Map *map, const RowCondition *condition)
{
    const Progress *progress = &map->session->progress;
    switch (condition->type) {
    case COND_NEAR_PATH:
        return player_near_path(map, condition->path);
    case COND_CLOCK:
        return clock_is_within(map, condition->args);
    case COND_MEDIUM_RANGE:
        return player_within(map, condition->position, MEDIUM_RANGE);
    case COND_SHORT_RANGE:
        return player_within(map, condition->position, SHORT_RANGE);
    case COND_IN_ROOM:
    case COND_SAME_ROOM:
        return room_has_player(map, condition->room);
    case COND_ENEMIES_DEAD:
    case COND_CANDLES_LIT:
    case COND_CANDLES_OUT:
    case COND_WATER_OFF:
    case COND_GROUP_DEAD:
        return holds_for_all_actors(map, condition);
    case COND_FLAG_91:
        return progress_flag(progress, 91);
    case COND_LIGHTS_ON:
    case COND_LIGHTS_OFF:
        return (room_state(map, condition->room)->lit && !progress->blackout) ==
               (condition->type == COND_LIGHTS_ON);
    case COND_NAME_EXISTS:
        return name_exists(map, condition->text);
    case COND_FLAG_ON:
    case COND_FLAG_OFF:
        return progress_flag(progress, condition->arg) == (condition->type == COND_FLAG_ON);
    default:
        return cond_type_is_always(condition->type);
    }
}

bool cond_type_may_hold(const Map *map, const RowCondition *condition)
{
    switch (condition->type) {
    case COND_NEAR_PATH:
    case COND_CLOCK:
    case COND_MEDIUM_RANGE:
    case COND_SHORT_RANGE:
    case COND_IN_ROOM:
    case COND_SAME_ROOM:
        return true;
    default:
        return cond_type_holds(map, condition);
    }
}
