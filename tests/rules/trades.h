/* A world with things to gather and make. */
#pragma once

#include "tests/rules/gear.h"

#define TRADE_ITEMS                                                                            \
    "[{id: 'leaf'}, {id: 'ore', max_stack_size: 9},"                                           \
    " {id: 'iron', class: 'material', durability_bonus: 2, max_stack_size: 9},"                \
    " {id: 'log', class: 'fuel', energy_duration_per_unit: 0.5, max_stack_size: 2000},"        \
    " {id: 'coal', class: 'fuel', energy_duration_per_unit: 1, max_stack_size: 9},"            \
    " {id: 'axe', class: 'Axe', durability: 3}, {id: 'hammer', class: 'Hammer'},"              \
    " {id: 'sword', class: 'weapon', durability: 10},"                                         \
    " {id: 'spear', class: 'weapon', durability: 20},"                                         \
    " {id: 'oak', class: 'tree', required_tool_type: 'Axe', resource_item: 'log',"             \
    "  resource_amount: 2, stamina_drain: 10, on_destroy_items: {leaf: 2},"                    \
    "  hit_sounds: ['chop'], destroyed_sound: 'timber'},"                                      \
    " {id: 'bush', class: 'tree', resource_item: 'leaf', regrow_time: 5},"                     \
    " {id: 'cliff', class: 'ore_mine', resource_item: 'ore', resource_amount: 9,"              \
    "  stamina_drain: 60},"                                                                    \
    " {id: 'vein', class: 'ore_mine', resource_item: 'log', resource_amount: 999,"             \
    "  gather_chance_factor: 0.25},"                                                           \
    " {id: 'lode', class: 'ore_mine', resource_item: 'ore', resource_amount: 5,"               \
    "  gather_chance_factor: 3},"                                                              \
    " {id: 'forge', class: 'Forge', fuel_data: 'coal', stamina_drain: 40,"                     \
    "  active_sound: 'roar', crafting_recipe_db: ["                                            \
    "   {product: 'iron', ingredients: {ore: 2}, time: 0.5},"                                  \
    "   {id: 'slow', product: 'iron', ingredients: {ore: 2}, time: 2}]},"                      \
    " {id: 'campfire', class: 'Campfire', is_fuel_required: true},"                            \
    " {id: 'anvil', class: 'Anvil', required_tool_type: 'Hammer', crafting_recipe_db: ["       \
    "   {product: 'sword', ingredients: [{item: 'log', count: 1}, {item: 'iron', count: 2}]}," \
    "   {product: 'spear', ingredients: ['sword']}, {product: 'axe', ingredients: ['log']}]}]"

/* The fixture "it" stands just in front of where players start. They have a bag of 4. */
#define yard_with(item)                                                                       \
    game_of({"world.json",                                                                    \
             "{format: 1, start: {map: 'field', position: [0, 0, 0]}, sizes: {bag: 4}}"},     \
            {"items/basics.json", TRADE_ITEMS},                                               \
            {"maps/field.json", "{solids: [" FLOOR "], entities: [{type: 'object', id: 'it'," \
                                " item: '" item "', position: [0, 0, 1.5]}]}"})

static inline bool is_inert(const Guest *guest)
{
    return seen_placed(guest, 0)->marks & MARK_INERT;
}

static inline const char *saved_bag(const Guest *guest)
{
    return saved_items(guest->game, guest->name, "bag");
}

static inline const ObjectRecord *saved_fixture(const Game *game)
{
    return &saved(game, (SaveRecord){RECORD_OBJECT, .object = {.map = "field", .id = "it"}})
                ->object;
}
