/* A companion's clips as clients get them: numbered, and with everything inherited filled in.
 *
 * The sets of directional frames come first, and then each key's clip and its alternatives. */
#pragma once

#include "protocol/motion/clip.h"
#include "server/content/companions/companion_def.h"

ClipTable clip_table_build(const CompanionDef *def, Arena *arena);

/* The index of the entry's own clip. */
int32_t clip_table_index(const CompanionDef *def, const KeyedClip *entry);

/* Choice 0 is the clip itself, and the rest are its RandomClips. */
static inline const ClipDef *clip_choice(const ClipDef *clip, size_t choice)
{
    return choice ? &clip->random_clips.items[choice - 1] : clip;
}

static inline size_t clip_choices(const ClipDef *clip)
{
    return clip ? 1 + clip->random_clips.count : 0;
}
