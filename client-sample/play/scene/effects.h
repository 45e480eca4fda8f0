/* What events leave behind for a moment: particles, a spring's wobble, a prize held up. */
#pragma once

#include "client-sample/play/scene/figure.h"

enum { MAX_BURSTS = 48, MAX_TRACES = 256 };

typedef struct BurstStyle BurstStyle;

typedef struct Burst {
    const BurstStyle *style; /* NULL if the slot is free */
    SbVec position;
    float born;
} Burst;

/* What is remembered of an entity. Ids that share a slot replace each other. */
typedef struct Trace {
    int32_t entity;
    float wobbled;     /* when, or 0 for never */
    float hurt, swung; /* likewise */
    Color backing;
    char gift[128];
} Trace;

/* All zeroes is empty. */
typedef struct Effects {
    Burst bursts[MAX_BURSTS];
    size_t next_burst;
    Trace traces[MAX_TRACES];
} Effects;

void effects_react(Effects *effects, SbClient *client, const SbEvent *event, float time);

/* Fills in what past events add to a figure. */
void effects_dress(const Effects *effects, SbClient *client, Figure *figure);

void effects_draw(const Effects *effects, Pictures *pictures, const Camera *camera, float time);
