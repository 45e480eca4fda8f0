#include "client-sample/lib/motion/track.h"

#include <math.h>

#include "client-sample/lib/convert.h"
#include "protocol/wire/lean.h"

/* After a longer gap, the entity was at rest until just before it was seen again. */
enum { LONGEST_GAP_FRAMES = 5 * FRAMES_PER_SNAPSHOT };

/* After so long without news the game has stopped, and a coast is taken back. */
enum { SILENT_FRAMES = SB_FRAMES_PER_SECOND };

/* In units a frame. Anything faster is a teleport. */
static const double FASTEST_ON_FOOT = 0.5;
static const double FASTEST_THING = 1;
static const double FASTEST_FLIGHT = 4;

static const Sighting *sighting_at(const Track *track, size_t age)
{
    return &track->ring[(track->count - 1 - age) % TRACK_LENGTH];
}

const Sighting *track_newest(const Track *track)
{
    return sighting_at(track, 0);
}

static Sighting coast(const Track *track, double frame)
{
    Sighting shown = *track_newest(track);
    if (shown.coasts && frame - shown.frame < SILENT_FRAMES) {
        float frames = (float)fmin(frame - shown.frame, LONGEST_COAST);
        shown.position = add_scaled(shown.position, track->drift, frames);
    }
    shown.frame = frame;
    return shown;
}

static SbVec drift_between(const Sighting *from, const Sighting *to)
{
    SbVec way = {to->position.x - from->position.x, 0, to->position.z - from->position.z};
    SbVec drift = add_scaled((SbVec){0}, way, (float)(1 / (to->frame - from->frame)));
    return length_of(drift) <= FASTEST_THING ? drift : (SbVec){0};
}

static void push(Track *track, Sighting sighting)
{
    track->ring[track->count++ % TRACK_LENGTH] = sighting;
}

/* What moved goes on smoothly from where it is being shown. What stood still did so until the last
 * snapshot that was withheld, so that it sets off when it really did. */
static void end_coast(Track *track, double frame)
{
    double until = frame - (length_of(track->drift) > 0 ? TRACK_DELAY_FRAMES : FRAMES_PER_SNAPSHOT);
    if (track_newest(track)->coasts && until > track_newest(track)->frame)
        push(track, coast(track, until));
}

void track_add(Track *track, Sighting sighting)
{
    if (track->count == 0) {
        push(track, sighting);
    } else if (sighting.frame == track_newest(track)->frame) {
        track->count--;
        push(track, sighting);
    } else if (sighting.frame > track_newest(track)->frame) {
        SbVec drift = drift_between(track_newest(track), &sighting);
        end_coast(track, sighting.frame);
        push(track, sighting);
        track->drift = drift;
    }
}

static double speed_limit(const Sighting *to, SbEntityKind kind)
{
    if (kind != SB_ENTITY_PLAYER)
        return FASTEST_THING;
    return to->pose == SB_POSE_RISE ? FASTEST_FLIGHT : FASTEST_ON_FOOT;
}

static Sighting between(const Sighting *from, const Sighting *to, double frame, SbEntityKind kind)
{
    double span = to->frame - from->frame;
    if (span > LONGEST_GAP_FRAMES)
        span = FRAMES_PER_SNAPSHOT;
    float share = (float)fmax(1 - (to->frame - frame) / span, 0);
    SbVec way = add_scaled(to->position, from->position, -1);

    Sighting shown = *from;
    if (length_of(way) <= span * speed_limit(to, kind)) {
        shown.position = add_scaled(from->position, way, share);
        shown.facing += share * remainderf(to->facing - from->facing, 1);
        shown.facing -= floorf(shown.facing);
    }
    return shown;
}

Sighting track_at(const Track *track, double frame, SbEntityKind kind)
{
    size_t kept = track->count < TRACK_LENGTH ? track->count : TRACK_LENGTH;
    size_t age = 0;
    while (age + 1 < kept && sighting_at(track, age)->frame > frame)
        age++;
    const Sighting *from = sighting_at(track, age);
    if (from->frame > frame)
        return *from;
    return age ? between(from, sighting_at(track, age - 1), frame, kind) : coast(track, frame);
}

ClipState track_clip_at(const Track *track, int64_t frame)
{
    size_t kept = track->count < TRACK_LENGTH ? track->count : TRACK_LENGTH;
    size_t age = 0;
    while (age + 1 < kept && clip_age(sighting_at(track, age)->clip, frame) < 0)
        age++;
    return sighting_at(track, age)->clip;
}
