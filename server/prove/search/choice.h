/* Decides where the search sets out from next. */
#pragma once

#include "server/prove/search/archive.h"

/* Returns a hop, and counts it as tried. It may add moves to `errand`, to be played first. */
int32_t choose_hop(Archive *archive, Random *random, Route *errand);
