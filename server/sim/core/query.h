/* Tests queries, and gives commands and terms the values of their arguments. */
#pragma once

#include "server/sim/core/state.h"

/* Where and for whom a command runs or a term is tested. */
typedef struct Run {
    Session *session;
    Map *map;
    Player *player;            /* NULL when it is the map's own */
    struct Dialogue *dialogue; /* what is left of the script; NULL for a term */
} Run;

/* Whether every term holds, tested from left to right. `player` may be NULL. */
bool query_holds(const Query *query, const Map *map, const Player *player);

/* Whether it holds, or could come to merely by players moving or time passing. */
bool query_may_hold(const Query *query, const Map *map);

/* Without a player, nobody's own flagvars are seen. */
int32_t run_flagvar(const Run *run, int32_t slot);

int32_t argument_number(const Run *run, const Argument *argument);

/* The range begins at argument `first`. Left out, it is from 1, and has no top. */
bool term_range_holds(const Run *run, const Term *term, size_t first, int64_t value);

/* Of an op or a term. The first is 0 if the argument was left out. */
#define number_at(run, call, index) \
    ((size_t)(index) < (call)->argument_count ? argument_number(run, &(call)->arguments[index]) : 0)
#define position_at(run, call, index)                                       \
    ((Vec3){number_at(run, call, index), number_at(run, call, (index) + 1), \
            number_at(run, call, (index) + 2)})
