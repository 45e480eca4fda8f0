/* Worlds with actors, for the tests of what they do. */
#pragma once

#include "server/sim/core/fold.h"
#include "server/sim/script/dialogue.h"
#include "tests/rules/game.h"

/* The field has room 1, where players start, and room 2 from x = 20 on. A wall stands at x = -3.
 * Players have 3 health and face +z. */
#define HAUNT_FILES(rows)                                                                     \
    {"world.json",                                                                            \
     "{format: 1, start: {map: 'field', position: [0, 0, 0]}, player: {health: 3}, actors: {" \
     " butler: {name: 'Butler', speed: 6, says: 'Good evening.'},"                            \
     " rat: {speed: 6, health: 2, hostile: true, sight: 8},"                                  \
     " ghost: {speed: 6, health: 2, hostile: true, sight: 8, flies: true, damage: 2},"        \
     " vase: {health: 1}, crate: {health: 3}, candle: {role: 'candle'},"                      \
     " tap: {role: 'water', starts_off: true}}}"},                                            \
        {"maps/field.json",                                                                   \
         "{scale: 1, solids: [" FLOOR ", {min: [-3.5, 0, -9], max: [-3, 4, 9]}],"             \
         " rooms: [{number: 1, min: [-20, -1, -20], max: [20, 9, 20]},"                       \
         "         {number: 2, min: [20, -1, -20], max: [40, 9, 20]}],"                       \
         " lines: {scan4: 'Heart |var,0|.', scan5: 'Another.'}}"},                            \
    {                                                                                         \
        "maps/field/characterinfo.csv", rows                                                  \
    }

#define PATH_FILE(name, points)                                         \
    {                                                                   \
        "maps/field/path/" name ".csv", "pnt0_x,pnt0_y,pnt0_z\n" points \
    }

static inline Entity *actor_at(const Guest *guest, int row)
{
    return map_placed(player_of(guest)->map, (size_t)row);
}

static inline void strike(Guest *guest)
{
    ask(guest, (Request){REQUEST_STRIKE, .strike = STRIKE_HORN});
    run(guest->game, 31);
}

static inline void run_script(Guest *guest, const char *script)
{
    dialogue_start_text(player_of(guest), script, NULL);
}
