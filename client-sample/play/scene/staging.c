#include "client-sample/play/scene/staging.h"

#include <math.h>
#include <string.h>

static void take_cue(Staging *staging, const SbEvent *cue)
{
    float seconds = fmaxf((float)cue->value / SB_FRAMES_PER_SECOND, 0.001f);
    if (strcmp(cue->code, "camera") == 0) {
        staging->aimed = true;
        staging->subject = cue->entity;
        staging->spot = cue->position;
    } else if (strcmp(cue->code, "camera_back") == 0) {
        staging->aimed = false;
    } else if (strcmp(cue->code, "shake") == 0) {
        staging->shaking = seconds;
    } else if (strcmp(cue->code, "fade_out") == 0) {
        staging->darkening = 1 / seconds;
    } else if (strcmp(cue->code, "fade_in") == 0) {
        staging->darkening = -1 / seconds;
    }
}

void staging_react(Staging *staging, const SbEvent *event)
{
    if (event->type == SB_EVENT_MAP)
        *staging = (Staging){0};
    else if (event->type == SB_EVENT_CUE)
        take_cue(staging, event);
}

void staging_direct(Staging *staging, Camera *camera, SbClient *client, float seconds)
{
    const SbSelf *self = sb_self(client);
    const SbEntity *subject = staging->aimed ? sb_find_entity(client, staging->subject) : NULL;
    if (subject)
        staging->spot = subject->position;
    if (staging->aimed)
        camera_follow(camera, staging->spot, true, seconds);
    else if (self)
        camera_follow(camera, self->position, self->grounded, seconds);
    staging->dark = fminf(fmaxf(staging->dark + staging->darkening * seconds, 0), 1);
    staging->shaking = fmaxf(staging->shaking - seconds, 0);
    float swing = fminf(staging->shaking * 40, 8);
    camera->jolt =
        (Point){sinf(staging->shaking * 71) * swing, cosf(staging->shaking * 53) * swing};
}

void staging_draw(const Staging *staging, Canvas *canvas)
{
    if (staging->dark > 0)
        canvas_rect(canvas, (Rect){0, 0, canvas_width(canvas), canvas_height(canvas)},
                    color_fade(color_rgb(0), staging->dark));
}
