/* Decides where the search sets out from next. */
#pragma once

#include "server/prove/search/archive.h"

/* Fills `hops` with that many, and counts each as tried. */
void choose_hops(Archive *archive, Random *random, int32_t *hops, size_t count);
