/* The fields that snapshots carry. A field's place in its table is its bit in a mask, so only
 * append. The first seven change most often, and their mask takes a single byte.
 *
 * The tables are in a header so that the encoder's loops over them compile to straight code. */
#pragma once

#include <assert.h>

#include "base/memory.h"
#include "protocol/model/view.h"
#include "protocol/motion/angle.h"
#include "protocol/motion/platform.h"

/* An int32_t member, and the values that a client can safely compute with. */
typedef struct Replicated {
    const char *name;
    size_t offset;
    int32_t min, max;
} Replicated;

#define ANY_VALUE INT32_MIN, INT32_MAX
#define WITHIN(limit) -(limit), (limit)
#define ROW(member) #member, offsetof(EntityRow, member)
#define CLIP(name, member) name, offsetof(EntityRow, clip.member)
#define SELF(member) #member, offsetof(SelfState, member)
#define BODY(name, member) name, offsetof(SelfState, body.member)

static const Replicated ROW_FIELDS[] = {
    {ROW(x), WITHIN(MAX_COORDINATE / ROW_GRAIN)},
    {ROW(z), WITHIN(MAX_COORDINATE / ROW_GRAIN)},
    {ROW(facing), ANY_VALUE},
    {ROW(y), WITHIN(MAX_COORDINATE / ROW_GRAIN)},
    {ROW(pose), ANY_VALUE},
    {ROW(marks), ANY_VALUE},
    {ROW(inside), ANY_VALUE},
    {CLIP("clip", index), ANY_VALUE},
    {CLIP("clip_since", since), ANY_VALUE},
    {CLIP("clip_phase", phase), ANY_VALUE},
    {CLIP("direction", direction), ANY_VALUE},
};

/* The rest are the clip's, which is all zeroes but for a companion. */
enum { COMMON_ROW_FIELDS = COUNT_OF(ROW_FIELDS) - sizeof(ClipState) / sizeof(int32_t) };

/* Far beyond any real count of frames, with room left to count on. */
enum { LONGEST_COUNT = INT32_MAX / 2 };

static const Replicated SELF_FIELDS[] = {
    {SELF(command), 0, INT32_MAX},
    {BODY("x", position.x), WITHIN(MAX_COORDINATE)},
    {BODY("z", position.z), WITHIN(MAX_COORDINATE)},
    {BODY("stick_x", stick_x), INT8_MIN, INT8_MAX},
    {BODY("stick_z", stick_z), INT8_MIN, INT8_MAX},
    {BODY("y", position.y), WITHIN(MAX_COORDINATE)},
    {BODY("rise", rise), WITHIN(MAX_COORDINATE)},
    {BODY("facing", facing), 0, FACINGS - 1},
    {BODY("buttons", buttons), 0, UINT8_MAX},
    {BODY("grounded", grounded), 0, 1},
    {BODY("air_frames", air_frames), 0, LONGEST_COUNT},
    {BODY("jump_cooldown", jump_cooldown), 0, LONGEST_COUNT},
    {BODY("spring_cooldown", spring_cooldown), 0, LONGEST_COUNT},
    {BODY("locks", locks), ANY_VALUE},
    {BODY("clock", clock), 0, LONGEST_COUNT},
    {BODY("mode", mode), BODY_STEERED, BODY_GUIDED},
    {BODY("inside", inside), ANY_VALUE},
    {SELF(visit), ANY_VALUE},
    {BODY("from_x", from.x), WITHIN(MAX_COORDINATE)},
    {BODY("from_y", from.y), WITHIN(MAX_COORDINATE)},
    {BODY("from_z", from.z), WITHIN(MAX_COORDINATE)},
    {BODY("to_x", to.x), WITHIN(MAX_COORDINATE)},
    {BODY("to_y", to.y), WITHIN(MAX_COORDINATE)},
    {BODY("to_z", to.z), WITHIN(MAX_COORDINATE)},
    {BODY("arc", arc), WITHIN(MAX_COORDINATE)},
    {BODY("multiplier", multiplier), 0, LONGEST_COUNT},
    {BODY("time", time), 0, TIME_MASK},
};

#undef ANY_VALUE
#undef WITHIN
#undef ROW
#undef CLIP
#undef SELF
#undef BODY

static_assert(sizeof(EntityRow) == (1 + COUNT_OF(ROW_FIELDS)) * sizeof(int32_t),
              "every member of EntityRow but its id belongs in ROW_FIELDS");
static_assert(sizeof(SelfState) == COUNT_OF(SELF_FIELDS) * sizeof(int32_t),
              "every member of SelfState and Body belongs in SELF_FIELDS");
static_assert(COUNT_OF(SELF_FIELDS) <= 32, "the encoder's masks have 32 bits");

/* [type, frame, age, self, rows] */
enum { SNAPSHOT_TYPE = 1, SNAPSHOT_PARTS = 4 };

static inline int32_t replicated_get(const Replicated *field, const void *value)
{
    return *(const int32_t *)((const char *)value + field->offset);
}

static inline void replicated_set(const Replicated *field, void *value, int32_t number)
{
    *(int32_t *)((char *)value + field->offset) = number;
}

/* What a whole snapshot differs from. */
static const View NO_VIEW;
static const EntityRow NO_ROW;

/* The base's row for `id`, or zeroes. `next` starts at 0, and ids must rise from call to call. */
static inline const EntityRow *base_row(const View *base, size_t *next, int32_t id)
{
    while (*next < base->row_count && base->rows[*next].id < id)
        ++*next;
    return *next < base->row_count && base->rows[*next].id == id ? &base->rows[(*next)++] : &NO_ROW;
}
