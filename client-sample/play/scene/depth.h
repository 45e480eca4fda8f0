/* Which of two boxes hides the other. */
#pragma once

#include "client-sample/play/scene/camera.h"

/* Whether `a` must be painted before `b`. Both ways are false if neither can hide the other. Boxes
 * that run into each other are parted along the axis where they overlap least. */
bool depth_is_behind(Bounds a, Bounds b, SbVec eye);
