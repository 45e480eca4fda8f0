/* A recording that can be played from any frame. Nothing here does I/O.
 *
 * The rules only run forwards, so a seek starts from the nearest checkpoint before its frame. Those
 * are evenly spaced, bounded in number, and made when a playhead first passes. */
#pragma once

#include "server/host/recording/format.h"
#include "server/host/viewer/standing.h"

/* The session after some frame, and the place in the file that goes with it. */
typedef struct Still {
    Session *session;
    DecoderMark mark;
    Standing standing[MAX_SEATS];
} Still;

typedef struct FrameRange {
    int64_t first, last;
} FrameRange;

typedef struct Reel {
    const World *world;
    Slice file;
    const char *session;
    int64_t start;
    FrameRange shown; /* from the first frame with a player to the last */
    int64_t spacing;
    ARRAY(Still) checkpoints;
} Reel;

/* `decoder` has just been opened, and is known to replay to the end of `shown`. It and `world` must
 * outlive the reel. */
Reel reel_open(const World *world, const Decoder *decoder, FrameRange shown);
void reel_close(Reel *reel);

/* All zeroes but for `reel` is a new one, which must be cued first. */
typedef struct Playhead {
    Reel *reel;
    Still now;
    Decoder decoder;
    RecordingEntry next; /* the step that is to come */
} Playhead;

/* Goes to `frame` or as little before it as it can at once. Stepping does the rest. */
void playhead_cue(Playhead *playhead, int64_t frame);

/* Plays one frame. There must be one left. */
Outcome playhead_step(Playhead *playhead);

int64_t playhead_frame(const Playhead *playhead);
void playhead_free(Playhead *playhead);
