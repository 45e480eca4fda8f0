/* Fixed-point space and time. y is up.
 *
 * A length is a whole number of subunits, 3600 to the unit, and a speed is subunits per frame. At
 * 60 frames a second that makes 1 unit/s exactly 60 and 1 unit/s^2 exactly 1, so movement needs no
 * rounding and is the same on every machine. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    FRAMES_PER_SECOND = 60,
    UNIT = 3600,
    UNIT_PER_SECOND = UNIT / FRAMES_PER_SECOND,
    MAX_COORDINATE = 100000 * UNIT, /* leaves room to add a few without overflow */
};

typedef struct Vec3 {
    int32_t x, y, z;
} Vec3;

typedef struct Box {
    Vec3 min, max;
} Box;

/* The nearest whole number. The caller has checked that it fits. */
static inline int32_t round_to_int(double value)
{
    return (int32_t)(value < 0 ? value - 0.5 : value + 0.5);
}

static inline int32_t clamp_int(int64_t value, int32_t min, int32_t max)
{
    return value < min ? min : value > max ? max : (int32_t)value;
}

static inline Vec3 vec_add(Vec3 a, Vec3 b)
{
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec_sub(Vec3 a, Vec3 b)
{
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec_scale(Vec3 v, double factor)
{
    return (Vec3){round_to_int(v.x * factor), round_to_int(v.y * factor),
                  round_to_int(v.z * factor)};
}

static inline bool vec_equal(Vec3 a, Vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline int64_t vec_length_squared(Vec3 v)
{
    return (int64_t)v.x * v.x + (int64_t)v.y * v.y + (int64_t)v.z * v.z;
}

static inline bool vec_closer_than(Vec3 a, Vec3 b, int32_t distance)
{
    return vec_length_squared(vec_sub(a, b)) < (int64_t)distance * distance;
}

/* The box of `size` that stands centred on `feet`. */
static inline Box box_standing(Vec3 feet, Vec3 size)
{
    Vec3 min = {feet.x - size.x / 2, feet.y, feet.z - size.z / 2};
    return (Box){min, vec_add(min, size)};
}

/* Boxes that only touch do not overlap. */
static inline bool box_overlaps(Box a, Box b)
{
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.z < b.max.z && b.min.z < a.max.z &&
           a.min.y < b.max.y && b.min.y < a.max.y;
}
