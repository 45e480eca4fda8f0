/* Sprite clips and their playback. The server says only when a clip began, and it and every client
 * work out the frame from that with this code.
 *
 * Here a "frame" is a picture of the sheet, and a "tick" is a 60th of a second. */
#pragma once

#include "base/shape.h"

enum { FLIP_X = 1 << 0, FLIP_Y = 1 << 1 };

/* What differs for one frame of a clip. Lengths are in the sheet's pixels. */
typedef struct FrameOverride {
    int32_t ticks; /* 0 for the clip's */
    bool has_rect, has_origin;
    int32_t x, y, width, height;
    int32_t origin_x, origin_y;
} FrameOverride;

typedef struct Clip {
    const char *key;       /* NULL for a set of directional frames */
    int32_t start, length; /* a length of 0 shows nothing */
    int32_t ticks;         /* that each frame lasts; at least 1 */
    int32_t flip;
    bool ping_pong, extra;
    LIST(FrameOverride) overrides; /* entry i is for the frame start + i */
} Clip;

/* All that one kind of companion can show. */
typedef struct ClipTable {
    const char *id;
    const char *sheet, *extra_sheet; /* assets' names, or NULL */
    int32_t width, height, columns;  /* of the sheet's grid */
    LIST(Clip) clips;
} ClipTable;

/* What is playing. It changes only when the clip or the direction does. */
typedef struct ClipState {
    int32_t index; /* in the table */
    int32_t since; /* the session's frame from which this holds, within CLIP_CLOCK_MASK */
    int32_t phase; /* the ticks of the cycle gone by then; or, standing still, -1 less those */
    int32_t direction;
} ClipState;

enum { CLIP_CLOCK_MASK = (1 << 30) - 1 };

/* The ticks from when the state began to the session's frame `now`; negative if it is yet to. */
int32_t clip_age(ClipState state, int64_t now);

/* A cycle is a run of steps, each of which shows one frame. */
int32_t clip_steps(const Clip *clip);
int32_t clip_step_ticks(const Clip *clip, int32_t step);
int32_t clip_step_frame(const Clip *clip, int32_t step);

/* The ticks of a cycle that go by before `step`. */
int64_t clip_step_phase(const Clip *clip, int32_t step);

typedef struct Sprite {
    const Clip *clip;
    int32_t frame;
    int32_t flip;
    int32_t x, y, width, height;
    float origin_x, origin_y;
} Sprite;

/* What shows at the session's frame `now`. The state's index must be in the table. */
Sprite clip_sprite(const ClipTable *table, ClipState state, int64_t now);
