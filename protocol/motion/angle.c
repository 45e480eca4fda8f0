#include "protocol/motion/angle.h"

#include <math.h>

#include "base/memory.h"

/* Enough of the Taylor series for a double's precision within a quarter turn. */
enum { HIGHEST_POWER = 21 };

enum { SLOPE_ONE = 10000000 };

static const double RADIANS_PER_TURN = 6.283185307179586;

/* The slopes that lie halfway between the facings of an eighth of a turn. */
static const int64_t FACING_BORDERS[] = {984914, 3033467, 5345111, 8206788};

/* From -0.5 to 0.5. A double too large for the cast has no fraction. */
static double within_half_turn(double turns)
{
    double fraction = turns > -0x1p52 && turns < 0x1p52 ? turns - (double)(int64_t)turns : 0;
    return fraction > 0.5 ? fraction - 1 : fraction < -0.5 ? fraction + 1 : fraction;
}

double turn_sine(double turns)
{
    double half = within_half_turn(turns);
    double quarter = half > 0.25 ? 0.5 - half : half < -0.25 ? -0.5 - half : half;
    double radians = quarter * RADIANS_PER_TURN;
    double series = 1;
    for (int power = HIGHEST_POWER; power > 1; power -= 2)
        series = 1 - series * radians * radians / (power * (power - 1));
    return radians * series;
}

double turn_cosine(double turns)
{
    return turn_sine(within_half_turn(turns) + 0.25);
}

/* How many facings a direction lies from the axis that it mostly runs along. */
static int32_t facings_off_axis(int64_t along, int64_t across)
{
    size_t passed = 0;
    while (passed < COUNT_OF(FACING_BORDERS) && across * SLOPE_ONE > along * FACING_BORDERS[passed])
        passed++;
    return (int32_t)passed;
}

int32_t facing_towards(int32_t x, int32_t z)
{
    int64_t side = llabs(x);
    int64_t ahead = llabs(z);
    int32_t facing =
        side <= ahead ? facings_off_axis(ahead, side) : FACINGS / 4 - facings_off_axis(side, ahead);
    if (z < 0)
        facing = FACINGS / 2 - facing;
    return x < 0 ? (FACINGS - facing) % FACINGS : facing;
}

Vec3 facing_vector(int32_t facing, int32_t length)
{
    double turns = (double)facing / FACINGS;
    return (Vec3){round_to_int(turn_sine(turns) * length), 0,
                  round_to_int(turn_cosine(turns) * length)};
}

/* IEEE 754 fixes every bit of a square root, so this one libm call is the same everywhere. */
static double exact_length(Vec3 v)
{
    return sqrt((double)vec_length_squared(v));
}

int32_t vec_length(Vec3 v)
{
    return round_to_int(exact_length(v));
}

Vec3 vec_with_length(Vec3 v, int32_t length)
{
    return vec_equal(v, (Vec3){0}) ? v : vec_scale(v, length / exact_length(v));
}
