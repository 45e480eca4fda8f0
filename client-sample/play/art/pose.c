#include "client-sample/play/art/pose.h"

#include <SDL.h>
#include <math.h>

static const float TURN = 6.2831853f, WOBBLE_SECONDS = 0.5f;

int32_t pose_frame(const SbArt *look, const char *name, float time, int32_t fallback)
{
    for (size_t i = 0; i < look->pose_count; i++) {
        const SbArtPose *pose = &look->poses[i];
        if (SDL_strcasecmp(pose->name, name) == 0)
            return pose->frames[(size_t)(time * 1000 / (float)pose->ms) % pose->frame_count];
    }
    return fallback;
}

bool pose_faces_left(const SbEntity *entity)
{
    return sinf(entity->facing * TURN) < -0.1f;
}

static const char *facing_of(const SbEntity *entity)
{
    float away = cosf(entity->facing * TURN);
    if (away < -0.5f || entity->pose == SB_POSE_ITEM_GET)
        return "down";
    return away > 0.5f ? "up" : pose_faces_left(entity) ? "left" : "right";
}

Still pose_entity(const SbArt *look, const SbEntity *entity, Moment moment)
{
    float clock = moment.time + (float)((uint32_t)entity->id % 64) * 0.9f; /* no two in step */
    const struct {
        const char *name;
        bool applies;
        float time;
    } poses[] = {
        {"wobble", moment.since_wobble < WOBBLE_SECONDS, moment.since_wobble},
        {"swing", moment.since_swing < SWING_SECONDS, moment.since_swing},
        {"trapped", entity->marks & SB_MARK_TRAPPED, clock},
        {"inert", entity->marks & SB_MARK_INERT, clock},
        {"on", entity->marks & SB_MARK_ON, clock},
        {"walk", entity->pose == SB_POSE_WALK, clock},
        {"rise", entity->pose == SB_POSE_RISE, clock},
        {"fall", entity->pose == SB_POSE_FALL, clock},
        {"item_get", entity->pose == SB_POSE_ITEM_GET, clock},
        {"idle", true, clock},
    };
    const char *facing = facing_of(entity);
    bool sideways = strcmp(facing, "left") == 0 || strcmp(facing, "right") == 0;
    bool mirrored = look->faces == (pose_faces_left(entity) ? SB_FACES_RIGHT : SB_FACES_LEFT);
    for (size_t i = 0; i < SDL_arraysize(poses); i++) {
        if (!poses[i].applies)
            continue;
        char name[32];
        SDL_snprintf(name, sizeof name, "%s.%s", poses[i].name, facing);
        int32_t frame = pose_frame(look, name, poses[i].time, -1);
        if (frame >= 0)
            return (Still){frame, mirrored && !sideways};
        frame = pose_frame(look, poses[i].name, poses[i].time, -1);
        if (frame >= 0)
            return (Still){frame, mirrored};
    }
    return (Still){0, mirrored};
}
