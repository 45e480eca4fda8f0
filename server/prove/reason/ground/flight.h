/* Follows a jump, fall or throw through the layers of a sheet, and links what it might reach.
 *
 * It bounds the height that is left after getting so far from the start, and lets the body be at
 * any height below that. Hazards are no obstacle, since a player is sometimes spared. */
#pragma once

#include "server/prove/reason/ground/links.h"
#include "server/prove/reason/ground/sheet.h"

/* The nodes of every map. Those of its entities follow. */
enum {
    NODE_EVERYWHERE, /* leads to all others */
    NODE_ANYWHERE,   /* all places lead to it */
    NODE_LOST,       /* below the map's y_limit */
    NODE_FIRST_ENTITY,
};

/* The most that a player can do on a map. */
typedef struct Prowess {
    int32_t speed;        /* sideways, with the help of platforms */
    int32_t jump;         /* 0 if they cannot */
    int32_t lift, spread; /* what all its crates could add to a floor, upwards and sideways */
} Prowess;

typedef enum FlightKind {
    FLIGHT_FROM_FOOTING, /* where one can also step up and throw */
    FLIGHT_FROM_AIR,
    FLIGHT_GUIDED,     /* the rules move the body within `from`, and it only brushes entities */
    FLIGHT_OF_A_THROW, /* followed back from what it hits */
} FlightKind;

typedef struct Flight {
    FlightKind kind;
    Box from; /* wherever it may begin */
    int32_t rise;
} Flight;

/* One sheet while it is charted. */
typedef struct Air {
    const Sheet *sheet;
    Links *links;
    int64_t *budget;
    Prowess prowess;
    int32_t y_limit;
    int32_t entity_end; /* the node after the last entity's */
    int32_t first_node; /* for standing on layer 0, and so on */
    int32_t *heights;   /* by layer: the most that this flight has there */
    int32_t *targets;   /* by layer: 1 + the index of its newest in `all_targets` */
    ARRAY(struct Target) all_targets;
    ARRAY(struct Visit) visits, barred;
    Indexes cells;
} Air;

Air air_open(const Sheet *sheet, Links *links, int64_t *budget, Prowess prowess, const MapDef *map);
void air_free(Air *air);

/* Feet in this box reach `node`. All targets, and all throws, come before the other flights. */
void air_add_target(Air *air, Box feet, int32_t node);

/* Links `node` to what the flight reaches, or for a throw the other way round. */
void air_fly(Air *air, Flight flight, int32_t node);

/* The same for walking and jumping from every floor. */
void air_fly_from_floors(Air *air);

/* The best flight from standing in a box, or on crates that stand there. */
Flight flight_from_footing(Prowess prowess, Box feet);

/* How far something that is launched at this speed goes up. */
int32_t flight_apex(int32_t rise);
