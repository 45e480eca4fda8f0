/* A Tiled map as `springberry inspect` shows it. */
#pragma once

#include "server/content/tiled/model.h"

/* Appends nothing after errors. */
void tiled_inspect(TextBuffer *out, Origin origin);
