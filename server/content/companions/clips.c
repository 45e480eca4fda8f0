/* A motion's AnimClips. */
#include <string.h>

#include "server/content/companions/reading.h"

enum { MAX_RANDOM_WEIGHT = 1000000 };

static double read_interval(Node object)
{
    return node_real(read_setting(object, "Interval"), 0, MAX_MILLISECONDS, INHERITED);
}

static FrameOverrideDef read_frame_override(Node node)
{
    FrameOverrideDef frame = {.interval = INHERITED};
    if (!node.value || !node_object(node))
        return frame;
    Node rect = read_setting(node, "SourceRect");
    Node origin = read_setting(node, "Origin");
    frame.has_source_rect = node_given(rect);
    frame.source_rect = read_rect(rect);
    frame.has_origin = node_given(origin);
    frame.origin = read_pixels(origin);
    frame.interval = read_interval(node);
    node_finish(node);
    return frame;
}

/* All but its alternatives. */
static ClipDef read_clip(Loader *loader, Node node)
{
    ClipDef clip = {0};
    node_object(node);
    clip.condition = read_condition(loader, node_get(node, "Condition"), &clip.condition_text);
    clip.frame_start = node_int(read_setting(node, "FrameStart"), 0, MAX_FRAME_INDEX, 0);
    clip.frame_length = node_int(read_setting(node, "FrameLength"), 0, MAX_CLIP_FRAMES, 1);
    clip.loop_mode =
        (LoopMode)node_enum(read_setting(node, "LoopMode"), LOOP_MODE_NAMES, LOOP_STANDARD);
    clip.interval = read_interval(node);
    clip.flip =
        (SpriteFlip)node_enum(read_setting(node, "Flip"), SPRITE_FLIP_NAMES, SPRITE_FLIP_INHERITED);
    clip.pause_movement = node_bool(read_setting(node, "PauseMovement"), false);
    clip.use_extra = node_bool(read_setting(node, "UseExtra"), false);
    clip.nop = node_bool(read_setting(node, "Nop"), false);
    clip.random_weight = node_int(read_setting(node, "RandomWeight"), 0, MAX_RANDOM_WEIGHT, 1);
    node_get(node, "Id"); /* only for patches to find it by */

    Node overrides = node_get(node, "FrameOverrides");
    size_t count = node_count(overrides, MAX_CLIP_FRAMES);
    FrameOverrideDef *frames = ARENA_ARRAY(node.file->keep, FrameOverrideDef, count);
    for (size_t i = 0; i < count; i++)
        frames[i] = read_frame_override(node_at(overrides, i));
    LIST_SET(clip.frame_overrides, frames, count);
    return clip;
}

static const ClipDef *read_top_clip(Loader *loader, Node node)
{
    Node list = node_get(node, "RandomClips");
    size_t count = node_count(list, MAX_RANDOM_CLIPS);
    ClipDef *clip = ARENA_NEW(node.file->keep, ClipDef);
    ClipDef *alternatives = ARENA_ARRAY(node.file->keep, ClipDef, count);
    *clip = read_clip(loader, node);
    clip->random_clips.items = alternatives;
    for (size_t i = 0; i < count; i++) {
        Node alternative = node_at(list, i);
        if (!alternative.value)
            continue;
        alternatives[clip->random_clips.count++] = read_clip(loader, alternative);
        Node nested = node_get(alternative, "RandomClips");
        if (node_given(nested))
            report_warning(node_origin(nested), "an alternative has none of its own");
        node_finish(alternative);
    }
    node_finish(node);
    return clip;
}

void read_clips(Loader *loader, Node node, CompanionDef *def)
{
    NodeList members = node_members(node, MAX_COMPANION_CLIPS);
    KeyedClip *clips = ARENA_ARRAY(node.file->keep, KeyedClip, members.count);
    for (size_t i = 0; i < members.count; i++) {
        Node member = members.items[i];
        const char *key = node_key(member);
        if (!*key || strlen(key) > MAX_ID_BYTES || !text_is_printable(key))
            report_error(node_origin(member),
                         "a clip's key has 1 to %d bytes and no control characters", MAX_ID_BYTES);
        clips[i].key = arena_text(node.file->keep, key);
        clips[i].clip = member.value ? read_top_clip(loader, member) : NULL;
    }
    LIST_SET(def->clips, clips, members.count);
}
