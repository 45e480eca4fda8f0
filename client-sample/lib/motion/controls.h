/* Turns what the application holds and presses, at its own frame rate, into one command a frame. */
#pragma once

#include "protocol/motion/body.h"

enum { BUTTON_COUNT = 8 };

typedef struct Controls {
    Command held;
    uint8_t down;                 /* the buttons of the previous command */
    uint8_t presses;              /* buttons with a press that no command has shown yet */
    int32_t frames[BUTTON_COUNT]; /* how much longer each timed press lasts */
} Controls;

/* The stick for a direction whose length is at most 1, or else is taken as 1. */
Command controls_stick(double x, double z);

Command controls_next(Controls *controls);
