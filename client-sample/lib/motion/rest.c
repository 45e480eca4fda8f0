#include "client-sample/lib/motion/rest.h"

#include <string.h>

void rest_hear(Rest *rest, const SelfState *self)
{
    if (self->visit != rest->seen.visit || memcmp(&self->body, &rest->seen.body, sizeof(Body)) != 0)
        *rest = (Rest){.seen = *self};
}

bool rest_skips(Rest *rest, Command *command, bool allowed)
{
    if (!allowed || command->x || command->z || command->buttons)
        rest->still_frames = 0;
    else if (rest_has_begun(rest))
        return true;
    else if (++rest->still_frames == FRAMES_TO_REST)
        command->buttons = BUTTON_REST;
    return false;
}
