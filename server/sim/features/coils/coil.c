/* A coil, which pins an item until the beemerang, a horn or ice hits it. */
#include "server/content/entities/coil.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/map.h"
#include "server/sim/features/pickups/item.h"

/* A wound coil has MARK_TRAPPED. It stays awake, because its item may come and go with the flags.
 */
static bool is_wound(const Entity *coil)
{
    return coil->marks & MARK_TRAPPED;
}

static Entity *item_of(const Entity *coil)
{
    return map_entity(coil->map, as_coil(coil->def)->item);
}

static void unwind(Entity *coil)
{
    Entity *item = item_of(coil);
    if (item && is_wound(coil))
        item_free(item);
    coil->marks = 0;
    entity_sleep(coil);
}

static void coil_step(Entity *coil)
{
    const CoilDef *def = as_coil(coil->def);
    Entity *item = item_of(coil);
    if (progress_flag(&coil->map->session->progress, def->flag))
        unwind(coil);
    else if (item && !item_state(item)->trapped)
        item_trap(item, vec_add(coil->position, def->offset));
}

static void coil_place(Entity *coil)
{
    if (progress_flag(&coil->map->session->progress, as_coil(coil->def)->flag))
        return;
    coil->marks = MARK_TRAPPED;
    entity_wake(coil);
    coil_step(coil);
}

static bool coil_strike(Entity *coil, Strike strike)
{
    bool frees =
        strike.kind == STRIKE_BEEMERANG || strike.kind == STRIKE_HORN || strike.kind == STRIKE_ICE;
    if (!frees || !is_wound(coil))
        return false;
    Progress *progress = &coil->map->session->progress;
    progress_set_flag(progress, as_coil(coil->def)->flag, true);
    progress_set_regional_flag(progress, coil->map->def->area, coil->def->regional_flag, true);
    entity_cue(coil, "uncoil");
    unwind(coil);

    /* The item takes the same hit, so that whether it is caught does not hang on the two boxes. */
    Entity *item = item_of(coil);
    if (item)
        item->behaviour->strike(item, strike);
    return true;
}

static const Behaviour COIL_BEHAVIOUR = {
    .type = &COIL_READER,
    .kind = ENTITY_COIL,
    .place = coil_place,
    .vanish = unwind,
    .step = coil_step,
    .strike = coil_strike,
};

Feature COILS_FEATURE = {.behaviours = BEHAVIOURS(&COIL_BEHAVIOUR)};
