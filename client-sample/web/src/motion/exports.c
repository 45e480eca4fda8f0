/* What motion.ts calls of protocol/motion, once both are WebAssembly. Whatever is too large for
 * arguments crosses as a row of numbers, which the two files write and read in the same order. */
#include "protocol/motion/body.h"
#include "protocol/motion/clip.h"
#include "protocol/motion/platform.h"

#define EXPORT(name) __attribute__((export_name(#name))) name

enum { ENTITY_IDS = 1 << 16 };
enum { STEP_JUMPED = 1, STEP_LANDED = 2, STEP_SPRUNG = 4, STEP_SPRING_SHIFT = 3 };

_Static_assert(sizeof(Body) == 25 * sizeof(int32_t), "motion.ts lists a body's members");

static Arena row_arena, map_arena, clip_arena;
static int32_t *row;
static Terrain terrain;
static Collider *moving;
static bool *exists;
static Gait gait;
static Body body;

int32_t *EXPORT(make_row)(size_t count)
{
    arena_reset(&row_arena);
    return row = ARENA_ARRAY(&row_arena, int32_t, count);
}

static int32_t next(void)
{
    return *row++;
}

static Vec3 next_vec(void)
{
    row += 3;
    return (Vec3){row[-3], row[-2], row[-1]};
}

static void read_spring(Spring *spring)
{
    spring->position = next_vec();
    spring->trigger = (SpringTrigger)next();
    spring->from_above = next();
    spring->speed = next();
    spring->jump_to = next();
    spring->target = next_vec();
    spring->arc = next();
    spring->multiplier = next();
}

static void read_collider(Collider *collider)
{
    collider->box.min = next_vec();
    collider->box.max = next_vec();
    collider->kind = (ColliderKind)next();
    collider->inside = next();
    collider->entity = next();
    collider->ramp = next();
    read_spring(&collider->spring);
    size_t count = (size_t)next();
    Leg *legs = ARENA_ARRAY(&map_arena, Leg, count);
    for (size_t i = 0; i < count; i++) {
        legs[i].to = next_vec();
        legs[i].frames = next();
    }
    collider->route = (Legs){.items = legs, .count = count};
}

void EXPORT(load_map)(size_t count, int32_t walk_speed, int32_t jump_speed, bool no_jump)
{
    arena_reset(&map_arena);
    Collider *colliders = ARENA_ARRAY(&map_arena, Collider, count);
    for (size_t i = 0; i < count; i++)
        read_collider(&colliders[i]);
    terrain = terrain_build(colliders, count, &map_arena);
    moving = arena_copy(&map_arena, terrain.moving, terrain.moving_count, sizeof(Collider));
    exists = ARENA_ARRAY(&map_arena, bool, ENTITY_IDS);
    gait = (Gait){walk_speed, jump_speed, no_jump};
}

void EXPORT(set_exists)(uint16_t entity, bool on)
{
    exists[entity] = on;
}

void EXPORT(set_position)(int32_t entity, int32_t x, int32_t y, int32_t z)
{
    Collider *solid = moving_solid_of(&terrain, moving, entity);
    if (solid)
        collider_stand_at(solid, (Vec3){x, y, z});
}

void EXPORT(set_schedule)(int32_t entity, int32_t since, int32_t phase, int32_t frames)
{
    Collider *solid = moving_solid_of(&terrain, moving, entity);
    if (solid)
        solid->schedule = (Schedule){since, phase, frames};
}

/* The entity must be a platform's. */
const Vec3 *EXPORT(platform_at)(int32_t entity, int32_t time)
{
    static Vec3 position;
    position = platform_position(moving_solid_of(&terrain, moving, entity), time_of(time));
    return &position;
}

Body *EXPORT(the_body)(void)
{
    return &body;
}

int32_t EXPORT(step)(int8_t x, int8_t z, uint8_t buttons)
{
    BodyStep done =
        body_step(&body, (Command){x, z, buttons}, &(Space){&terrain, exists, moving, gait});
    return (done.jumped ? STEP_JUMPED : 0) | (done.landed ? STEP_LANDED : 0) |
           (done.spring ? STEP_SPRUNG | done.spring->entity << STEP_SPRING_SHIFT : 0);
}

static void read_override(FrameOverride *own)
{
    own->ticks = next();
    own->has_rect = next();
    own->x = next();
    own->y = next();
    own->width = next();
    own->height = next();
    own->has_origin = next();
    own->origin_x = next();
    own->origin_y = next();
}

static void read_clip(Clip *clip)
{
    clip->start = next();
    clip->length = next();
    clip->ticks = next();
    clip->flip = next();
    clip->ping_pong = next();
    clip->overrides.count = (size_t)next();
    FrameOverride *overrides = ARENA_ARRAY(&clip_arena, FrameOverride, clip->overrides.count);
    for (size_t i = 0; i < clip->overrides.count; i++)
        read_override(&overrides[i]);
    clip->overrides.items = overrides;
}

/* The table lasts until forget_clips. */
const ClipTable *EXPORT(load_clips)(size_t count, int32_t width, int32_t height, int32_t columns)
{
    Clip *clips = ARENA_ARRAY(&clip_arena, Clip, count);
    for (size_t i = 0; i < count; i++)
        read_clip(&clips[i]);
    ClipTable table = {
        .width = width, .height = height, .columns = columns, .clips = {clips, count}};
    return arena_copy(&clip_arena, &table, 1, sizeof table);
}

void EXPORT(forget_clips)(void)
{
    arena_reset(&clip_arena);
}

const double *EXPORT(sprite_at)(const ClipTable *table, int32_t index, int32_t since, int32_t phase,
                                int32_t direction, int32_t now)
{
    static struct Answer {
        double numbers[8];
    } answer;
    Sprite sprite = clip_sprite(table, (ClipState){index, since, phase, direction}, now);
    answer = (struct Answer){{sprite.frame, sprite.flip, sprite.x, sprite.y, sprite.width,
                              sprite.height, sprite.origin_x, sprite.origin_y}};
    return answer.numbers;
}
