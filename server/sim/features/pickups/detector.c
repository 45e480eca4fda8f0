/* The detector medal, which tells a player who enters a map that something is hidden on it. */
#include "server/content/entities/item.h"
#include "server/sim/core/fold.h"
#include "server/sim/core/player.h"
#include "server/sim/features/pickups/pickup.h"

enum { DELAY_FRAMES = FRAMES_PER_SECOND, ICON_FRAMES = 100, NEARBY = 20 * UNIT };

static bool owns_detector(const Player *player)
{
    Session *session = player->session;
    const ItemDef *medal =
        world_item_numbered(session->world, ITEM_MEDAL, session->world->slots.detector_medal);
    if (!medal)
        return false;
    const Container *medals = inventory_home(&session->inventory, player->name, ITEM_MEDAL);
    ARRAY_EACH (const ItemStack, stack, medals->stacks)
        if (text_equal(stack->item, medal->info.id))
            return true;
    return false;
}

/* HasHiddenItem. */
static bool senses(const Player *player, const Entity *entity)
{
    const EntityDef *def = entity->def;
    if (!as_pickup(def) || as_pickup(def)->detection == DETECT_NEVER)
        return false;
    if (as_pickup(def)->detection == DETECT_NEARBY &&
        abs(entity->position.z - player->body.position.z) >= NEARBY)
        return false;
    return (as_pickup(def)->type == ITEM_KEY || as_pickup(def)->type == ITEM_MEDAL) &&
           def->activation_flag != NO_SLOT &&
           !progress_flag(&player->session->progress, def->activation_flag);
}

static bool senses_any(const Player *player)
{
    const Map *map = player->map;
    StandIn room;
    for (size_t i = 0; i < map->placed.count; i++) {
        const Entity *entity = map_peek(map, FIRST_PLACED_ID + (int32_t)i, &room);
        if (entity && senses(player, entity))
            return true;
    }
    return false;
}

void detector_step(Player *player)
{
    Detector *detector = &pickup_of(player)->detector;
    if (detector->visit != player->visit)
        *detector = (Detector){player->visit, DELAY_FRAMES};
    else if (detector->frames && --detector->frames == 0 && owns_detector(player) &&
             senses_any(player))
        player_show(player, "detector", ICON_FRAMES, NULL);
}
