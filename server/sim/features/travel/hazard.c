#include "server/sim/features/travel/hazard.h"

#include "server/content/entities/hazard.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/map.h"
#include "server/sim/core/player.h"
#include "server/sim/features/travel/travel.h"

enum { FADE_FRAMES = 30, SPIN_FRAMES = 45 };

typedef struct Hazard {
    int32_t fire_frames; /* since a temp_fire last went on or off */
} Hazard;

static LAYOUT(hazard_layout, Hazard, MEMBER(fire_frames));

static bool is_active(const Entity *hazard)
{
    return !(hazard->marks & MARK_INERT);
}

static void hazard_place(Entity *hazard)
{
    if (as_hazard(hazard->def)->type != HAZARD_TEMP_FIRE)
        return;
    hazard->marks = MARK_INERT;
    entity_wake(hazard);
}

static void hazard_step(Entity *hazard)
{
    Hazard *state = hazard->own;
    if (++state->fire_frames < as_hazard(hazard->def)->toggle_frames)
        return;
    state->fire_frames = 0;
    hazard->marks ^= MARK_INERT;
}

/* A player who cannot step aside is spared, but no lock lets one fall through a hazard. */
static bool is_spared(const Player *player)
{
    if (travel_of(player)->phase != TRAVEL_NONE || player->body.mode != BODY_STEERED)
        return true;
    return player->body.grounded && (player_locks(player) & ~LOCK_ACTION);
}

static int32_t frames_until_respawn(const Player *player, HazardType type)
{
    /* One who is waiting to land with an item must not hold it up in the hazard. */
    if (player_locks(player) & LOCK_ITEM_PICKED)
        return 0;
    bool spins = type == HAZARD_SPIKES || type == HAZARD_WALKABLE_SPIKE || type == HAZARD_TEMP_FIRE;
    return FADE_FRAMES + (spins ? SPIN_FRAMES : 0);
}

static void hazard_touch(Entity *hazard, Player *player)
{
    if (!is_active(hazard) || is_spared(player))
        return;
    HazardType type = as_hazard(hazard->def)->type;
    int32_t frames = frames_until_respawn(player, type);
    map_announce(hazard->map, &(Event){EVENT_CUE, .cue = {"hazard", seat_entity(player->seat),
                                                          frames, .text = HAZARD_NAMES[type]}});
    travel_escape_hazard(player, hazard->def, frames);
}

static void hazard_describe(const Entity *hazard, EntityInfo *info)
{
    if (!info->look)
        info->look = HAZARD_NAMES[as_hazard(hazard->def)->type];
}

/* A fire that goes out by itself can be walked away from. */
static bool hazard_is_deadly(const Entity *hazard)
{
    return as_hazard(hazard->def)->type != HAZARD_TEMP_FIRE;
}

static bool destroys_items(const Entity *entity)
{
    return entity->behaviour == &HAZARD_BEHAVIOUR && is_active(entity) &&
           !as_hazard(entity->def)->player_only &&
           as_hazard(entity->def)->type != HAZARD_WALKABLE_SPIKE;
}

bool hazard_destroys_item(const Entity *item, Vec3 size)
{
    const Map *map = item->map;
    if (!map->def->has_sensors)
        return false;
    Box box = box_standing(item->position, size);
    SpaceQuery query = space_query(&map->space, box, item->inside);
    for (const Collider *found; (found = space_next(&query));)
        if (found->kind == COLLIDER_SENSOR && destroys_items(map_entity(map, found->entity)))
            return true;
    return false;
}

const Behaviour HAZARD_BEHAVIOUR = {
    .type = &HAZARD_READER,
    .kind = ENTITY_HAZARD,
    .layout = hazard_layout,
    .is_deadly = hazard_is_deadly,
    .place = hazard_place,
    .step = hazard_step,
    .touch = hazard_touch,
    .describe = hazard_describe,
};
