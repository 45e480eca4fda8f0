#include "server/sim/features/companions/clip_table.h"

#include "server/sim/features/companions/direction.h"
#include "server/sim/features/companions/measure.h"

_Static_assert((int)SPRITE_FLIP_HORIZONTALLY == FLIP_X && (int)SPRITE_FLIP_VERTICALLY == FLIP_Y,
               "a definition's flips have the protocol's bits");

int32_t clip_table_index(const CompanionDef *def, const KeyedClip *entry)
{
    size_t index = (size_t)direction_sets(def->direction_mode);
    for (const KeyedClip *before = def->clips.items; before != entry; before++)
        index += clip_choices(before->clip);
    return (int32_t)index;
}

static FrameOverride build_override(const FrameOverrideDef *given)
{
    PixelRect rect = given->source_rect;
    return (FrameOverride){
        .ticks = given->interval < 0 ? 0 : ticks_beyond(given->interval),
        .has_rect = given->has_source_rect,
        .has_origin = given->has_origin,
        .x = rect.x,
        .y = rect.y,
        .width = rect.width,
        .height = rect.height,
        .origin_x = round_to_int(given->origin.x),
        .origin_y = round_to_int(given->origin.y),
    };
}

static Clip build_clip(const CompanionDef *def, const char *key, const ClipDef *given, Arena *arena)
{
    size_t count = given->frame_overrides.count;
    FrameOverride *overrides = ARENA_ARRAY(arena, FrameOverride, count);
    for (size_t i = 0; i < count; i++)
        overrides[i] = build_override(&given->frame_overrides.items[i]);
    return (Clip){
        .key = key,
        .start = given->frame_start,
        .length = given->frame_length,
        .ticks = ticks_beyond(given->interval < 0 ? def->interval : given->interval),
        .flip = (int32_t)(given->flip == SPRITE_FLIP_INHERITED ? def->flip : given->flip),
        .ping_pong = given->loop_mode == LOOP_PING_PONG,
        .extra = given->use_extra && def->texture_extra,
        .overrides = {overrides, count},
    };
}

ClipTable clip_table_build(const CompanionDef *def, Arena *arena)
{
    size_t count = (size_t)direction_sets(def->direction_mode);
    ARRAY_EACH (const KeyedClip, entry, def->clips)
        count += clip_choices(entry->clip);
    Clip *clips = ARENA_ARRAY(arena, Clip, count);
    Clip *next = clips;
    for (int32_t set = 0; set < direction_sets(def->direction_mode); set++)
        *next++ = (Clip){.start = def->frame_start + set * def->frame_length,
                         .length = def->frame_length,
                         .ticks = ticks_beyond(def->interval),
                         .flip = (int32_t)def->flip,
                         .ping_pong = def->loop_mode == LOOP_PING_PONG};
    ARRAY_EACH (const KeyedClip, entry, def->clips)
        for (size_t choice = 0; choice < clip_choices(entry->clip); choice++)
            *next++ = build_clip(def, entry->key, clip_choice(entry->clip, choice), arena);
    return (ClipTable){.id = def->id,
                       .sheet = def->texture,
                       .extra_sheet = def->texture_extra,
                       .width = def->sheet.width,
                       .height = def->sheet.height,
                       .columns = def->sheet.columns,
                       .clips = {clips, count}};
}
