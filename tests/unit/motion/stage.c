#include "tests/unit/motion/stage.h"

#include "base/memory.h"
#include "tests/test.h"

int32_t units(double length)
{
    return round_to_int(length * UNIT);
}

Vec3 at(double x, double y, double z)
{
    return (Vec3){units(x), units(y), units(z)};
}

void stage_open(Stage *stage)
{
    *stage = (Stage){.body.inside = INSIDE_OUTDOORS};
    stage->space = (Space){.terrain = &stage->terrain, .exists = stage->exists};
    stage_solid(stage, at(-100, -1, -100), at(100, 0, 100));
}

void stage_close(Stage *stage)
{
    arena_free(&stage->arena);
}

Collider *stage_solid(Stage *stage, Vec3 min, Vec3 max)
{
    assert_true(stage->count < COUNT_OF(stage->colliders));
    Collider *collider = &stage->colliders[stage->count++];
    *collider = (Collider){.box = {min, max}, .kind = COLLIDER_SOLID, .inside = INSIDE_EVERYWHERE};
    return collider;
}

Spring *stage_spring(Stage *stage, Vec3 position, double height)
{
    Box box = box_standing(position, at(1.5, height, 1.5));
    Collider *collider = stage_solid(stage, box.min, box.max);
    collider->kind = COLLIDER_SPRING;
    collider->spring =
        (Spring){.position = position, .speed = 20 * UNIT_PER_SECOND, .multiplier = MULTIPLIER_ONE};
    return &collider->spring;
}

void stage_place(Stage *stage, Vec3 position)
{
    stage->terrain = terrain_build(stage->colliders, stage->count, &stage->arena);
    body_place(&stage->body, position, &stage->space);
}

BodyStep stage_hold(Stage *stage, Command command, int frames)
{
    BodyStep step = {0};
    for (int frame = 0; frame < frames; frame++)
        step = body_step(&stage->body, command, &stage->space);
    return step;
}
