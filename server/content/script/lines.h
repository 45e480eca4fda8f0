/* Tables of scripts: a map's lines, and a world's common lines and events. */
#pragma once

#include "server/content/script/script.h"

typedef struct Line {
    const char *key; /* its name, or its number in decimal */
    Script script;
} Line;

typedef struct Lines {
    const Line *items; /* in order of key */
    size_t count;
    /* Named events have numbers too, which are never saved: -2 is the first of these, -3 the next.
     */
    const char *const *stand_ins;
} Lines;

/* These return NULL if there is no such script. */
const Script *lines_named(const Lines *lines, const char *name);
const Script *lines_numbered(const Lines *lines, int32_t number);

/* The table's own key for that number, or NULL. */
const char *lines_key(const Lines *lines, int32_t number);

/* The line that an argument refers to. A number from 0 is the map's, -1 is common line 0, and a
 * name is looked for on the map first. */
const Script *lines_find(const Lines *map, const Lines *common, const Argument *reference);

/* The script that a label spells out after its @, in which { is a bar and } a comma. */
const char *label_source(const char *label, Arena *arena);
