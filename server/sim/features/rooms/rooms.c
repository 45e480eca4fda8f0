#include "server/sim/features/rooms/rooms.h"

#include "server/sim/core/player.h"
#include "server/sim/script/commands.h"

typedef struct Rooms {
    ARRAY(RoomState) all; /* as in MapTables.rooms, and then one for NO_ROOM */
} Rooms;

extern Feature ROOMS_FEATURE;

static Rooms *rooms_of(const Map *map)
{
    return PART(map, OF_MAP, ROOMS_FEATURE);
}

static size_t room_index(const Map *map, int32_t room)
{
    const MapTables *tables = &map->def->tables;
    size_t index = 0;
    while (index < tables->rooms.count && tables->rooms.items[index].number != room)
        index++;
    return index;
}

bool room_holds(const Map *map, int32_t room, const Player *player)
{
    size_t index = room_index(map, room);
    if (index == map->def->tables.rooms.count)
        return true;
    /* By the feet alone, so that a player is in one room at a time. */
    Box feet = box_standing(player->body.position, (Vec3){1, BODY_HEIGHT / 2, 1});
    const RoomDef *def = &map->def->tables.rooms.items[index];
    return insides_meet(def->inside, player->body.inside) && box_overlaps(def->bounds, feet);
}

bool room_has_player(const Map *map, int32_t room)
{
    for (SeatSet left = map->seats; left;)
        if (room_holds(map, room, take_player(map->session, &left)))
            return true;
    return false;
}

RoomState *room_state(const Map *map, int32_t room)
{
    return &rooms_of(map)->all.items[room_index(map, room)];
}

static Event room_cue(const char *name, int32_t room, bool on)
{
    return (Event){EVENT_CUE, .cue = {.name = name, .value = room, .text = on ? "on" : "off"}};
}

static void switch_room(Map *map, bool *state, Event cue, bool on)
{
    if (*state == on)
        return;
    map_announce(map, &cue);
    *state = on;
    map->stirred = true;
}

void room_set_lights(Map *map, int32_t room, bool lit)
{
    switch_room(map, &room_state(map, room)->lit, room_cue("lights", room, lit), lit);
}

void room_set_locked(Map *map, int32_t room, bool locked)
{
    switch_room(map, &room_state(map, room)->locked, room_cue("doors_locked", room, locked),
                locked);
}

/* The number of the room whose state is at `index`. */
static int32_t room_number(const Map *map, size_t index)
{
    const MapTables *tables = &map->def->tables;
    return index < tables->rooms.count ? tables->rooms.items[index].number : NO_ROOM;
}

bool room_locks_in(const Player *player)
{
    const Map *map = player->map;
    for (size_t i = 0; i < map->def->tables.rooms.count; i++)
        if (rooms_of(map)->all.items[i].locked && room_holds(map, room_number(map, i), player))
            return true;
    /* Actors without a room are outdoors, so whoever is indoors must be able to get at them. */
    return room_state(map, NO_ROOM)->locked && player->body.inside == INSIDE_OUTDOORS;
}

static void introduce(const Player *player)
{
    const Map *map = player->map;
    for (size_t i = 0; i <= map->def->tables.rooms.count; i++) {
        Event dark = room_cue("lights", room_number(map, i), false);
        Event locked = room_cue("doors_locked", room_number(map, i), true);
        if (!rooms_of(map)->all.items[i].lit)
            player_tell(player, &dark);
        if (rooms_of(map)->all.items[i].locked)
            player_tell(player, &locked);
    }
}

static void load(Map *map)
{
    const MapTables *tables = &map->def->tables;
    Rooms *rooms = rooms_of(map);
    ARRAY_FILL(rooms->all, tables->rooms.count + 1);
    for (size_t i = 0; i <= tables->rooms.count; i++)
        rooms->all.items[i].lit = i == tables->rooms.count || tables->rooms.items[i].lit;
}

static void set_lights(const Run *run, const Op *op)
{
    room_set_lights(run->map, number_at(run, op, 0), number_at(run, op, 1));
}

static void lock_doors(const Run *run, const Op *op)
{
    room_set_locked(run->map, number_at(run, op, 0), number_at(run, op, 1));
}

static bool anyone_is_in(const Run *run, const Term *term)
{
    return room_has_player(run->map, number_at(run, term, 0));
}

static bool player_is_in(const Run *run, const Term *term)
{
    return room_holds(run->map, number_at(run, term, 0), run->player);
}

static bool is_lit(const Run *run, const Term *term)
{
    return room_state(run->map, number_at(run, term, 0))->lit && !run->session->progress.blackout;
}

static bool is_locked(const Run *run, const Term *term)
{
    return room_state(run->map, number_at(run, term, 0))->locked;
}

static const TermForm TERMS[] = {
    {"IN_ROOM", "room", "<room>", anyone_is_in, .reads = FACT_PRESENCE},
    {"LIGHTS_ON", "room", "<room>", is_lit, .reads = FACT_MAP_STATE | FACT_BLACKOUT},
    {"DOORS_LOCKED", "room", "<room>", is_locked, .reads = FACT_MAP_STATE},
    {"PLAYER_IN_ROOM", "", "<room>", player_is_in, FACT_PRESENCE, .internal = true},
    {0},
};

static const CommandForm COMMANDS[] = {
    {"lights", "<number>,<bool>", set_lights, .writes = FACT_MAP_STATE, .playerless = true},
    {"lockdoors", "<room>,<bool>", lock_doors, .writes = FACT_MAP_STATE, .playerless = true,
     .internal = true},
    {0},
};

static LAYOUT(room_layout, RoomState, MEMBER(lit), MEMBER(locked));
static LAYOUT(rooms_layout, Rooms, ARRAY_MEMBER(all, STRUCT(room_layout)));

Feature ROOMS_FEATURE = {
    .parts[OF_MAP] = rooms_layout,
    .commands = COMMANDS,
    .terms = TERMS,
    .on = {.load_map = load, .entered = introduce},
};
