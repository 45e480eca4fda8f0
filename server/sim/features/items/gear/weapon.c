#include "server/sim/features/items/gear/weapon.h"

#include "server/sim/core/player.h"
#include "server/sim/core/strike.h"
#include "server/sim/features/items/access.h"
#include "server/sim/features/items/gear/arrow.h"
#include "server/sim/features/items/gear/equipment.h"

static int32_t at_least_one(int64_t damage)
{
    return clamp_int(damage, 1, INT32_MAX);
}

/* A resource's refusal stands only if the swing did nothing else. */
static Refusal swing(Player *player, Held weapon)
{
    Refusal refusal = ACCEPTED;
    Strike strike = {.kind = STRIKE_WEAPON,
                     .player = player,
                     .damage = at_least_one(equipment_damage(player, weapon)),
                     .refusal = &refusal};
    bool landed = strike_box(player->map, strike_reach(player), player->body.inside, strike);
    if (refusal.reason && !landed)
        return refusal;
    player_cue_item(player, "swing", weapon.item);
    return ACCEPTED;
}

/* The first stack of arrows in the bag. Its `item` is NULL if there is none. */
static Held find_arrows(const Player *player)
{
    Container *bag = bag_of(player);
    for (size_t i = 0; i < bag->stacks.count; i++) {
        const ItemDef *item = world_item(player->session->world, bag->stacks.items[i].item);
        if (item && item->data == DATA_PROJECTILE && !item->essential)
            return (Held){bag, i, item};
    }
    return (Held){0};
}

static Refusal shoot(Player *player, Held bow)
{
    Held arrows = find_arrows(player);
    if (!arrows.item)
        return (Refusal){"no_arrows", "You have no arrows."};
    int32_t damage = at_least_one(equipment_damage(player, bow) + equipment_damage(player, arrows));
    if (!arrow_shoot(player, arrows.item, equipment_material(player, arrows), damage))
        return CROWDED;
    inventory_take(&player->session->inventory, arrows.container, arrows.index, 1,
                   player_cause(player, "shoot"));
    player_cue_item(player, "shoot", bow.item);
    equipment_wear_down(player, WORN_WEAPON);
    return ACCEPTED;
}

const ItemRules WEAPON_RULES = {.use = equipment_use, .attack = swing};
const ItemRules BOW_RULES = {.use = equipment_use, .attack = shoot};

Refusal weapon_attack(Player *player, const ItemRequest *request, Held unused)
{
    (void)request;
    (void)unused;
    if (player->paused)
        return (Refusal){"paused", "You cannot attack from a menu."};
    Held weapon = equipment_worn(player, WORN_WEAPON);
    if (!weapon.item || !rules_of(weapon.item)->attack)
        return (Refusal){"no_weapon", "You have no weapon in hand."};
    if (!player_is_ready(player))
        return (Refusal){"too_soon", "You are not ready yet."};
    Refusal refusal = rules_of(weapon.item)->attack(player, weapon);
    if (!refusal.reason)
        player_block(player, WEAPON_COOLDOWN_FRAMES);
    return refusal;
}
