/* What happens along a route, in words that a player could follow. */
#pragma once

#include "server/prove/route.h"

typedef struct Spot {
    const MapDef *map; /* NULL if it is nowhere */
    Vec3 position;
} Spot;

typedef struct StoryStep {
    int64_t frame;
    const char *player; /* NULL if the world did it */
    Spot spot;
    const char *text;
} StoryStep;

/* A point of a player's way. */
typedef struct Footprint {
    Spot spot;
    bool follows; /* they walked or flew here from the one before */
} Footprint;

typedef struct Story {
    ARRAY(StoryStep) steps;
    ARRAY(Footprint) trails[MAX_SEATS];
    int64_t frames;
    int players; /* who ever joined */
    Spot end;    /* of the player who acted last */
    Arena arena;
} Story;

/* Plays the route from frame 0. */
Story story_of(const World *world, const Route *route);
void story_free(Story *story);
