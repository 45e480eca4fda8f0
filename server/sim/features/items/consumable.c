/* Food and potions. */
#include "server/sim/core/grant.h"
#include "server/sim/core/player.h"
#include "server/sim/features/health/vitals.h"
#include "server/sim/features/items/essentials.h"
#include "server/sim/features/items/rules.h"

static Refusal consume(Player *player, Held held)
{
    if (held.item->essential)
        return ESSENTIAL;
    const ConsumableData *data = &held.item->consumable;
    int32_t healed = vitals_heal(player, data->health);
    int32_t refreshed = vitals_restore_stamina(player, data->stamina);
    if (!healed && !refreshed)
        return (Refusal){"no_effect", "That would do you no good now."};
    inventory_take(&player->session->inventory, held.container, held.index, 1,
                   player_cause(player, "consume"));
    player_cue_item(player, "consumed", held.item);
    item_cue_asset(player->map, seat_entity(player->seat), held.item, "consume_sound");
    item_cue_asset(player->map, seat_entity(player->seat), held.item, "consume_effect");
    return ACCEPTED;
}

const ItemRules CONSUMABLE_RULES = {.use = consume};
