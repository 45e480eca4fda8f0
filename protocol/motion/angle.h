/* Directions and trigonometry without libm's functions, whose last bits differ between systems. */
#pragma once

#include "base/vec.h"

/* A facing is a 32nd of a turn seen from above: 0 is +z, 8 is +x, 16 is -z and 24 is -x. */
enum { FACINGS = 32 };

/* Of an angle measured in whole turns. */
double turn_sine(double turns);
double turn_cosine(double turns);

/* The facing nearest to a horizontal direction, which must not be zero. */
int32_t facing_towards(int32_t x, int32_t z);

/* A horizontal vector of `length` that points along `facing`. */
Vec3 facing_vector(int32_t facing, int32_t length);

int32_t vec_length(Vec3 v);

/* `v` scaled to `length`; zero stays zero. */
Vec3 vec_with_length(Vec3 v, int32_t length);
