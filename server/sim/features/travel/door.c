/* Doors to an inside, and exits to another map. travel.h takes the player through. */
#include "server/content/entities/door.h"
#include "server/sim/core/player.h"
#include "server/sim/features/latches/latches.h"
#include "server/sim/features/rooms/rooms.h"
#include "server/sim/features/travel/travel.h"

/* Sets the flags that contact sets, and returns whether the player goes through. */
static bool opens_for(const Entity *door, Player *player)
{
    int32_t locks = player_locks(player);
    travel_of(player)->touched_door = true;
    if ((locks & (LOCK_PAUSE | LOCK_IN_EVENT)) || room_locks_in(player) ||
        !keyhole_yields(door, player))
        return false;
    Progress *progress = &player->session->progress;
    progress_set_regional_flag(progress, door->map->def->area, door->def->regional_flag, true);
    progress_set_flag(progress, door->def->activation_flag, true);
    return !(locks & LOCK_MINIPAUSE) && !travel_of(player)->in_doorway;
}

static void door_touch(Entity *door, Player *player)
{
    if (opens_for(door, player))
        travel_move_inside(player, door, true);
}

static void exit_touch(Entity *exit, Player *player)
{
    if (opens_for(exit, player))
        travel_take_exit(player, exit->def);
}

const Behaviour DOOR_BEHAVIOUR = {.type = &DOOR_READER, .kind = ENTITY_DOOR, .touch = door_touch};
const Behaviour EXIT_BEHAVIOUR = {.type = &EXIT_READER, .kind = ENTITY_EXIT, .touch = exit_touch};
