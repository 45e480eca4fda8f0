#include "server/sim/features/items/gear/equipment.h"

#include "server/sim/core/grant.h"
#include "server/sim/core/player.h"
#include "server/sim/core/view.h"
#include "server/sim/features/items/access.h"
#include "server/sim/features/items/stacks.h"

Held equipment_worn(const Player *player, Worn worn)
{
    Held held = {.container = worn_by(player, worn)};
    const ItemDef *item = held.container->stacks.count
                              ? world_item(player->session->world, held_stack(held)->item)
                              : NULL;
    held.item = item && item->info.worn == worn ? item : NULL;
    return held;
}

const ItemDef *equipment_in_hand(const Player *player)
{
    return equipment_worn(player, WORN_WEAPON).item;
}

bool equipment_is_tool(const ItemDef *item, const char *tool)
{
    return item && item->data == DATA_EQUIPMENT && item->equipment.tool &&
           text_equal_loosely(item->equipment.tool, tool);
}

bool equipment_has_tool(const Player *player, const char *tool)
{
    if (!tool)
        return true;
    for (Worn worn = WORN_WEAPON; worn < WORN_COUNT; worn++)
        if (equipment_is_tool(equipment_worn(player, worn).item, tool))
            return true;
    const Container *bag = bag_of(player);
    ARRAY_EACH (const ItemStack, stack, bag->stacks)
        if (equipment_is_tool(world_item(player->session->world, stack->item), tool))
            return true;
    return false;
}

const ItemDef *equipment_material(const Player *player, Held held)
{
    const char *id = held_stack(held)->material;
    const ItemDef *material = id ? world_item(player->session->world, id) : NULL;
    return material && item_is_material(material) ? material : NULL;
}

int64_t equipment_damage(const Player *player, Held held)
{
    const ItemDef *item = held.item, *material = equipment_material(player, held);
    int64_t own = item->data == DATA_PROJECTILE ? item->projectile.damage : item->equipment.damage;
    return own + (material ? material->material.damage_bonus : 0);
}

/* ---- Wearing out ---- */

void equipment_wear_down(Player *player, Worn worn)
{
    Inventory *inventory = &player->session->inventory;
    Held held = equipment_worn(player, worn);
    if (!held.item || held_stack(held)->durability <= 0)
        return;
    if (held_stack(held)->durability > 1) {
        held_stack(held)->durability--;
        inventory_touch(inventory, held.container);
        return;
    }
    inventory_take(inventory, held.container, held.index, 1, player_cause(player, "broke"));
    player_cue_item(player, "broke", held.item);
}

/* A weapon's material adds to its damage instead. */
static int64_t defence_of(const Player *player, Worn worn)
{
    Held held = equipment_worn(player, worn);
    if (!held.item)
        return 0;
    const ItemDef *material = worn == WORN_WEAPON ? NULL : equipment_material(player, held);
    return (int64_t)held.item->equipment.armor + (material ? material->material.defense_bonus : 0);
}

int32_t equipment_absorb(Player *player, int32_t damage)
{
    int64_t left = damage;
    for (Worn worn = WORN_WEAPON; worn < WORN_COUNT; worn++) {
        int64_t defence = defence_of(player, worn);
        if (defence > 0) {
            left -= defence;
            equipment_wear_down(player, worn);
        }
    }
    return clamp_int(left, 1, damage);
}

/* ---- Putting on and taking off ---- */

Refusal equipment_use(Player *player, Held held)
{
    Container *slot = worn_by(player, held.item->info.worn);
    return stacks_move(player, held, 1, held.container == slot ? bag_of(player) : slot);
}

const ItemRules ARMOR_RULES = {.use = equipment_use};

/* ---- What others see ---- */

static WornItem look_of(const Player *player, Worn worn)
{
    Held held = equipment_worn(player, worn);
    if (!held.item)
        return (WornItem){.slot = worn};
    const ItemDef *material = equipment_material(player, held);
    return (WornItem){worn, held.item->info.id, material ? material->info.color : NULL};
}

/* Goes by the containers that exist, so that a player who wears nothing is given none. */
void equipment_load(Player *player, const PlayerRecord *saved)
{
    (void)saved;
    const Inventory *inventory = &player->session->inventory;
    for (size_t i = 0; i < inventory->containers.count; i++) {
        const Container *container = inventory->containers.items[i];
        Worn worn =
            text_equal(container->player, player->name) ? where_worn(container) : WORN_NOWHERE;
        if (worn != WORN_NOWHERE)
            items_of(player)->shown[worn] = look_of(player, worn);
    }
}

static void sound(const Player *player, const char *item, const char *role)
{
    if (item)
        item_cue_asset(player->map, seat_entity(player->seat),
                       world_item(player->session->world, item), role);
}

static void show_slot(Player *player, Worn worn)
{
    WornItem *shown = &items_of(player)->shown[worn];
    WornItem now = look_of(player, worn);
    if (text_equal(shown->item, now.item) && text_equal(shown->color, now.color))
        return;
    sound(player, shown->item, "unequip_sound");
    sound(player, now.item, "equip_sound");
    *shown = now;
    view_describe_player(player);
}

void equipment_show_changes(Session *session)
{
    const Inventory *inventory = &session->inventory;
    for (size_t i = 0; inventory->changed && i < inventory->containers.count; i++) {
        const Container *container = inventory->containers.items[i];
        Worn worn = container->changed ? where_worn(container) : WORN_NOWHERE;
        for (SeatSet left = worn == WORN_NOWHERE ? 0 : session->seated; left;) {
            Player *player = take_player(session, &left);
            if (text_equal(player->name, container->player))
                show_slot(player, worn);
        }
    }
}

void equipment_describe(const Player *player, EntityInfo *info)
{
    WornItem *list = NULL;
    size_t count = 0;
    for (Worn worn = WORN_WEAPON; worn < WORN_COUNT; worn++) {
        if (!items_of(player)->shown[worn].item)
            continue;
        if (!list)
            list = ARENA_ARRAY(&player->session->outbox.arena, WornItem, WORN_COUNT);
        list[count++] = items_of(player)->shown[worn];
    }
    info->worn.items = list;
    info->worn.count = count;
}
