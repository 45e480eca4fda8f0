/* Where an entity has lately been, so that it can be shown at any moment in between.
 * All zeroes is an empty one. */
#pragma once

#include "protocol/motion/clip.h"
#include "springberry.h"

/* A snapshot can be lost, and the next one still comes before it is needed. */
enum { TRACK_DELAY_FRAMES = 7, TRACK_LENGTH = 8 };

typedef struct Sighting {
    double frame;
    SbVec position;
    float facing;
    SbPose pose;
    uint32_t marks;
    int32_t inside;
    ClipState clip;
    bool coasts; /* the player rests, so the server says no more while it goes on as it came */
} Sighting;

typedef struct Track {
    size_t count; /* ever added */
    Sighting ring[TRACK_LENGTH];
    SbVec drift; /* in units a frame, as it came to the newest */
} Track;

/* Ignores a sighting that is older than the newest. */
void track_add(Track *track, Sighting sighting);

/* These need a track that is not empty. */
const Sighting *track_newest(const Track *track);
Sighting track_at(const Track *track, double frame, SbEntityKind kind);

/* A clip begins at its own frame, which may lie between two sightings. */
ClipState track_clip_at(const Track *track, int64_t frame);
