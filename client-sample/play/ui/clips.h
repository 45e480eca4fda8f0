/* The overlay that shows what each companion is playing. */
#pragma once

#include "client-sample/play/ui/widgets.h"

void clips_overlay_draw(const Ui *ui, float top);
