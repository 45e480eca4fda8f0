#include "client-sample/lib/world/bounds.h"

#include "protocol/motion/angle.h"
#include "protocol/motion/platform.h"

/* A box may reach past the edge of the world when it stands near it. */
enum { FARTHEST = 2 * MAX_COORDINATE };

static bool between(int32_t value, int32_t min, int32_t max)
{
    return min <= value && value <= max;
}

static bool is_length(int32_t value)
{
    return between(value, -FARTHEST, FARTHEST);
}

static bool is_place(Vec3 v)
{
    return is_length(v.x) && is_length(v.y) && is_length(v.z);
}

static bool is_within(Vec3 v, int32_t min, int32_t max)
{
    return between(v.x, min, max) && between(v.y, min, max) && between(v.z, min, max);
}

static bool moving_solid_fits(const Collider *solid)
{
    ARRAY_EACH (const Leg, leg, solid->route)
        if (!is_within(leg->to, -MAX_COORDINATE, MAX_COORDINATE) ||
            !between(leg->frames, 1, LONGEST_ROUTE))
            return false;
    return solid->route.count <= MAX_LEGS &&
           is_within(vec_sub(solid->box.max, solid->box.min), 0, MAX_COORDINATE);
}

static bool schedule_fits(Schedule schedule)
{
    return between(schedule.since, 0, TIME_MASK) && between(schedule.phase, 0, TIME_MASK) &&
           schedule.frames >= 0;
}

static bool collider_fits(const Collider *collider)
{
    const Spring *spring = &collider->spring;
    return is_place(collider->box.min) && is_place(collider->box.max) &&
           between(collider->entity, 0, MAX_ENTITY_ID) && is_place(spring->position) &&
           is_place(spring->target) && is_length(spring->speed) && is_length(spring->arc) &&
           spring->multiplier >= 0 &&
           (collider->kind != COLLIDER_MOVING || moving_solid_fits(collider));
}

static bool clip_fits(const Clip *clip)
{
    enum { MOST_FRAMES = 1 << 16 };
    for (size_t i = 0; i < clip->overrides.count; i++)
        if (clip->overrides.items[i].ticks < 0)
            return false;
    return between(clip->length, 0, MOST_FRAMES) &&
           between(clip->start, 0, INT32_MAX - MOST_FRAMES) && clip->ticks > 0;
}

static bool table_fits(const ClipTable *table)
{
    for (size_t i = 0; i < table->clips.count; i++)
        if (!clip_fits(&table->clips.items[i]))
            return false;
    return table->columns > 0;
}

/* Counts it among the `moving`, if it is one. */
static bool check_collider(const Collider *collider, size_t index, size_t *moving, Error *error)
{
    if (!collider_fits(collider))
        return error_set(error, "collider %zu has a value out of range", index);
    *moving += collider->kind == COLLIDER_MOVING;
    return *moving <= MAX_MOVING_SOLIDS ||
           error_set(error, "the map has over %d moving solids", MAX_MOVING_SOLIDS);
}

static bool check_map(const Event *event, Error *error)
{
    enum { FASTEST = 100 * UNIT };
    if (!between(event->map.gait.walk_speed, 0, FASTEST) ||
        !between(event->map.gait.jump_speed, 0, FASTEST))
        return error_set(error, "the player's speed is out of range");
    size_t moving = 0;
    for (size_t i = 0; i < event->map.colliders.count; i++)
        if (!check_collider(&event->map.colliders.items[i], i, &moving, error))
            return false;
    return true;
}

static bool check_entity(const EntityInfo *entity, Error *error)
{
    if (!between(entity->id, 1, MAX_ENTITY_ID))
        return error_set(error, "entity id %d is out of range", entity->id);
    return (is_place(entity->position) && schedule_fits(entity->schedule)) ||
           error_set(error, "entity %d has a value out of range", entity->id);
}

bool bounds_check_event(const Event *event, Error *error)
{
    if (event->type == EVENT_CLIPS && !table_fits(&event->clips))
        return error_set(error, "a clip table has a value out of range");
    if (event->type == EVENT_MAP)
        return check_map(event, error);
    if (event->type == EVENT_ENTITIES)
        for (size_t i = 0; i < event->entities.count; i++)
            if (!check_entity(&event->entities.items[i], error))
                return false;
    return true;
}

bool bounds_check_blueprint(const Blueprint *blueprint, Error *error)
{
    size_t moving = 0;
    for (size_t i = 0; i < blueprint_collider_count(blueprint); i++) {
        Collider collider = blueprint_collider(blueprint, i);
        if (!check_collider(&collider, i, &moving, error))
            return false;
    }
    for (size_t i = 0; i < blueprint_entity_count(blueprint); i++) {
        EntityInfo entity = blueprint_entity(blueprint, i);
        if (!check_entity(&entity, error))
            return false;
    }
    return true;
}

static bool body_fits(const Body *body)
{
    return is_place(body->position) && is_place(body->from) && is_place(body->to) &&
           is_length(body->rise) && is_length(body->arc) && body->multiplier >= 0 &&
           between(body->stick_x, INT8_MIN, INT8_MAX) &&
           between(body->stick_z, INT8_MIN, INT8_MAX) && between(body->facing, 0, FACINGS - 1) &&
           between(body->mode, BODY_STEERED, BODY_GUIDED) && is_length(body->air_frames) &&
           is_length(body->jump_cooldown) && is_length(body->clock);
}

bool bounds_check_view(const View *view, Error *error)
{
    if (!body_fits(&view->self.body))
        return error_set(error, "the player's body has a value out of range");
    for (size_t i = 0; i < view->row_count; i++) {
        const EntityRow *row = &view->rows[i];
        int32_t most = FARTHEST / ROW_GRAIN;
        if (!between(row->x, -most, most) || !between(row->y, -most, most) ||
            !between(row->z, -most, most))
            return error_set(error, "entity %d is outside the world", row->id);
    }
    return true;
}
