/* `additemtoss`: putting an item away, and choosing what to throw out of a full bag. */
#include "protocol/motion/angle.h"
#include "protocol/motion/slide.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/grant.h"
#include "server/sim/core/player.h"
#include "server/sim/core/variables.h"
#include "server/sim/features/pickups/ground.h"
#include "server/sim/features/pickups/mystery.h"
#include "server/sim/features/pickups/pickup.h"
#include "server/sim/script/dialogue.h"

enum {
    TOSS_DRIFT = 3 * UNIT_PER_SECOND,
    TOSS_RISE = 12 * UNIT_PER_SECOND,
    TOSS_COOLDOWN = 70,
    TOSS_TIMER = 600,
    TOSS_ABILITY_WAIT = 30,
};

static Entity *unsettled_entity(const Player *player)
{
    return pickup_of(player)->settled ? NULL : pickup_of(player)->entity;
}

static bool give(Player *player, PickupDef what, Container *into)
{
    const Entity *entity = unsettled_entity(player);
    Grant gift = {what.item, what.type, NO_SLOT, entity ? entity->id : 0, "pickup", what.instance};
    if (!grant_into(player, gift, into))
        return false;
    item_cue_asset(player->map, seat_entity(player->seat), what.item, "pickup_sound");
    return true;
}

bool pickup_throw(Player *player, PickupDef what, int32_t facing, const char *reason)
{
    Vec3 velocity = facing_vector(facing, TOSS_DRIFT);
    velocity.y = TOSS_RISE;
    /* It leaves from overhead, or from as high as a ceiling allows. */
    Hull hull = {.size = {ITEM_SIZE, ITEM_SIZE, ITEM_SIZE}, .inside = player->body.inside};
    Vec3 from =
        slide(&player->map->space, hull, player->body.position, (Vec3){0, HELD_HEIGHT, 0}).position;
    what.instance.contents = NULL; /* only an empty bag is thrown, and it gives up its container */
    Entity *thrown = ground_create(player, what, from, velocity, reason);
    if (!thrown)
        return false;
    item_state(thrown)->touch_cooldown = TOSS_COOLDOWN;
    item_cue_asset(player->map, seat_entity(player->seat), what.item, "drop_sound");
    return true;
}

/* What is thrown is a new item, so it has no flags or event to fire again. Only what the player
 * chose to throw `expires`. */
static void toss(Player *player, PickupDef what, bool expires)
{
    what.timer =
        expires || !is_corrected(player->session, CORRECTION_KEPT_ITEMS) ? TOSS_TIMER : NO_TIMER;
    int32_t facing = (int32_t)random_below(&player->session->random, FACINGS);
    if (!pickup_throw(player, what, facing, "toss"))
        grant_unplaced(player, what);
    player_block(player, TOSS_ABILITY_WAIT);
}

/* Does, in the step that decides where the item goes, everything else that its pickup changes. */
static void settle(Player *player)
{
    Pickup *pickup = pickup_of(player);
    dialogue_waive_confirm(player);
    if (!pickup->entity || pickup->settled)
        return;
    pickup->settled = true;
    if (pickup->drawn)
        mystery_take(player->session, pickup->drawn);
    pickup->drawn = NULL;
    if (item_state(pickup->entity)->what.type != ITEM_BERRY)
        player_show(player, "destroydescbox", 0, NULL);
    if (item_state(pickup->entity)->what.event != NO_EVENT)
        dialogue_queue_event(player, item_state(pickup->entity)->what.event);
    pickup_commit(player, pickup->entity);
    entity_remove(pickup->entity);
}

/* Gives as many as fit, and a stack's worth even to an overfull bag. The rest is thrown. */
static void give_what_fits(Player *player, PickupDef what)
{
    const Inventory *inventory = &player->session->inventory;
    int32_t count = what.instance.count;
    int32_t kept = clamp_int(inventory_room(inventory, bag_of(player), what.instance),
                             stack_limit(inventory, &what.instance), INT32_MAX);
    what.instance.count = kept < count ? kept : count;
    what.instance.count = give(player, what, bag_of(player)) ? count - what.instance.count : count;
    if (what.instance.count)
        toss(player, what, false);
}

/* The bag's stacks in order, without full bags, essential items and what the world no longer
 * defines. */
static void list_choices(Player *player)
{
    Inventory *inventory = &player->session->inventory;
    const Container *bag = bag_of(player);
    TossChoice *choices =
        ARENA_ARRAY(pool_arena(&dialogue_of(player)->parsed), TossChoice, bag->stacks.count);
    size_t count = 0;
    for (size_t i = 0; i < bag->stacks.count; i++) {
        const ItemStack *stack = &bag->stacks.items[i];
        const ItemDef *item = world_item(inventory->world, stack->item);
        if (item && !item->essential && !inventory_holds_within(inventory, stack))
            choices[count++] = (TossChoice){i, *stack};
    }
    pickup_of(player)->choices.items = choices;
    pickup_of(player)->choices.count = count;
}

/* A desk that finishes its work changes the bag even while the player chooses. */
static bool is_still_there(const Player *player, const TossChoice *choice)
{
    const Container *bag = bag_of(player);
    return choice->index < bag->stacks.count &&
           shape_equal(&ITEM_STACK_SHAPE, &bag->stacks.items[choice->index], &choice->stack);
}

static void place_or_ask(Player *player, PickupDef what);

static void swap(Player *player, const TossChoice *choice)
{
    Session *session = player->session;
    PickupDef thrown = pickup_def(world_item(session->world, choice->stack.item), ITEM_STANDARD);
    thrown.instance = inventory_take(&session->inventory, bag_of(player), choice->index,
                                     choice->stack.count, player_cause(player, "toss"));
    variable_set_item(player, 1, thrown.item);
    give_what_fits(player, pickup_of(player)->offered);
    toss(player, thrown, true);
}

/* Whether there is a found item to leave. It is put back, unsettled, when its script ends. */
static bool leave_undecided(Player *player)
{
    if (!unsettled_entity(player) || !is_corrected(player->session, CORRECTION_KEPT_ITEMS))
        return false;
    player_show(player, "destroydescbox", 0, NULL);
    return true;
}

/* An item that was saved on the ground is saved again. */
static void refuse(Player *player, bool by_choice)
{
    const Entity *entity = unsettled_entity(player);
    PickupDef offered = pickup_of(player)->offered;
    dialogue_waive_confirm(player);
    if ((!by_choice || offered.item->essential) && leave_undecided(player))
        return;
    toss(player, offered, by_choice && !(entity && item_state(entity)->ground_id));
    settle(player);
}

static void swap_answered(Player *player, int32_t answer)
{
    const Pickup *pickup = pickup_of(player);
    if (answer < 0 || (size_t)answer >= pickup->choices.count) {
        refuse(player, answer != CHOICE_LEFT);
    } else if (is_still_there(player, &pickup->choices.items[answer])) {
        swap(player, &pickup->choices.items[answer]);
        settle(player);
    } else {
        place_or_ask(player, pickup->offered);
    }
}

static const Question WHAT_TO_TOSS = {"toss", swap_answered};

/* False if the bag holds nothing that could be thrown out. */
static bool offer_swap(Player *player, PickupDef what)
{
    Pickup *pickup = pickup_of(player);
    list_choices(player);
    if (!pickup->choices.count)
        return false;
    Arena *arena = pool_arena(&dialogue_of(player)->parsed);
    const char **labels = ARENA_ARRAY(arena, const char *, pickup->choices.count);
    for (size_t i = 0; i < pickup->choices.count; i++) {
        const ItemStack *stack = &pickup->choices.items[i].stack;
        const char *name = world_item(player->session->world, stack->item)->info.name;
        labels[i] = stack->count > 1 ? arena_format(arena, "%s x%d", name, stack->count) : name;
    }
    pickup->offered = what;
    const char *text = arena_format(arena, "Your bag is full. Toss something to keep the %s?",
                                    what.item->info.name);
    dialogue_prompt(player, (Prompt){.text = text,
                                     .labels = labels,
                                     .count = pickup->choices.count,
                                     .question = &WHAT_TO_TOSS,
                                     .cancellable = true});
    return true;
}

static void place_or_ask(Player *player, PickupDef what)
{
    bool for_bag = what.type == ITEM_STANDARD;
    if (what.type == ITEM_BERRY || give(player, what, NULL)) {
        settle(player);
    } else if (for_bag && !inventory_is_full(bag_of(player))) {
        give_what_fits(player, what);
        settle(player);
    } else if (for_bag && offer_swap(player, what)) {
        return;
    } else if (leave_undecided(player)) {
        text_box_clear(&dialogue_of(player)->box);
        text_box_write(&dialogue_of(player)->box,
                       "You have no room for it, so you leave it there.");
    } else {
        toss(player, what, false);
        settle(player);
    }
}

void pickup_add_or_toss(Player *player, const ItemDef *item, ItemType type)
{
    const Entity *entity = unsettled_entity(player);
    const ItemStack *found = entity ? &item_state(entity)->what.instance : NULL;
    PickupDef what = pickup_def(item, type);
    bool is_that_one = found && found->count && text_equal(found->item, item->info.id);
    what.instance = is_that_one ? *found : stack_of(item, 1, NULL);
    place_or_ask(player, what);
}
