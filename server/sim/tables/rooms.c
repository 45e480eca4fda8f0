/* Numbered rooms, their lights and their doors. */
#include "server/sim/player.h"

static size_t room_index(const Stage *stage, int32_t room)
{
    const MapTables *tables = &stage->map->tables;
    size_t index = 0;
    while (index < tables->rooms.count && tables->rooms.items[index].number != room)
        index++;
    return index;
}

bool room_holds(const Stage *stage, int32_t room, const Player *player)
{
    size_t index = room_index(stage, room);
    if (index == stage->map->tables.rooms.count)
        return true;
    /* By the feet alone, so that a player is in one room at a time. */
    Box feet = box_standing(player->body.position, (Vec3){1, BODY_HEIGHT / 2, 1});
    const RoomDef *def = &stage->map->tables.rooms.items[index];
    return insides_meet(def->inside, player->body.inside) && box_overlaps(def->bounds, feet);
}

bool room_has_player(const Stage *stage, int32_t room)
{
    for (SeatSet left = stage->seats; left;)
        if (room_holds(stage, room, take_player(stage->session, &left)))
            return true;
    return false;
}

RoomState *room_state(const Stage *stage, int32_t room)
{
    return &stage->haunting.rooms[room_index(stage, room)];
}

static Event room_cue(const char *name, int32_t room, bool on)
{
    return (Event){EVENT_CUE, .cue = {.name = name, .value = room, .text = on ? "on" : "off"}};
}

static void switch_room(Stage *stage, bool *state, Event cue, bool on)
{
    if (*state == on)
        return;
    stage_announce(stage, &cue);
    *state = on;
    stage->haunting.stirred = true;
}

void room_set_lights(Stage *stage, int32_t room, bool lit)
{
    switch_room(stage, &room_state(stage, room)->lit, room_cue("lights", room, lit), lit);
}

void room_set_locked(Stage *stage, int32_t room, bool locked)
{
    switch_room(stage, &room_state(stage, room)->locked, room_cue("doors_locked", room, locked),
                locked);
}

/* The number of the room whose state is at `index`. */
static int32_t room_number(const Stage *stage, size_t index)
{
    const MapTables *tables = &stage->map->tables;
    return index < tables->rooms.count ? tables->rooms.items[index].number : NO_ROOM;
}

bool room_locks_in(const Player *player)
{
    const Stage *stage = player->stage;
    for (size_t i = 0; i < stage->map->tables.rooms.count; i++)
        if (stage->haunting.rooms[i].locked && room_holds(stage, room_number(stage, i), player))
            return true;
    /* Actors without a room are outdoors, so whoever is indoors must be able to get at them. */
    return room_state(stage, NO_ROOM)->locked && player->body.inside == INSIDE_OUTDOORS;
}

void haunting_introduce(const Player *player)
{
    const Stage *stage = player->stage;
    for (size_t i = 0; i <= stage->map->tables.rooms.count; i++) {
        Event dark = room_cue("lights", room_number(stage, i), false);
        Event locked = room_cue("doors_locked", room_number(stage, i), true);
        if (!stage->haunting.rooms[i].lit)
            player_tell(player, &dark);
        if (stage->haunting.rooms[i].locked)
            player_tell(player, &locked);
    }
}
