/* Stamina comes back at a fixed rate, so one number gives it at every frame: the frame at which it
 * will be full. Nothing has to be stepped, saved or sent while it does. */
#pragma once

#include "base/vec.h"

enum { FRAMES_PER_STAMINA = 30 }; /* the `players` view of a save has the same number */

static inline int32_t stamina_at(int64_t frame, int64_t rested_at, int32_t max_stamina)
{
    if (rested_at <= frame || max_stamina <= 0)
        return max_stamina;
    uint64_t missing = ((uint64_t)rested_at - (uint64_t)frame - 1) / FRAMES_PER_STAMINA + 1;
    return missing < (uint64_t)max_stamina ? max_stamina - (int32_t)missing : 0;
}
