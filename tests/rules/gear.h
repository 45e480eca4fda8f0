/* A world with things to eat, wear and fight with. */
#pragma once

#include "tests/rules/goods.h"

#define GEAR_ITEMS                                                                            \
    "[{id: 'leaf', item_name: 'Leaf'},"                                                       \
    " {id: 'iron', item_name: 'Iron', full_class_name: 'material', color: '#8899aa',"         \
    "  durability_bonus: 2, damage_bonus: 3, defense_bonus: 1},"                              \
    " {id: 'stew', item_name: 'Stew', full_class_name: 'food', health: 3, stamina: 20,"       \
    "  max_stack_size: 5, consume_sound: 'slurp', consume_effect: 'steam'},"                  \
    " {id: 'tonic', item_name: 'Tonic', full_class_name: 'potion', amount: 4},"               \
    " {id: 'shirt', item_name: 'Shirt', full_class_name: 'torso', armor: 1, durability: 2,"   \
    "  equip_sound: 'rustle', unequip_sound: 'flop'},"                                        \
    " {id: 'cape', item_name: 'Cape', full_class_name: 'torso'},"                             \
    " {id: 'pants', item_name: 'Pants', full_class_name: 'leggings'},"                        \
    " {id: 'boots', item_name: 'Boots', full_class_name: 'shoes', durability: 1},"            \
    " {id: 'shield', item_name: 'Shield', full_class_name: 'off_hand', armor: 2},"            \
    " {id: 'axe', item_name: 'Axe', full_class_name: 'weapon', damage: 2, durability: 3,"     \
    "  tool_type: 'WoodAxe'},"                                                                \
    " {id: 'bow', item_name: 'Bow', full_class_name: 'bow', damage: 1, durability: 40},"      \
    " {id: 'arrow', item_name: 'Arrow', full_class_name: 'arrow', damage: 2, life_time: 0.5," \
    "  max_stack_size: 50, hit_sound: 'thock', hit_effect: 'chips'}]"

/* Players start at the origin, facing +z, with a bag of 4. `solids` each end in a comma; `actors`
 * are rows of a name, x and z. A dummy has 100 health, and a sheet as much and no thickness. */
#define gear_game(solids, actors)                                                                \
    game_of({"world.json", "{format: 1, start: {map: 'field', position: [0, 0, 0]},"             \
                           " sizes: {bag: 4}, actors: {dummy: {health: 100}, vase: {health: 1}," \
                           " sheet: {health: 100, size: [2, 2, 0.01]}}}"},                       \
            {"items/basics.json", GEAR_ITEMS},                                                   \
            {"maps/field.json", "{scale: 1, solids: [" solids FLOOR "]}"},                       \
            {"maps/field/characterinfo.csv", "name,pos_x,pos_z\n" actors})

static inline void use_in_bag(Guest *guest, const char *item)
{
    ask(guest, about(guest, REQUEST_USE, "bag", item));
}

static inline void put_on(Guest *guest, const char *item, const char *material)
{
    give_made_of(guest, item, 1, material);
    use_in_bag(guest, item);
}

static inline const char *last_refusal(const Guest *guest)
{
    return last_event(guest, EVENT_DECLINED)->declined.reason;
}

static inline int saved_durability(const Guest *guest, const char *slot)
{
    SaveRecord key = {RECORD_CONTAINER, .container = {.player = guest->name, .name = slot}};
    return saved(guest->game, key)->container.stacks.items[0].durability;
}

static inline int ledger_change(const Game *game, const char *item, const char *reason)
{
    int change = 0;
    ARRAY_EACH (const LedgerEntry, entry, game->ledger)
        if (text_equal(entry->item, item) && text_equal(entry->reason, reason))
            change += entry->change;
    return change;
}
