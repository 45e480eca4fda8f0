#include "server/sim/features/puzzles/switch.h"

#include "server/content/entities/puzzle.h"
#include "server/sim/core/entity.h"
#include "server/sim/features/latches/latches.h"
#include "server/sim/features/puzzles/presence.h"

/* The rest keeps two players who reach for it together from undoing each other. */
enum { REACH = 2 * UNIT, REST_FRAMES = FRAMES_PER_SECOND / 2 };

typedef struct Switch {
    int64_t rested_at;
} Switch;

static LAYOUT(switch_layout, Switch, MEMBER(rested_at));

/* It is saved as the first of its name spells it. Without one, the latch has no name. */
static LatchRecord latch_of(const Map *map, const char *name)
{
    size_t next = 0;
    const Entity *first = puzzle_part_next(map, &SWITCH_READER, name, &next);
    return (LatchRecord){"switch", map->def->id,
                         .name = first ? map->def->entities.items[first->id - FIRST_PLACED_ID].name
                                       : NULL};
}

bool switch_is_on(const Map *map, const char *name)
{
    LatchRecord latch = latch_of(map, name);
    return latch.name && latch_is_set(map->session, latch);
}

void switch_set(Map *map, const char *name, bool on)
{
    LatchRecord latch = latch_of(map, name);
    if (!latch.name || latch_is_set(map->session, latch) == on)
        return;
    latch_set(map->session, latch, on);
    map->session->progress.conditions_changed = true;
    size_t next = 0;
    for (Entity *entity; (entity = puzzle_part_next(map, &SWITCH_READER, name, &next));) {
        if (!entity_exists(entity))
            continue;
        entity->marks = on ? MARK_ON : 0;
        entity_changed(entity);
        entity_cue(entity, "switch");
    }
}

static void switch_place(Entity *entity)
{
    entity->marks = switch_is_on(entity->map, entity->def->name) ? MARK_ON : 0;
}

static bool can_be_thrown(const Entity *entity)
{
    return !(as_switch(entity->def)->stays_on && (entity->marks & MARK_ON));
}

static int32_t switch_reach(const Entity *entity)
{
    return can_be_thrown(entity) ? REACH : 0;
}

static void switch_throw(Entity *entity, Player *player)
{
    (void)player;
    Switch *state = entity->own;
    int64_t frame = entity->map->session->outbox.frame;
    if (frame < state->rested_at || !can_be_thrown(entity))
        return;
    state->rested_at = frame + REST_FRAMES;
    switch_set(entity->map, entity->def->name, !(entity->marks & MARK_ON));
}

static bool switch_strike(Entity *entity, Strike strike)
{
    switch_throw(entity, strike.player);
    return true;
}

const Behaviour SWITCH_BEHAVIOUR = {
    .type = &SWITCH_READER,
    .kind = ENTITY_SWITCH,
    .layout = switch_layout,
    .in_grid = true,
    .place = switch_place,
    .reach = switch_reach,
    .interact = switch_throw,
    .strike = switch_strike,
};
