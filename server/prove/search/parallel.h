/* Shares out jobs that do not depend on each other. */
#pragma once

#include <stddef.h>

/* Calls `job` with each index below `count`, and returns when all have ended. With 0 `threads`
 * there is one for each core that the process may use. */
void run_in_parallel(int threads, size_t count, void (*job)(void *context, size_t index),
                     void *context);
