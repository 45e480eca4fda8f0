#include "server/content/ramp.h"

#include <strings.h>

#include "protocol/motion/body.h"

enum { USUAL_RISE = UNIT / 16, MAX_STEPS = 128, HIGHEST = MAX_STEPS * STEP_HEIGHT / 2 };

typedef enum Uphill { UP_X, DOWN_X, UP_Z, DOWN_Z } Uphill;

/* Names are matched loosely elsewhere, which would lose the sign. */
static bool read_uphill(Node node, Uphill *uphill)
{
    static const char *const NAMES[] = {"+x", "-x", "+z", "-z", "x", NULL, "z"};
    const char *name = node_name(node, NULL);
    for (size_t i = 0; name && i < COUNT_OF(NAMES); i++) {
        *uphill = (Uphill)(i % 4);
        if (NAMES[i] && strcasecmp(name, NAMES[i]) == 0)
            return true;
    }
    if (name)
        report_error(node_origin(node), "give the way uphill: \"+x\", \"-x\", \"+z\" or \"-z\"");
    return false;
}

static int32_t share(int32_t length, int32_t part, int32_t whole)
{
    return (int32_t)((int64_t)length * part / whole);
}

static Box step_of(Box ramp, Uphill uphill, int32_t step, int32_t steps)
{
    Vec3 size = vec_sub(ramp.max, ramp.min);
    int32_t slice = uphill == UP_X || uphill == UP_Z ? step : steps - 1 - step;
    Box box = ramp;
    box.max.y = ramp.min.y + share(size.y, step + 1, steps);
    if (uphill <= DOWN_X) {
        box.min.x = ramp.min.x + share(size.x, slice, steps);
        box.max.x = ramp.min.x + share(size.x, slice + 1, steps);
    } else {
        box.min.z = ramp.min.z + share(size.z, slice, steps);
        box.max.z = ramp.min.z + share(size.z, slice + 1, steps);
    }
    return box;
}

void ramp_add(MapLoader *map, Collider solid, Node node)
{
    Uphill uphill;
    if (!read_uphill(node, &uphill))
        return;
    Box whole = solid.box;
    Vec3 size = vec_sub(whole.max, whole.min);
    int32_t run = uphill <= DOWN_X ? size.x : size.z;
    int32_t steps = clamp_int((size.y + USUAL_RISE - 1) / USUAL_RISE, 1, MAX_STEPS);
    if (size.y > HIGHEST || size.y > (int64_t)STEEPEST_RAMP * run) {
        report_error(node_origin(node), "a ramp rises by at most %d units, and %d times its length",
                     HIGHEST / UNIT, STEEPEST_RAMP);
        return;
    }
    if (map->colliders.count + (size_t)steps > MAX_SOLIDS) {
        report_error(node_origin(node), "its %d steps take the map past %d solids", steps,
                     MAX_SOLIDS);
        return;
    }
    solid.ramp = (int32_t)map->colliders.count + 1;
    for (int32_t step = 0; step < steps; step++) {
        solid.box = step_of(whole, uphill, step, steps);
        ARRAY_PUSH(map->colliders, solid);
    }
}
