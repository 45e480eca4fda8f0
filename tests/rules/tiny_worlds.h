/* Worlds of one map for the tests of the search's moves. The goal of each is flag 1. */
#pragma once

#include "tests/rules/game.h"

#define ISLAND "{min: [-4, -1, -4], max: [4, 0, 4]}"
#define YARD "{min: [-12, -1, -12], max: [12, 0, 12]}"
#define GOAL_AT(position) "{type: 'trigger', position: [" position "], says: '|flag,1,true||end|'}"
#define WHEN(query) "rules: [{when: '" query "', do: '|flag,1,true|'}]"
#define WANTS(item, position) \
    "{type: 'npc', position: [" position "], says: '|checkquery,won,HAS_ITEM " item "|No.'}"
#define WON "won: '|flag,1,true|Yes.'"

/* clang-format off */
#define TINY_WORLD(settings, ...)                                                                  \
    game_of({"world.json",                                                                         \
             "{format: 1, start: {map: 'field', position: [0, 0, 0]}, goal: 'FLAG 1', "            \
             "actors: {golem: {health: 45}, vase: {health: 3}}, " settings "}"},                   \
            {"items/tiny.json",                                                                    \
             "[{id: 'gem'}, {id: 'brass_key'}, {id: 'ore', max_stack_size: 9},"                    \
             " {id: 'urn', essential: true},"                                                      \
             " {id: 'log', class: 'fuel', max_stack_size: 9, energy_duration_per_unit: 1},"        \
             " {id: 'bun', class: 'food', stamina: 100},"                                          \
             " {id: 'pick', class: 'weapon', damage: 5, tool_type: 'pick'},"                       \
             " {id: 'bow', class: 'bow'}, {id: 'arrow', class: 'arrow', max_stack_size: 9},"       \
             " {id: 'chest', class: 'chest'}, {id: 'pouch', class: 'bag'},"                        \
             " {id: 'vein', class: 'ore_mine', required_tool_type: 'pick', resource_item: 'ore',"  \
             "  resource_amount: 3, stamina_drain: 5},"                                            \
             " {id: 'forge', class: 'crafting_desk', fuel_data: 'log',"                            \
             "  crafting_recipe_db: [{product: 'gem', ingredients: {ore: 3}, time: 2.5}]}]"},      \
            __VA_ARGS__)
/* clang-format on */

#define THE_MAP(map)                   \
    {                                  \
        "maps/field.json", "{" map "}" \
    }

#define ONLY_FEET "player: {abilities: {throw: false, horn: false, dash: false, ice: false}}"
