/* `additemtoss`: putting an item away, and choosing what to throw out of a full bag. */
#include "protocol/motion/angle.h"
#include "protocol/motion/slide.h"
#include "server/sim/ability.h"
#include "server/sim/grant.h"
#include "server/sim/items/access.h"
#include "server/sim/player.h"

enum {
    TOSS_DRIFT = 3 * UNIT_PER_SECOND,
    TOSS_RISE = 12 * UNIT_PER_SECOND,
    TOSS_COOLDOWN = 70,
    TOSS_TIMER = 600,
    TOSS_ABILITY_WAIT = 30,
};

static bool give(Player *player, const ItemDef *item, ItemType type, Container *into)
{
    const Entity *entity = player->pickup.settled ? NULL : player->pickup.entity;
    return grant_into(
        player, (Grant){item, type, NO_SLOT, entity ? entity->id : 0, .reason = "pickup"}, into);
}

/* What is thrown is a new item, so it has no flags or event to fire again. */
static void toss(Player *player, const ItemDef *item, ItemType type)
{
    int32_t facing = (int32_t)random_below(&player->session->random, FACINGS);
    Vec3 velocity = facing_vector(facing, TOSS_DRIFT);
    velocity.y = TOSS_RISE;
    /* It leaves from overhead, or from as high as a ceiling allows. */
    Hull hull = {.size = {ITEM_SIZE, ITEM_SIZE, ITEM_SIZE}, .inside = player->body.inside};
    Vec3 from = slide(&player->stage->scene, hull, player->body.position, (Vec3){0, HELD_HEIGHT, 0})
                    .position;
    Entity *thrown = item_create(player->stage, pickup_def(item, type), from, velocity, TOSS_TIMER,
                                 player->body.inside);
    if (thrown)
        thrown->item.touch_cooldown = TOSS_COOLDOWN;
    ability_block(player, TOSS_ABILITY_WAIT);
}

/* Does, in the step that decides where the item goes, everything else that its pickup changes. */
static void settle(Player *player)
{
    Pickup *pickup = &player->pickup;
    dialogue_waive_confirm(player);
    if (!pickup->entity || pickup->settled)
        return;
    pickup->settled = true;
    if (pickup->drawn)
        mystery_take(player->session, pickup->drawn);
    pickup->drawn = NULL;
    if (pickup->entity->item.what.type != ITEM_BERRY)
        player_show(player, "destroydescbox", 0, NULL);
    if (pickup->entity->item.what.event != NO_EVENT)
        dialogue_queue_event(player, pickup->entity->item.what.event);
    pickup_use_up(pickup->entity);
}

/* The bag's items in order, without those that the world no longer defines: they cannot be thrown.
 */
typedef LIST(const ItemDef *) Choices;

static Choices list_choices(const Player *player)
{
    const Container *bag = bag_of(player);
    const ItemDef **items =
        ARENA_ARRAY(&player->session->outbox.arena, const ItemDef *, bag->stacks.count);
    size_t count = 0;
    ARRAY_EACH (const ItemStack, stack, bag->stacks) {
        items[count] = world_item(player->session->world, stack->item);
        count += items[count] != NULL;
    }
    return (Choices){items, count};
}

static void remove_from_bag(Player *player, const ItemDef *item)
{
    Container *bag = bag_of(player);
    size_t index = (size_t)container_find(bag, item->info.id);
    inventory_remove(&player->session->inventory, bag, index, player_cause(player, "toss"));
}

static void swap_answered(Player *player, int32_t choice)
{
    const ItemDef *thrown = player->pickup.offered;
    Choices choices = list_choices(player);
    if (choice >= 0 && (size_t)choice < choices.count) {
        thrown = choices.items[choice];
        variable_set_item(player, 1, thrown);
        remove_from_bag(player, thrown);
        give(player, player->pickup.offered, ITEM_STANDARD, bag_of(player)); /* even if overfull */
    }
    toss(player, thrown, ITEM_STANDARD);
    settle(player);
}

static void offer_swap(Player *player, const ItemDef *item, Choices choices)
{
    Arena *arena = &player->dialogue.arena;
    const char **labels = ARENA_ARRAY(arena, const char *, choices.count);
    for (size_t i = 0; i < choices.count; i++)
        labels[i] = choices.items[i]->info.name;
    player->pickup.offered = item;
    const char *text =
        arena_format(arena, "Your bag is full. Toss something to keep the %s?", item->info.name);
    dialogue_prompt(player, (Prompt){.text = text,
                                     .labels = labels,
                                     .count = choices.count,
                                     .answered = swap_answered,
                                     .cancellable = true});
}

void pickup_add_or_toss(Player *player, const ItemDef *item, ItemType type)
{
    if (type != ITEM_BERRY && !give(player, item, type, NULL)) {
        Choices choices = type == ITEM_STANDARD ? list_choices(player) : (Choices){0};
        if (choices.count) {
            offer_swap(player, item, choices);
            return;
        }
        toss(player, item, type);
    }
    settle(player);
}
