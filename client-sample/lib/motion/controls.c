#include "client-sample/lib/motion/controls.h"

#include <math.h>

#include "springberry.h"

_Static_assert((int)SB_BUTTON_JUMP == BUTTON_JUMP && (int)SB_BUTTON_INTERACT == BUTTON_INTERACT &&
                   (int)SB_BUTTON_THROW == BUTTON_THROW,
               "the public buttons have the protocol's bits");

Command controls_stick(double x, double z)
{
    double length = hypot(x, z);
    if (!isfinite(length))
        return (Command){0};
    double scale = FULL_STICK / fmax(length, 1);
    return (Command){.x = (int8_t)round_to_int(x * scale), .z = (int8_t)round_to_int(z * scale)};
}

Command controls_next(Controls *controls)
{
    /* A new press of a button that is still down must first show a frame of release. */
    uint8_t releasing = controls->presses & controls->down;
    uint8_t buttons = controls->held.buttons | controls->presses;
    for (int i = 0; i < BUTTON_COUNT; i++) {
        uint8_t button = (uint8_t)(1U << i);
        if (controls->frames[i] > 0 && !(releasing & button)) {
            controls->frames[i]--;
            buttons |= button;
        }
    }
    controls->presses = releasing;
    controls->down = buttons & (uint8_t)~releasing;
    return (Command){controls->held.x, controls->held.z, controls->down};
}
