#include "protocol/motion/clip.h"

int32_t clip_age(ClipState state, int64_t now)
{
    int32_t age = (int32_t)(((uint64_t)now - (uint64_t)state.since) & CLIP_CLOCK_MASK);
    return age > CLIP_CLOCK_MASK / 2 ? age - CLIP_CLOCK_MASK - 1 : age;
}

int32_t clip_steps(const Clip *clip)
{
    return clip->ping_pong && clip->length > 1 ? 2 * clip->length - 2 : clip->length;
}

static int32_t place_of(const Clip *clip, int32_t step)
{
    return step < clip->length ? step : clip_steps(clip) - step;
}

static const FrameOverride *override_of(const Clip *clip, int32_t step)
{
    static const FrameOverride NONE;
    size_t place = (size_t)place_of(clip, step);
    return place < clip->overrides.count ? &clip->overrides.items[place] : &NONE;
}

int32_t clip_step_ticks(const Clip *clip, int32_t step)
{
    int32_t own = override_of(clip, step)->ticks;
    return own ? own : clip->ticks;
}

int32_t clip_step_frame(const Clip *clip, int32_t step)
{
    return clip->start + place_of(clip, step);
}

int64_t clip_step_phase(const Clip *clip, int32_t step)
{
    int64_t phase = 0;
    while (step-- > 0)
        phase += clip_step_ticks(clip, step);
    return phase;
}

static int32_t step_at(const Clip *clip, ClipState state, int64_t now)
{
    int64_t cycle = clip_step_phase(clip, clip_steps(clip));
    if (cycle == 0)
        return 0;
    int64_t age = clip_age(state, now);
    int64_t phase = state.phase < 0 ? -1 - state.phase : state.phase + (age > 0 ? age : 0);
    int32_t step = 0;
    for (phase %= cycle; phase >= clip_step_ticks(clip, step); step++)
        phase -= clip_step_ticks(clip, step);
    return step;
}

Sprite clip_sprite(const ClipTable *table, ClipState state, int64_t now)
{
    const Clip *clip = &table->clips.items[state.index];
    int32_t step = step_at(clip, state, now);
    const FrameOverride *own = override_of(clip, step);
    Sprite sprite = {
        .clip = clip,
        .frame = clip_step_frame(clip, step),
        .flip = clip->flip ^ (state.direction < 0 ? FLIP_X : 0),
        .x = own->x,
        .y = own->y,
        .width = own->has_rect ? own->width : table->width,
        .height = own->has_rect ? own->height : table->height,
    };
    if (!own->has_rect) {
        sprite.x = (int32_t)((int64_t)(sprite.frame % table->columns) * table->width);
        sprite.y = (int32_t)((int64_t)(sprite.frame / table->columns) * table->height);
    }
    sprite.origin_x = own->has_origin ? (float)own->origin_x : (float)sprite.width / 2;
    sprite.origin_y = own->has_origin ? (float)own->origin_y : (float)sprite.height / 2;
    return sprite;
}
