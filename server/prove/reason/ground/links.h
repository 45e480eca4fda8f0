/* Nodes and the ways between them while a map is charted, and how they become regions. */
#pragma once

#include "base/memory.h"
#include "server/prove/reason/ground/ground.h"

typedef struct Links {
    ARRAY(Way) ways;
    ARRAY(int32_t) last_from; /* by node: where its newest open way came from, to skip repeats */
} Links;

/* Returns the first of `count` new nodes. */
int32_t links_add_nodes(Links *links, size_t count);

void links_join(Links *links, int32_t from, int32_t to);

/* Makes one region of the nodes that open ways join both ways, and renumbers the ways to match.
 * Fills `region_of` by node, and returns how many regions there are. */
int32_t links_condense(Links *links, int32_t *region_of);

/* Sorts the ways by where they start. Returns the index of the first for each of `count` starts,
 * and the total after those. The caller frees it. */
size_t *links_index(Links *links, size_t count);

void links_free(Links *links);
