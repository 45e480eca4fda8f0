/* The overlay of figures about the connection. */
#pragma once

#include "client-sample/play/ui/widgets.h"

typedef struct Traffic {
    double received, sent, snapshots, frames;
} Traffic;

typedef struct NetworkOverlay {
    bool visible;
    double sampled_at, frames;
    Traffic sample; /* the totals at `sampled_at` */
    Traffic rates;  /* per second */
} NetworkOverlay;

/* Call it every frame, visible or not, so that the rates are ready. */
void network_overlay_count_frame(NetworkOverlay *overlay, const Ui *ui);

/* Returns the height on the canvas at which another overlay can start. */
float network_overlay_draw(const NetworkOverlay *overlay, const Ui *ui);
