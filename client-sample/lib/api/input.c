/* The stick, the buttons and walking to a point. */
#include <math.h>

#include "client-sample/lib/client.h"

void sb_set_input(SbClient *client, float x, float z, uint32_t buttons)
{
    Controls *controls = &client->controls;
    controls->presses |= (uint8_t)(buttons & ~(uint32_t)controls->held.buttons);
    controls->held = controls_stick(x, z);
    controls->held.buttons = (uint8_t)buttons;
    if (controls->held.x || controls->held.z)
        client->autopilot = (Autopilot){0};
}

void sb_press(SbClient *client, uint32_t buttons, int32_t frames)
{
    client->controls.presses |= (uint8_t)buttons;
    for (int i = 0; i < BUTTON_COUNT; i++)
        if (buttons & (1U << i))
            client->controls.frames[i] = frames;
}

bool sb_is_pressing(const SbClient *client)
{
    for (int i = 0; i < BUTTON_COUNT; i++)
        if (client->controls.frames[i] > 0)
            return true;
    return client->controls.presses != 0;
}

static int32_t to_subunits(float units)
{
    return round_to_int(fmin(fmax((double)units * UNIT, -MAX_COORDINATE), MAX_COORDINATE));
}

void sb_walk_to(SbClient *client, float x, float z)
{
    client->controls.held.x = client->controls.held.z = 0;
    client->autopilot = (Autopilot){SB_WALK_UNDER_WAY, .x = to_subunits(x), .z = to_subunits(z)};
}

SbWalk sb_walk_state(const SbClient *client)
{
    return client->autopilot.state;
}
