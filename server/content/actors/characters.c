/* characterinfo and its twin: actors, and the points where players appear. */
#include <string.h>

#include "protocol/motion/angle.h"
#include "server/content/actors/reading.h"
#include "server/content/entities/reader.h"

enum { FULL_TURN = 360, STANDS_STILL = 3 };

/* Only tables place actors, so this is not among the types that a map's file can name. */
const EntityReader ACTOR_READER = {.name = "actor"};

typedef struct Cast {
    ARRAY(EntityDef) actors;
    ARRAY(AppearPoint) points;
} Cast;

/* Degrees, brought within one turn either way. */
static double read_angle(Row row, const char *column)
{
    double degrees = row_real(row, column, INT32_MIN, UINT32_MAX, 0);
    return degrees - FULL_TURN * (double)(int64_t)(degrees / FULL_TURN);
}

static int32_t read_facing(Row row)
{
    return (round_to_int(read_angle(row, "dir_y") * FACINGS / FULL_TURN) + FACINGS) % FACINGS;
}

static AppearPoint read_appear_point(const TableLoader *reading, Row row, Lighting lighting)
{
    AppearPoint point = {.number = row_int(row, "appear_point", 0, INT32_MAX, 0)};
    point.gate = row_gate(reading, row, lighting, "appear_flag");
    point.in_blackout = lighting == IN_BLACKOUT;
    point.position = row_position(reading, row, "pos");
    point.facing = read_facing(row);
    row_room(reading, row, point.position);
    if (reading->solids_sound)
        footing_check_arrival(reading->loader, row_origin(row, NULL), reading->map, point.position,
                              INSIDE_OUTDOORS);
    return point;
}

static const char *read_create_name(const TableLoader *reading, Row row)
{
    const char *name = row_name(reading, row, "create_name");
    bool known =
        !table_is_broken(reading, OBSERVERS) && !table_is_broken(reading, BLACKOUT_OBSERVERS);
    if (name && known && !name_table_get(&reading->broadcasts, name))
        report_warning(row_origin(row, "create_name"),
                       "no observer sends \"%s\" (do_type 10), so this actor waits for ever", name);
    return name;
}

static int32_t read_message(TableLoader *reading, Row row)
{
    int32_t message = row_int(row, "msg_no", -1, INT32_MAX, 0);
    if (message <= 0)
        return 0;
    const char *line = arena_format(&reading->scratch, "scan%d", message);
    if (!lines_named(&reading->map->lines, line) &&
        !lines_named(&reading->loader->world->common_lines, line))
        report_warning(row_origin(row, "msg_no"),
                       "map \"%s\" has no line \"%s\" for a scan to show", reading->map->id, line);
    return message;
}

/* Gives the actor a trigger if it has anything to wait for. Returns when it exists. */
static Query lower_release(TableLoader *reading, ActorDef *actor, Query when, size_t index)
{
    if (!actor->create_name && when.count == 0)
        return actor->gate;
    QueryBuilder query = loader_query(reading->loader);
    query_add_all(&query, actor->gate);
    if (actor->create_name)
        query_add(&query, "BROADCAST $0", &(Argument){.text = actor->create_name});
    Trigger release = {FIRE_FOR_MAP, query_finish(&query), .when = when};
    actor->release = arena_copy(query.arena, &release, 1, sizeof release);
    query_add_number(&query, "RELEASED $0", (int32_t)index);
    query_add_all(&query, actor->gate);
    return query_finish(&query);
}

static EntityDef read_actor(TableLoader *reading, Row row, const ActorKind *kind, Lighting lighting,
                            size_t index)
{
    ActorDef actor = {.kind = kind, .gate = row_gate(reading, row, lighting, "appear_flag")};
    RowCondition condition = row_condition(reading, row, 0);
    actor.room = condition.room_number;
    actor.path = condition.path;
    actor.create_name = read_create_name(reading, row);
    Query exists = lower_release(reading, &actor, condition.query, index);
    if (actor.release)
        row_count_polled(reading, row);
    actor.pitch = round_to_int(read_angle(row, "dir_x"));
    actor.roll = round_to_int(read_angle(row, "dir_z"));
    actor.event_set = row_number(row, "event_set_no");
    actor.drops = row_drops(reading, row);
    actor.message = read_message(reading, row);
    actor.stands_still = row_number(row, "attack_type") == STANDS_STILL;
    actor.invisible = row_bool(row, "invisible");
    actor.stays = row_bool(row, "stay");

    Vec3 position = condition.position;
    const RoomDef *room = condition.room;
    if (room && !room_contains(room, position))
        report_warning(row_origin(row, NULL), "this actor is outside its room, %d", room->number);
    const char *code_name = row_name(reading, row, "CodeName");
    return (EntityDef){
        .written = loader_written(reading->loader, row_origin(row, NULL)),
        .type = &ACTOR_READER,
        .name = code_name,
        .look = kind->look,
        .color = kind->color,
        .position = position,
        .size = kind->size,
        .box = box_standing(position, kind->size),
        .facing = read_facing(row),
        .inside = room ? room->inside : INSIDE_OUTDOORS,
        .activation_flag = NO_SLOT,
        .regional_flag = NO_SLOT,
        .exists = exists,
        .own = arena_copy(&reading->loader->world->arena, &actor, 1, sizeof actor),
    };
}

static void read_row(TableLoader *reading, Row row, Lighting lighting, Cast *cast)
{
    const char *name = row_name(reading, row, "name");
    if (!row_text(row, "name"))
        report_error(row_origin(row, "name"), "a row needs the name of a kind of actor");
    if (!name)
        return;
    if (text_equal_loosely(name, reading->loader->player_actor)) {
        ARRAY_PUSH(cast->points, read_appear_point(reading, row, lighting));
        return;
    }
    const ActorKind *kind = kinds_find(reading->loader, name, row_origin(row, "name"));
    name_table_put(&reading->kinds_placed, kind->id, reading);
    EntityDef actor = read_actor(reading, row, kind, lighting, cast->actors.count);
    ARRAY_PUSH(cast->actors, actor);
}

static void place_actors(MapDef *map, const Cast *cast, Arena *arena)
{
    size_t own = map->entities.count;
    map->tables.first_actor = own;
    map->tables.actor_count = cast->actors.count;
    if (cast->actors.count == 0)
        return;
    EntityDef *entities = ARENA_ARRAY(arena, EntityDef, own + cast->actors.count);
    memcpy(entities, map->entities.items, own * sizeof *entities);
    memcpy(entities + own, cast->actors.items, cast->actors.count * sizeof *entities);
    map->entities.items = entities;
    map->entities.count += cast->actors.count;
}

void characters_read(TableLoader *reading)
{
    MapDef *map = reading->map;
    Cast cast = {0};
    for (TableName name = CHARACTERS; name <= BLACKOUT_CHARACTERS; name++) {
        for (size_t i = 0; i < table_row_count(reading->tables[name]); i++) {
            Row row = {reading->tables[name], i};
            if (map->entities.count + cast.actors.count == MAX_PLACED_ENTITIES) {
                report_error(row_origin(row, NULL), "a map has at most %d entities and actors",
                             MAX_PLACED_ENTITIES);
                break;
            }
            read_row(reading, row, table_lighting(reading, name), &cast);
        }
    }
    Arena *arena = &reading->loader->world->arena;
    place_actors(map, &cast, arena);
    LIST_KEEP(map->tables.appear_points, cast.points, arena);
    ARRAY_FREE(cast.actors);
}
