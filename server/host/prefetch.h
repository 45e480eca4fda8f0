/* A server sleeps between ticks, and on a shared machine it wakes with empty caches. A step is so
 * short that waiting for memory would be most of it. */
#pragma once

#include "server/host/state.h"

/* Loads the instances after this one, each a pointer further along the way to all that it reads. */
void prefetch_instances_after(const Host *host, size_t index);
