/* Claims that something may happen, what each follows from, and the sweep that settles them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"

/* An index into Graph.claims. */
typedef int32_t Claim;
enum { NEVER, ALWAYS };

typedef ARRAY(Claim) Claims;

/* More than any amount that a world can ask for. */
#define ENDLESS ((int64_t)1 << 40)

typedef enum Joint {
    JOINT_ANY,
    JOINT_ALL,
    JOINT_TALLY,    /* an amount: the highest of its levels, plus all of its gains */
    JOINT_AT_LEAST, /* its one ground is a tally, which must come to `amount` */
} Joint;

/* That `to` rests on `from`. Support 0 ends a list. */
typedef struct Support {
    Claim from, to;
    int32_t next_use, next_ground;
    bool is_level;
    int64_t amount; /* for a tally */
} Support;

typedef struct ClaimState {
    Joint joint;
    bool holds;
    int32_t uses, grounds, last_ground; /* lists of supports */
    int32_t missing;                    /* of JOINT_ALL */
    int32_t topic;                      /* the graph's user gives it a meaning; 0 is none */
    int64_t amount;                     /* asked for or, of a tally, its level */
    int64_t gains, limit;               /* of a tally */
} ClaimState;

typedef struct Graph {
    ARRAY(ClaimState) claims;
    ARRAY(Support) supports;
} Graph;

void graph_init(Graph *graph);
void graph_free(Graph *graph);

static inline ClaimState *graph_at(const Graph *graph, Claim claim)
{
    return &graph->claims.items[claim];
}

/* A claim that holds once any of the grounds that graph_imply gives it does. */
Claim graph_any(Graph *graph);
void graph_imply(Graph *graph, Claim from, Claim to);

/* These may return one of the two. */
Claim graph_both(Graph *graph, Claim first, Claim second);
Claim graph_either(Graph *graph, Claim first, Claim second);

Claim graph_tally(Graph *graph, int64_t level, int64_t limit);
void graph_gain(Graph *graph, Claim from, Claim tally, int64_t amount);
void graph_level(Graph *graph, Claim from, Claim tally, int64_t level);
Claim graph_at_least(Graph *graph, Claim tally, int64_t amount);
int64_t graph_total(const Graph *graph, Claim tally);

/* Finds all that follows from ALWAYS, looking at each support once. Nothing may be added after. */
void graph_settle(Graph *graph);

#define EACH_GROUND(support, graph, claim)                                                   \
    for (const Support *support = &(graph)->supports.items[graph_at(graph, claim)->grounds]; \
         support != (graph)->supports.items;                                                 \
         support = &(graph)->supports.items[support->next_ground])
