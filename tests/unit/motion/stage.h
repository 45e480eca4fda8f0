/* A body in a small space, with lengths in units so that a test reads like the rules. */
#pragma once

#include "protocol/motion/body.h"

typedef struct Stage {
    Collider colliders[64];
    size_t count;
    bool exists[2];
    Arena arena;
    Terrain terrain;
    Space space;
    Body body;
} Stage;

int32_t units(double length);
Vec3 at(double x, double y, double z);

/* Starts a stage whose floor is at height 0 and ends 100 units out each way. */
void stage_open(Stage *stage);
void stage_close(Stage *stage);

Collider *stage_solid(Stage *stage, Vec3 min, Vec3 max);

/* A straight spring of speed 20, 1.5 units wide and `height` high. */
Spring *stage_spring(Stage *stage, Vec3 position, double height);

/* Indexes what has been added, and puts the body down. */
void stage_place(Stage *stage, Vec3 position);

/* Holds a command for some frames, and returns the last one's step. */
BodyStep stage_hold(Stage *stage, Command command, int frames);

#define assert_vec_equal(actual, expected)        \
    do {                                          \
        Vec3 actual_ = (actual);                  \
        Vec3 expected_ = (expected);              \
        assert_int_equal(actual_.x, expected_.x); \
        assert_int_equal(actual_.y, expected_.y); \
        assert_int_equal(actual_.z, expected_.z); \
    } while (0)
