#include "client-sample/lib/motion/platforms.h"

#include "client-sample/lib/convert.h"
#include "protocol/motion/platform.h"

const Collider *platform_of(const Scenery *scenery, int32_t entity)
{
    const Collider *solid = moving_solid_of(&scenery->terrain, scenery->moving, entity);
    return solid && solid->route.count ? solid : NULL;
}

SbVec platform_shown_at(const Collider *platform, double time)
{
    double whole = floor(fmod(time, TIME_MASK + 1.0));
    SbVec from = to_units(platform_position(platform, (int64_t)whole));
    SbVec to = to_units(platform_position(platform, (int64_t)whole + 1));
    return add_scaled(from, add_scaled(to, from, -1), (float)(time - floor(time)));
}

/* From 0 to 1, fading at the edges so that stepping on or off shows no jump. */
static float share_carried(SbVec offset, SbVec size, SbPose pose)
{
    const float edge = (float)BODY_RADIUS / UNIT;
    bool airborne = pose == SB_POSE_RISE || pose == SB_POSE_FALL;
    float above = offset.y - size.y;
    if (above < -edge || above > (airborne ? (float)AIR_REACH / UNIT : edge))
        return 0;
    float within = fminf(size.x / 2 - fabsf(offset.x), size.z / 2 - fabsf(offset.z));
    return fminf(fmaxf(1 + within / edge, 0), 1);
}

SbVec platforms_carry(const Scenery *scenery, const Sighting *seen, double frame, double time)
{
    for (size_t i = 0; i < scenery->terrain.moving_count; i++) {
        const Collider *platform = &scenery->moving[i];
        if (!platform->route.count || !scenery->exists[platform->entity] ||
            !insides_meet(platform->inside, seen->inside))
            continue;
        SbVec then = platform_shown_at(platform, frame);
        SbVec size = to_units(vec_sub(platform->box.max, platform->box.min));
        float share = share_carried(add_scaled(seen->position, then, -1), size, seen->pose);
        if (share > 0)
            return add_scaled(seen->position,
                              add_scaled(platform_shown_at(platform, time), then, -1), share);
    }
    return seen->position;
}
