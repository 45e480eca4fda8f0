/* All that a search remembers.
 *
 * A *place* is a small box of a map. A *cell* is a place at one stage, with one state of the things
 * around it. Each cell keeps the best *hop* that ends in it, and hops form a tree of routes. */
#pragma once

#include "server/prove/route.h"
#include "server/prove/search/traits.h"

enum { NO_HOP = -1, LEAD_BITS = 512 };

typedef struct Hop {
    int32_t parent; /* NO_HOP for the start */
    int32_t place;
    uint32_t first_move, move_count;
    int64_t frame;
    int64_t used;     /* when its session was last wanted */
    Session *session; /* as it ends; NULL once dropped, since it can be played again */
} Hop;

typedef struct Cell {
    int32_t hop, stage, place;
    int32_t tries;
    int64_t wealth;
} Cell;

typedef ARRAY(int32_t) Indexes;

/* The cells of one stage on one map. */
typedef struct Room {
    Indexes cells;
    int32_t tries;
} Room;

typedef struct Stage {
    int32_t first_hop;
    int32_t worth;
    int32_t tries;
    Indexes rooms;
    uint64_t leads[LEAD_BITS / 64]; /* a bit for each that it has; they share bits if need be */
} Stage;

typedef struct Place {
    int32_t best_cell; /* that of the worthiest stage */
    int32_t first_hop;
    int32_t tries;
} Place;

/* A trait that has been seen. */
typedef struct Lead {
    int32_t best_stage; /* the worthiest that has it */
    int32_t first_hop;
    int32_t worth;
    int32_t tries;
} Lead;

typedef struct Archive {
    ARRAY(Move) moves;
    ARRAY(Hop) hops;
    ARRAY(Cell) cells;
    ARRAY(Room) rooms;
    ARRAY(Stage) stages;
    ARRAY(Place) places;
    ARRAY(Lead) leads;
    KeyTable cell_keys, room_keys, stage_keys, place_keys, lead_keys, map_keys;
    KeyTable visits; /* a cell for each stage and place that has any */
    Indexes talks;   /* hops whose last move ran a script: of each neighbourhood, the first */
    KeyTable talk_keys;
    KeyTable footholds; /* the places where a player has stood */
    Indexes kept;       /* the hops that have sessions */
    size_t most_kept;
    int64_t clock;
    int32_t best_stage;
} Archive;

/* A state that a play passed through, and that is new or better than its cell's. */
typedef struct Finding {
    size_t moves; /* how many of the play's lead to it */
    uint64_t cell, place, map;
    uint64_t talk;   /* its neighbourhood if the last move ran a script, or else 0 */
    int32_t choices; /* that the player is offered */
    bool grounded;
    Traits traits;
    int64_t frame;
    Session *session; /* or NULL, to save memory */
} Finding;

void archive_free(Archive *archive);

/* Whether it is still new or better. Several threads may ask at once. */
bool archive_wants(const Archive *archive, const Finding *finding);

/* Takes its session, and returns the hop that these moves make. */
int32_t archive_add(Archive *archive, const Finding *finding, int32_t parent, const Move *moves,
                    size_t count);

/* A cell of that stage at that place, or NO_VALUE. */
int32_t archive_cell_at(const Archive *archive, int32_t stage, int32_t place);

/* It may err towards yes. */
static inline bool stage_has_lead(const Stage *stage, int32_t lead)
{
    return stage->leads[lead % LEAD_BITS / 64] >> lead % 64 & 1;
}

/* Takes the session in which a hop ends. */
void archive_keep(Archive *archive, int32_t hop, Session *session);

/* Drops the sessions that have been unused the longest, if there are too many. */
void archive_trim(Archive *archive);

/* Appends the moves from the end of `from`, which is among its ancestors, to the end of `to`. */
void archive_moves(const Archive *archive, int32_t from, int32_t to, Route *route);

/* A copy of the session in which a hop ends. Adds the frames that it had to play for that. */
Session *archive_session(const Archive *archive, const World *world, int32_t hop, int64_t *frames);

/* Whether it has reached the size at which a search gives up. */
bool archive_is_full(const Archive *archive);
