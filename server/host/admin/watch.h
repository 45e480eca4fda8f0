/* Noticing that a world's files have changed, on a thread of its own.
 *
 * It compares listings rather than asking the kernel for events. So it does not matter how an
 * editor saves, whether the folder is replaced whole, or whether it is shared from another system.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Watch Watch;

/* A hash of the names, sizes and times of the files there that a world can be made of. */
uint64_t watch_fingerprint(const char *folder);

/* `known` is the fingerprint from before the world was read. `wake` is called from the watch's
 * thread after each change. NULL if no thread is free. */
Watch *watch_start(const char *folder, uint64_t known, void (*wake)(void *context), void *context);

/* Whether the files have changed since the last call. These two accept NULL. */
bool watch_take_change(Watch *watch);
void watch_stop(Watch *watch);
