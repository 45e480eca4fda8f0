#include "server/sim/features/companions/anchor.h"

#include "server/sim/core/map.h"
#include "server/sim/features/companions/measure.h"

enum { TICKS_BETWEEN_SEARCHES = 3, LONGEST_RANGE = 64 * UNIT };

static const ActorKind *actor_kind(const Entity *entity)
{
    return as_actor(entity->def) ? as_actor(entity->def)->kind : NULL;
}

static bool is_of_mode(const Entity *entity, AnchorMode mode)
{
    const ActorKind *kind = actor_kind(entity);
    if (!kind)
        return (mode == ANCHOR_FORAGE && entity->behaviour->kind == ENTITY_ITEM) ||
               (mode == ANCHOR_NPC && entity->behaviour->kind == ENTITY_NPC);
    if (entity->unseen)
        return false;
    return kind->hostile ? mode == ANCHOR_MONSTER : mode == ANCHOR_NPC && kind->says.count > 0;
}

static bool is_named(const Entity *entity, const char *name)
{
    const ActorKind *kind = actor_kind(entity);
    return text_equal(entity->def->name, name) ||
           (kind && (text_equal(kind->id, name) || text_equal(kind->name, name)));
}

static bool passes_filters(const Entity *entity, const AnchorDef *def)
{
    if (def->mode == ANCHOR_FORAGE)
        return true;
    ARRAY_EACH (const char *const, name, def->filters)
        if (is_named(entity, *name))
            return def->filters_invert;
    return !def->filters_invert;
}

/* Narrows the part of a line, from 0 to 1, to where it lies between `min` and `max` on one axis. */
static void narrow(double part[2], int32_t from, int32_t to, int32_t min, int32_t max)
{
    if (from == to)
        return;
    double length = (double)to - from;
    double enters = ((double)(to > from ? min : max) - from) / length;
    double leaves = ((double)(to > from ? max : min) - from) / length;
    part[0] = enters > part[0] ? enters : part[0];
    part[1] = leaves < part[1] ? leaves : part[1];
}

static bool is_in_sight(const Player *owner, Vec3 target)
{
    const Vec3 eyes = {0, BODY_HEIGHT / 2, 0};
    Vec3 a = vec_add(owner->body.position, eyes);
    Vec3 b = vec_add(target, eyes);
    Box around = {{a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z},
                  {a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z}};
    SpaceQuery query = space_query(&owner->map->space, around, owner->body.inside);
    for (const Collider *found; (found = space_next(&query));) {
        double part[2] = {0, 1};
        narrow(part, a.x, b.x, found->box.min.x, found->box.max.x);
        narrow(part, a.y, b.y, found->box.min.y, found->box.max.y);
        narrow(part, a.z, b.z, found->box.min.z, found->box.max.z);
        if (found->kind == COLLIDER_SOLID && part[0] < part[1])
            return false;
    }
    return true;
}

static const Entity *nearest_target(const AnchorDef *def, const Player *owner, bool needs_sight)
{
    Vec3 feet = owner->body.position;
    int32_t range = clamp_int(from_pixels(def->range), 0, LONGEST_RANGE);
    int64_t nearest = (int64_t)range * range;
    const Entity *target = NULL;
    const EntityArray *near = def->mode == ANCHOR_FORAGE
                                  ? map_near_level(owner->map, feet, range, range)
                                  : map_near_but_items(owner->map, feet, range);
    ARRAY_EACH (Entity *const, found, *near) {
        const Entity *entity = *found;
        int64_t distance = vec_length_squared(vec_sub(entity->position, feet));
        if (distance < nearest && is_of_mode(entity, def->mode) &&
            !(entity->marks & (MARK_HIDDEN | MARK_HELD)) &&
            insides_meet(entity->inside, owner->body.inside) && passes_filters(entity, def) &&
            (!needs_sight || is_in_sight(owner, entity->position))) {
            nearest = distance;
            target = entity;
        }
    }
    return target;
}

static Anchor search(const CompanionDef *def, const Player *owner)
{
    ARRAY_EACH (const AnchorDef, entry, def->anchors) {
        if (!entry->active)
            continue;
        Anchor found = {entry->mode, .stop_range = from_pixels(entry->stop_range)};
        if (entry->mode == ANCHOR_OWNER)
            return found;
        const Entity *target = nearest_target(entry, owner, def->needs_line_of_sight);
        if (target) {
            found.target = target->id;
            return found;
        }
    }
    return (Anchor){.mode = ANCHOR_OWNER};
}

void anchor_step(Anchor *anchor, const CompanionDef *def, const Player *owner, Vec3 position)
{
    bool lost = anchor->target && !map_entity(owner->map, anchor->target);
    if (--anchor->ticks_to_search <= 0 || lost) {
        Anchor found = search(def, owner);
        found.point = anchor->point;
        found.ticks_to_search = TICKS_BETWEEN_SEARCHES;
        *anchor = found;
    }
    const Entity *target = map_entity(owner->map, anchor->target);
    Vec3 point = target ? target->position : owner->body.position;
    if (!vec_closer_than(point, position, anchor->stop_range))
        anchor->point = point;
}
