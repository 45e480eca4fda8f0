/* A map's numbered rooms. */
#include "server/content/actors/reading.h"

enum { MAX_ROOMS = 256, MAX_ROOM_NUMBER = 9999 };

static const RoomDef *room_numbered(const MapTables *tables, int32_t number)
{
    ARRAY_EACH (const RoomDef, room, tables->rooms)
        if (room->number == number)
            return room;
    return NULL;
}

static RoomDef read_room(Node node, const MapTables *earlier)
{
    Node number = node_require(node, "number");
    RoomDef room = {.number = node_int(number, 0, MAX_ROOM_NUMBER, NO_ROOM)};
    if (room.number != NO_ROOM && room_numbered(earlier, room.number))
        report_error(node_origin(number), "there is already a room %d", room.number);
    room.bounds = read_corners(node);
    room.lit = node_bool(node_get(node, "lit"), true);
    room.inside = read_inside(node_get_either(node, "inside", "insideid"), INSIDE_OUTDOORS);
    node_finish(node);
    return room;
}

void rooms_read(TableLoader *reading, Node list)
{
    MapTables *tables = &reading->map->tables;
    size_t errors = loader_errors(reading->loader);
    size_t count = node_count(list, MAX_ROOMS);
    RoomDef *rooms = ARENA_ARRAY(&reading->loader->world->arena, RoomDef, count);
    tables->rooms.items = rooms;
    for (size_t i = 0; i < count; i++) {
        Node node = node_at(list, i);
        if (!node_object(node))
            continue;
        RoomDef room = read_room(node, tables);
        rooms[tables->rooms.count++] = room;
    }
    reading->rooms_sound = loader_errors(reading->loader) == errors;
}

bool room_contains(const RoomDef *room, Vec3 position)
{
    Box box = room->bounds;
    return position.x >= box.min.x && position.x <= box.max.x && position.y >= box.min.y &&
           position.y <= box.max.y && position.z >= box.min.z && position.z <= box.max.z;
}

const RoomDef *room_around(const MapTables *tables, Vec3 position)
{
    ARRAY_EACH (const RoomDef, room, tables->rooms)
        if (room_contains(room, position))
            return room;
    return NULL;
}

const RoomDef *row_room(const TableLoader *reading, Row row, Vec3 position)
{
    const MapTables *tables = &reading->map->tables;
    int32_t number = row_int(row, "room_no", NO_ROOM, INT32_MAX, NO_ROOM);
    if (tables->rooms.count == 0 || !reading->rooms_sound)
        return NULL;
    if (!row_has(row, "room_no"))
        return room_around(tables, position);
    const RoomDef *room = room_numbered(tables, number);
    if (!room && number != NO_ROOM)
        report_error(row_origin(row, "room_no"),
                     "there is no room %d in the \"rooms\" of map \"%s\"", number,
                     reading->map->id);
    return room;
}
