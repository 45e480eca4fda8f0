/* Which frame of a look to show. */
#pragma once

#include <springberry.h>

/* What an entity is doing, beyond its own pose and marks. All are in seconds. */
typedef struct Moment {
    float time;
    float since_wobble; /* since it was last bounced on or struck */
    float since_swing;  /* since it last attacked */
} Moment;

#define SWING_SECONDS 0.28f

typedef struct Still {
    int32_t frame;
    bool mirrored;
} Still;

Still pose_entity(const SbArt *look, const SbEntity *entity, Moment moment);

/* The frame of the pose `name` at that time, or `fallback` if the look lacks the pose. */
int32_t pose_frame(const SbArt *look, const char *name, float time, int32_t fallback);

bool pose_faces_left(const SbEntity *entity);
